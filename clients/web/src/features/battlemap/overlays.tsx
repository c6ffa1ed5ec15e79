import { doorOutlines } from "../../model/doors";
import { nearlyKnown } from "../../model/explored";
import { warnedTiles } from "../../model/hazards";
import { isDoorOption } from "../../model/options";
import type { Tile } from "../../model/tiles";
import { dotsPath, tilesPath } from "../../model/tiles";
import { useControls, useTable } from "../../state/context";
import type { Route } from "../../wire/types";

/** `TileHighlights` marks the tiles that can be picked now, and those that have been. */
export function TileHighlights() {
  const controls = useControls();
  const draft = controls.draft.value;
  const menu = controls.menu.value;
  // A prompt that only asks where to go shows its tiles at once, since a tap on one opens its form.
  const field = !draft && menu?.prompt === "destination" ? menu.options[0]?.fields?.[0] : controls.mapField.value;
  const offered = field?.kind === "tile" || field?.kind === "tiles" ? (field.choices ?? []) : [];
  const reachable = !draft || field?.kind === "path" ? controls.routes.found.value : [];
  const picked = (draft?.fields ?? []).flatMap(({ kind, name }) => {
    const value = draft?.values[name];
    return !value ? [] : kind === "tile" ? [value as Tile] : kind === "tiles" ? (value as Tile[]) : [];
  });
  const routes = nearlyKnown(controls.nextMove.shown.value?.routes ?? reachable, controls.table.view.explored);
  const ends = routes.flatMap(({ path }) => path.slice(-1));
  const choices = offered.map((choice) => choice.value as Tile);
  const marked = (tiles: Tile[]) =>
    draft && isDoorOption(draft.option) ? doorOutlines(controls.table.view, tiles) : tilesPath(tiles, 0.08);
  const covered = controls.area.tiles.value;
  return (
    <>
      <path class="reachable" d={dotsPath(ends)} />
      <path class={field?.area ? "pickable centers" : "pickable"} d={marked(choices)} />
      {covered && <path class="covered" d={tilesPath(covered)} />}
      <path class="picked" d={marked(picked)} />
    </>
  );
}

export function RoutePreview() {
  const controls = useControls();
  const ahead = controls.nextMove.shown.value;
  const mover = controls.table.view.tokens[ahead?.by ?? controls.draft.value?.by ?? ""];
  const route = ahead ? ahead.route : controls.route.value;
  return mover?.at && route ? <RouteLine from={mover.at} size={mover.size} route={route} /> : null;
}

export function PointedTiles() {
  return (
    <>
      {useTable().unlogged.pointedTiles.value.map(({ by, at: [x, y] }) => (
        <g key={`${by} ${x} ${y}`} class="pointing" transform={`translate(${x + 0.5} ${y + 0.5}) scale(0.01)`}>
          <circle r="60" />
          <text y="-75">{by}</text>
        </g>
      ))}
    </>
  );
}

function RouteLine({ from, size, route }: { from: Tile; size: number; route: Route }) {
  const { path } = route;
  const [x, y] = path.at(-1) ?? from;
  const edge = from.map((along, axis) => along + 0.4 * ((path[0]?.[axis] ?? along) - along));
  return (
    <g class="trail">
      <polyline points={[edge, ...path].map((tile) => tile.map((along) => along + size / 2)).join(" ")} />
      <rect x={x + 0.12} y={y + 0.12} width={size - 0.24} height={size - 0.24} rx={size / 2} />
      {warnedTiles(route).map((tile) => (
        <g key={String(tile)} class="provokes" transform={`translate(${tile})`}>
          <path d="M.25 -.02l.27 .48h-.54z" />
          <path class="bang" d="M.25 .15v.13m0 .09v.01" />
        </g>
      ))}
    </g>
  );
}
