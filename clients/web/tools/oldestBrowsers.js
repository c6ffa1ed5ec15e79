// The oldest browsers that the client runs in, as docs/hosting.md states them. OBS 30 has Chromium 103.
export const OLDEST = { chrome: "103", safari: "15.6", safari_ios: "15.6", firefox: "121" };

export const esbuildTarget = Object.entries(OLDEST).map(([name, version]) => name.replace("safari_", "") + version);
