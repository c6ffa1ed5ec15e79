import type { Route } from "../wire/types";

/** The hazards that a route steps into. Those that it only starts from are no reason to stay. */
const entered = ({ path, hazards = [] }: Route) =>
  hazards.filter(([at]) => path.some((tile) => String(tile) === String(at)));

/** `hazardWarning` names the harmful zones and auras on a route. It is empty if there are none. */
export function hazardWarning(route: Route): string {
  const names = new Set(entered(route).map(([, name]) => name));
  return names.size > 0 ? `This crosses harmful ground: ${[...names].join(", ")}.` : "";
}

/** `warnedTiles` lists the tiles of a route that get a warning sign, each once. */
export function warnedTiles(route: Route) {
  const tiles = [...route.provokes, ...entered(route).map(([at]) => at)];
  return [...new Map(tiles.map((tile) => [String(tile), tile])).values()];
}
