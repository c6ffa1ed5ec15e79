// Bundles the client into the server's package, which serves it at /static/.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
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
    "src/lobby.tsx",
    "src/prepare.tsx",
    "src/replay.tsx",
    "src/editor.tsx",
    "src/mapEditor.tsx",
    "src/tv.tsx",
    { in: "src/replayExport.tsx", out: "export" },
    "src/wire/icon-groups.json",
    ...readdirSync(`${web}/public`).flatMap((name) => (name === "index.html" ? [] : [`public/${name}`])),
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

/** Deletes the chunks of earlier builds, and names in the table's page those that it needs, so all load at once. */
function placeChunks({ metafile }) {
  if (!metafile) return;
  const outputs = new Map(Object.entries(metafile.outputs).map(([path, output]) => [basename(path), output]));
  for (const name of readdirSync(outdir)) {
    if (name.startsWith("chunk-") && !outputs.has(name)) rmSync(`${outdir}/${name}`);
  }
  const chunks = outputs.get("app.js").imports.filter(({ kind }) => kind === "import-statement");
  const tags = chunks.map(({ path }) => `  <script type="module" src="/static/${basename(path)}"></script>\n  `);
  const page = readFileSync(`${web}/public/index.html`, "utf8");
  writeFileSync(`${outdir}/index.html`, page.replace("</head>", `${tags.join("")}</head>`));
}

/**
 * Makes all that is loaded with `import()` depend on the whole page, which is loaded already. Otherwise esbuild cuts
 * the page into a file for each set of chunks that share some of it, and those compress worse.
 */
function keepPageWhole(build) {
  build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
    kind === "dynamic-import" ? { path: relative(web, join(resolveDir, path)), namespace: "on-demand" } : null,
  );
  build.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({
    contents: `import "./src/pages/table/TablePage"; export * from ${JSON.stringify(`./${path}`)};`,
    resolveDir: web,
  }));
}

/** The table's page alone is split: what it loads with `import()` becomes a chunk, named by its content's hash. */
const table = {
  ...bundle,
  entryPoints: ["src/app.tsx"],
  splitting: true,
  chunkNames: "chunk-[hash]",
  metafile: true,
  plugins: [
    { name: "keep the page whole", setup: keepPageWhole },
    { name: "place chunks", setup: (build) => build.onEnd(placeChunks) },
  ],
};

mkdirSync(outdir, { recursive: true });
writeFileSync(`${outdir}/icons.json`, JSON.stringify(iconDrawings()));

for (const options of [bundle, table]) {
  if (process.argv.includes("--watch")) {
    await (await context({ ...options, sourcemap: "inline", logLevel: "info" })).watch();
  } else {
    await build(options);
  }
}
