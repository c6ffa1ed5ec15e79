import { useEffect, useState } from "preact/hooks";
import { worksDoor } from "../acting/draft";
import { useControls, useTable } from "../table/context";
import type { Route } from "../wire/types";
import { outlines } from "./doors";
import { dots, squares, type Tile } from "./tiles";

/** The tiles that can be picked now, and those that have been. */
export function Marks() {
  const controls = useControls();
  const blank = controls.mapBlank.value;
  const draft = controls.draft.value;
  const offered = blank?.kind === "tile" || blank?.kind === "tiles" ? (blank.choices ?? []) : [];
  const reachable = !draft || blank?.kind === "path" ? controls.routes.found.value : [];
  const picked = (draft?.blanks ?? []).flatMap(({ kind, name }) => {
    const value = draft?.values[name];
    return !value ? [] : kind === "tile" ? [value as Tile] : kind === "tiles" ? (value as Tile[]) : [];
  });
  const ends = (controls.lookahead.shown.value?.routes ?? reachable).flatMap(({ path }) => path.slice(-1));
  const choices = offered.map((choice) => choice.value as Tile);
  const marked = (tiles: Tile[]) =>
    draft && worksDoor(draft.option) ? outlines(controls.table.view, tiles) : squares(tiles, 0.08);
  const [center, radius] = [picked[0], draft?.option.hint?.area];
  return (
    <>
      <path class="reachable" d={dots(ends)} />
      <path class={radius == null ? "pickable" : "pickable centers"} d={marked(choices)} />
      {radius != null && center && <Covered key={String(center)} at={center} feet={radius} />}
      <path class="picked" d={marked(picked)} />
    </>
  );
}

/** What an area would cover from there, as the server has it. */
function Covered({ at, feet }: { at: Tile; feet: number }) {
  const table = useTable();
  const [tiles, setTiles] = useState<Tile[]>([]);
  useEffect(() => {
    table.ask({ type: "area", at, feet }).then((reply) => reply?.type === "area" && setTiles(reply.tiles));
  }, [table, feet, table.view.doors, table.online.value]);
  return <path class="covered" d={squares(tiles)} />;
}

export function RoutePreview() {
  const controls = useControls();
  const ahead = controls.lookahead.shown.value;
  const mover = controls.table.view.tokens[ahead?.by ?? controls.draft.value?.by ?? ""];
  const route = ahead ? ahead.route : controls.route.value;
  return mover && route ? <Trail from={mover.at} size={mover.size} route={route} /> : null;
}

export function Pointings() {
  return (
    <>
      {useTable().asides.pointings.value.map(({ by, at: [x, y] }) => (
        <g key={`${by} ${x} ${y}`} class="pointing" transform={`translate(${x + 0.5} ${y + 0.5}) scale(0.01)`}>
          <circle r="60" />
          <text y="-75">{by}</text>
        </g>
      ))}
    </>
  );
}

function Trail({ from, size, route: { path, provokes } }: { from: Tile; size: number; route: Route }) {
  const [x, y] = path.at(-1) ?? from;
  const edge = from.map((along, axis) => along + 0.4 * ((path[0]?.[axis] ?? along) - along));
  return (
    <g class="trail">
      <polyline points={[edge, ...path].map((tile) => tile.map((along) => along + size / 2)).join(" ")} />
      <rect x={x + 0.12} y={y + 0.12} width={size - 0.24} height={size - 0.24} rx={size / 2} />
      {provokes.map((tile) => (
        <g key={String(tile)} class="provokes" transform={`translate(${tile})`}>
          <path d="M.25 -.02l.27 .48h-.54z" />
          <path class="bang" d="M.25 .15v.13m0 .09v.01" />
        </g>
      ))}
    </g>
  );
}
