// Bundles the client into the server's package, which serves it at /static/.
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, context } from "esbuild";
import { iconDrawings } from "./iconDrawings.js";
import { esbuildTarget } from "./oldestBrowsers.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const outdir = fileURLToPath(new URL("../../../server/counterturn_server/static", import.meta.url));

const bundle = {
  absWorkingDir: web,
  // Each script becomes NAME.js with NAME.css. The server inlines export.js and export.css in an exported replay.
  entryPoints: [
    "src/app.tsx",
    "src/lobby.tsx",
    "src/prepare.tsx",
    "src/replay.tsx",
    "src/editor.tsx",
    "src/mapEditor.tsx",
    "src/tv.tsx",
    { in: "src/replayExport.tsx", out: "export" },
    "src/wire/icon-groups.json",
    "public/*",
  ],
  entryNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy", ".json": "copy" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: esbuildTarget,
  inject: ["src/lib/arrayMethods.ts"],
  // Left alone, esbuild passes such a pattern on, to throw when it is run.
  logOverride: { "unsupported-regexp": "error" },
  // They all have `\p{…}`. esbuild counts only browsers that know the latest Unicode.
  supported: { "regexp-unicode-property-escapes": true },
  logLevel: "warning",
};

mkdirSync(outdir, { recursive: true });
writeFileSync(`${outdir}/icons.json`, JSON.stringify(iconDrawings()));

if (process.argv.includes("--watch")) {
  await (await context({ ...bundle, sourcemap: "inline", logLevel: "info" })).watch();
} else {
  await build(bundle);
}
