import { useEffect, useMemo, useState } from "preact/hooks";
import { useTable } from "../table/context";
import { PARTY } from "../table/sides";
import type { Door, Map as Floorplan, View } from "../wire/types";
import { pictureAddress } from "./pictures";
import { allBut, squares, type Tile } from "./tiles";

export function Ground({ view: { map, doors, ground } }: { view: View }) {
  const terrain = useMemo(() => <Terrain map={map} />, [map]);
  return (
    <>
      {terrain}
      {doors.map((door) => (
        <Doorway key={`${door.at} ${door.span}`} door={door} map={map} />
      ))}
      {ground.map(({ id, name, at: [x, y] }) => (
        <path key={id} class="dropped" d={`M${x + 0.78} ${y + 0.6}l.18 .18l-.18 .18l-.18 -.18z`}>
          <title>{name}</title>
        </path>
      ))}
    </>
  );
}

/** `address` is for a picture that no table holds yet. */
export function Terrain({ map, address }: { map: Floorplan; address?: string }) {
  const { width, height, unit, solid, difficult, walls, windows = [], picture } = map;
  const lines = (segments: number[][]) => segments.map((ends) => `M${ends.map((at) => at / unit).join(" ")}`).join("");
  const [left = 0, top = 0, right = 0, bottom = 0] = picture?.corners.map((at) => at / unit) ?? [];
  const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`);
  const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`);
  const tufts = difficult.map(([x, y]) => `M${x + 0.15} ${y + 0.4}l.12 -.16l.12 .16m.2 .36l.12 -.16l.12 .16`);
  return (
    <g class={picture ? "terrain pictured" : "terrain"}>
      <rect class="floor" width={width} height={height} />
      {picture && (
        <svg width={width} height={height} aria-hidden="true">
          <image
            href={address ?? pictureAddress(picture.digest)}
            x={left}
            y={top}
            width={right - left}
            height={bottom - top}
            preserveAspectRatio="none"
          />
        </svg>
      )}
      <path class="difficult" d={squares(difficult)} />
      <path class="tufts" d={tufts.join("")} />
      <path class="gridlines" d={[...columns, ...rows].join("")} />
      <path class="solid" d={squares(solid)} />
      <path class="walls" d={lines(walls)} />
      <path class="windows" d={lines(windows)} />
    </g>
  );
}

function Doorway({ door: { at, span, closed, locked }, map }: { door: Door; map: Floorplan }) {
  const [x, y] = at;
  const inUprightWall = map.solid.some((tile) => tile[0] === x && Math.abs(tile[1] - y) === 1);
  const across = inUprightWall ? [x + 0.5, y, x + 0.5, y + 1] : [x, y + 0.5, x + 1, y + 0.5];
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = span?.map((length) => length / map.unit) ?? across;
  return (
    <g class={closed ? "door closed" : "door open"}>
      <title>{locked ? "Locked door" : closed ? "Closed door" : "Open door"}</title>
      <line x1={x1} y1={y1} x2={x2} y2={y2} />
      {locked && <circle cx={(x1 + x2) / 2} cy={(y1 + y2) / 2} r="0.11" />}
    </g>
  );
}

/** Dims what this seat's side does not see. The GM is shown, more faintly, what the party does not. */
export function Fog() {
  const table = useTable();
  const { map, doors, tokens } = table.view;
  const [seen, setSeen] = useState<Tile[] | null>(null);
  const sides = new Set([PARTY, ...table.seat.combatants.map((id) => tokens[id]?.side)]);
  const eyes = Object.values(tokens).filter((token) => sides.has(token.side));
  const vantage = eyes.map(({ at, size, health }) => `${at} ${size} ${health}`).join();

  useEffect(() => {
    table.ask({ type: "sight" }).then((reply) => reply?.type === "sight" && setSeen(reply.tiles));
  }, [table, map, doors, vantage, table.online.value]);

  const unseen = useMemo(() => (seen ? allBut(map, seen) : ""), [map, seen]);
  return <path class={table.isGm ? "fog thin" : "fog"} d={unseen} />;
}
