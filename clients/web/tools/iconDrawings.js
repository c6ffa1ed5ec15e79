// Takes the drawings of the icons that the game lists out of the whole set, which has over 4,000.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** A path with its numbers to a tenth of a unit, of 512. That takes off a third, and no eye can tell. */
function shortened(path) {
  const parts = path.match(/[a-z]|-?(\d+\.?\d*|\.\d+)(e-?\d+)?/gi);
  return parts
    .map((part) => (/\d/.test(part) ? ` ${Math.round(Number(part) * 10) / 10}` : part))
    .join("")
    .replace(/([a-z]) | (?=-)/gi, "$1")
    .replace(/(?<!\d)0\./g, ".");
}

/** The SVG path of each icon, by name. */
export function iconDrawings() {
  const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");
  const groups = JSON.parse(readFileSync(new URL("../src/wire/icon-groups.json", import.meta.url), "utf8"));
  const names = Object.values(groups).flatMap(Object.keys);
  return Object.fromEntries(names.map((name) => [name, shortened(icons[name].body.match(/ d="([^"]+)"/)[1])]));
}
