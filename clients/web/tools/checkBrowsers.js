// Fails if the client uses a browser API or CSS that one of the oldest browsers lacks, by MDN's compatibility data.
// The build holds syntax and regular expressions to them, and `lib` in tsconfig.json the language's own functions.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { OLDEST } from "./oldestBrowsers.js";

const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const source = resolve(process.argv[2] ?? "src");

/** A page works as well without these. */
const OPTIONAL_CSS = [
  "cursor",
  "scrollbar-color",
  "scrollbar-width",
  "overscroll-behavior",
  "touch-action",
  "-webkit-touch-callout",
  "resize",
  "align-content: safe",
];
/** These need Chrome 108. tests/browser/test_old_browsers.py holds that a TV, which is what OBS shows, uses none. */
const NOT_IN_OBS = [":has", "dvh", "translate", "scale", "rotate"];

const isAtMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The oldest browsers that lack a feature. Part of it will do, and in CSS a prefix, which the build adds. */
function lacking(feature, prefixWillDo = false) {
  const support = feature?.__compat?.support ?? {};
  const hasIt = (oldest) => (entry) =>
    typeof entry.version_added === "string" &&
    isAtMost(entry.version_added, oldest) &&
    !entry.flags &&
    !entry.alternative_name &&
    (prefixWillDo || !entry.prefix);
  return Object.entries(OLDEST).flatMap(([name, oldest]) =>
    support[name] && ![support[name]].flat().some(hasIt(oldest)) ? [`${name} ${oldest}`] : [],
  );
}

/** TypeScript's DOM types, in which all is optional that an oldest browser lacks, or that plain HTTP is not given. */
function oldestDomTypes() {
  const lib = `node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/lib.dom.d.ts`;
  const documented = /(\/\*\*(?:(?!\*\/)[\s\S])*?docs\/Web\/API\/(\w+)(?:\/(\w+))?\)\s*\*\/\s*)(.*)/g;
  const missing = new Set();
  const types = readFileSync(lib, "utf8").replace(documented, (whole, comment, owner, member, line) => {
    const inPage = api[owner.endsWith("WorkerGlobalScope") ? "Window" : owner];
    const feature = member ? inPage?.[member] : inPage;
    if (!lacking(feature).length && !comment.includes("only in secure contexts")) return whole;
    if (!member) missing.add(owner);
    if (line.startsWith("declare ")) return comment + line.replace(/^declare \w+ (\w+).*/, "declare var $1: unknown;");
    return line.startsWith("interface ") ? whole : comment + line.replace(/^((?:readonly )?\w+)(?=[:(<])/, "$1?");
  });
  return types.replace(/^declare var (\w+): \{/gm, (whole, name) =>
    missing.has(name) ? `declare var ${name}: undefined | {` : whole,
  );
}

function scriptsHold() {
  const folder = resolve("node_modules/.cache/oldest-browsers", String(process.pid));
  const replacement = join(folder, "node_modules/@typescript/lib-dom");
  mkdirSync(replacement, { recursive: true });
  writeFileSync(join(replacement, "index.d.ts"), oldestDomTypes());
  const project = { extends: resolve("tsconfig.json"), compilerOptions: { libReplacement: true }, include: [source] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
  const { status } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], {
    stdio: "inherit",
  });
  rmSync(folder, { recursive: true });
  if (status) console.error("What is possibly undefined above is missing in an oldest browser, or on plain HTTP.");
  return status === 0;
}

/** Every feature under `tree`, by its name. */
const flattened = (tree) =>
  Object.entries(tree).flatMap(([name, inner]) => (name === "__compat" ? [] : [[name, inner], ...flattened(inner)]));
const FUNCTIONS = new Map(flattened(css.types).reverse());
const UNITS = [
  [/^[dsl]v(h|w|i|b|min|max)$/, css.types.length.viewport_percentage_units_dynamic],
  [/^cq(h|w|i|b|min|max)$/, css.types.length.container_query_length_units],
];

/** The features of CSS that one line uses. The formatter gives each declaration a line of its own. */
function* cssFeatures(line) {
  const words = (pattern) => [...line.matchAll(pattern)].map((match) => match[1]);
  const property = line.match(/^\s*([\w-]+):\s/)?.[1];
  if (OPTIONAL_CSS.includes(property)) return;
  if (property) yield [property, css.properties[property]];
  for (const word of words(/\s([a-z-]+)(?=[\s,;])/g)) yield [`${property}: ${word}`, css.properties[property]?.[word]];
  for (const name of words(/@([\w-]+)/g)) yield [`@${name}`, css["at-rules"][name]];
  for (const name of words(/:([a-z][\w-]*)/g)) yield [`:${name}`, css.selectors[name]];
  for (const name of words(/(?<![:\w-])([a-z][\w-]*)\(/g)) yield [`${name}()`, FUNCTIONS.get(name)];
  for (const unit of words(/\d([a-z]+)\b/g)) {
    yield [unit, UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? css.types.length[unit]];
  }
}

function* faultsIn(file) {
  const text = readFileSync(join(source, file), "utf8").replace(/\/\*[\s\S]*?\*\//g, (it) => it.replace(/.+/g, ""));
  for (const [index, line] of text.split("\n").entries()) {
    const place = `${file}:${index + 1}`;
    // The build sees only literals, and not what is given to `RegExp`.
    if (/\(\?<[=!]/.test(line)) yield `${place}: a lookbehind is missing in safari ${OLDEST.safari}`;
    for (const [name, feature] of file.endsWith(".css") ? cssFeatures(line) : []) {
      const browsers = [...OPTIONAL_CSS, ...NOT_IN_OBS].includes(name) ? [] : lacking(feature, true);
      if (browsers.length) yield `${place}: ${name} is missing in ${browsers.join(", ")}`;
    }
  }
}

const files = readdirSync(source, { recursive: true }).filter((file) => /\.(css|tsx?)$/.test(file));
const faults = files.flatMap((file) => [...faultsIn(file)]);
for (const fault of faults) console.error(fault);
process.exitCode = scriptsHold() && !faults.length ? 0 : 1;
