const DEVICES: [RegExp, string][] = [
  [/OBS\//, "OBS"],
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
  [/CrOS/, "Chromebook"],
  [/Windows/, "Windows"],
  [/Macintosh/, "Mac"],
  [/Linux/, "Linux"],
];
const BROWSERS: [RegExp, string][] = [
  [/Edg/, "Edge"],
  [/Firefox|FxiOS/, "Firefox"],
  [/SamsungBrowser/, "Samsung Internet"],
  [/Chrome|CriOS/, "Chrome"],
  [/Safari/, "Safari"],
];

const named = (names: [RegExp, string][]) => names.find(([sign]) => sign.test(navigator.userAgent))?.[1];

/** This browser in a few words, such as "Safari on iPhone", by which the GM tells a seat's devices apart. */
export const browserName = [named(BROWSERS) ?? "A browser", named(DEVICES)].filter(Boolean).join(" on ");
