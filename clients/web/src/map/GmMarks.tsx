import type { Tile } from "../model/tiles";
import { sameTile } from "../model/tiles";
import type { View } from "../wire/types";

/** In a box of 24 by 24. */
export const KEY_SYMBOL = "M8 9a3 3 0 100 6 3 3 0 000-6zM11 12h8M16 12v3M19 12v3";

/** `GmMarks` marks the doors that have keys, and rings each group of foes that waits. Only the GM's view has either. */
export function GmMarks({ view: { door_notes = [], groups = [], doors, map, tokens } }: { view: View }) {
  return (
    <>
      {groups.map(({ id, name, members }) => (
        <GroupOutline key={id} name={name} members={members.flatMap((who) => tokens[who] ?? [])} />
      ))}
      {door_notes.map(({ at, key }) => {
        const span = doors.find((door) => sameTile(door.at, at))?.span?.map((length) => length / map.unit);
        const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = span ?? [...at, at[0] + 1, at[1] + 1];
        const corner = [(x1 + x2) / 2 + 0.3, (y1 + y2) / 2 - 0.3];
        return (
          key && (
            <g key={String(at)} class="door-key" transform={`translate(${corner}) scale(0.018)`}>
              <title>Its key: {key.replaceAll("_", " ")}</title>
              <circle r="12" />
              <path d={KEY_SYMBOL} transform="translate(-12 -12)" />
            </g>
          )
        );
      })}
    </>
  );
}

export function GroupOutline({ name, members }: { name?: string; members: { at?: Tile; size?: number }[] }) {
  const edges = (axis: 0 | 1) => members.flatMap(({ at, size = 1 }) => (at ? [at[axis], at[axis] + size] : []));
  const [columns, rows] = [edges(0), edges(1)];
  if (columns.length === 0) return null;
  const [x, y] = [Math.min(...columns), Math.min(...rows)];
  return (
    <g class="waiting-group">
      <rect x={x} y={y} width={Math.max(...columns) - x} height={Math.max(...rows) - y} rx="0.2" />
      {name && <text transform={`translate(${x} ${y - 0.12}) scale(0.02)`}>{name}</text>}
    </g>
  );
}
