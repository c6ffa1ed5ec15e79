// Bundles the client into the server's package, which serves it at /static/.
import { fileURLToPath } from "node:url";
import { build, context } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
const outdir = fileURLToPath(new URL("../../../server/counterturn_server/static", import.meta.url));

const bundle = {
  absWorkingDir: web,
  // Each script at the top of src/ is a page, and becomes NAME.js with NAME.css.
  entryPoints: ["src/*.tsx", "public/*"],
  entryNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  logLevel: "warning",
};

if (process.argv.includes("--watch")) {
  await (await context({ ...bundle, sourcemap: "inline", logLevel: "info" })).watch();
} else {
  await build(bundle);
}
