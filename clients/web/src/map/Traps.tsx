import { outlinePath, tilesOfZone, tilesPath } from "../model/tiles";
import type { TrapView, View } from "../wire/types";

/** `Traps` draws the traps and hazards that the view holds. On the GM's map, one that the party has not found is dashed. */
export function Traps({ view }: { view: View }) {
  return (
    <>
      {view.traps?.map((trap, index) => (
        <Trap key={`${index} ${trap.name}`} trap={trap} />
      ))}
    </>
  );
}

function Trap({ trap }: { trap: TrapView }) {
  const tiles = tilesOfZone(trap);
  const [x = 0, y = 0] = tiles[0] ?? [];
  const spikes = tiles.map(([left, top]) => `M${left + 0.2} ${top + 0.8}${"l.1 -.26l.1 .26".repeat(3)}`);
  return (
    <g class={["zone trap", trap.armed === false && "spent", trap.unfound && "unfound"].filter(Boolean).join(" ")}>
      <title>{describeTrap(trap)}</title>
      <path class="covers" d={tilesPath(tiles)} />
      <path class="edge" d={outlinePath(tiles) + spikes.join("")} />
      <text transform={`translate(${x + 0.08} ${y + 0.32}) scale(0.01)`}>{trap.name}</text>
    </g>
  );
}

/** `SecretDoors` marks, on the GM's map, each secret door that the party has yet to find. */
export function SecretDoors({ view }: { view: View }) {
  const unfound = view.door_notes?.filter((note) => note.secret && !note.found_by?.includes("party")) ?? [];
  return (
    <>
      {unfound.map(({ at: [x, y] }) => {
        const span = view.doors.find(({ at }) => at[0] === x && at[1] === y)?.span;
        const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = span?.map((length) => length / view.map.unit) ?? [x, y, x + 1, y + 1];
        return (
          <g
            key={`${x} ${y}`}
            class="secret-door"
            transform={`translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) scale(0.01)`}
          >
            <title>Secret door, which the party has not found</title>
            <circle r="22" />
            <text y="11">S</text>
          </g>
        );
      })}
    </>
  );
}

/** `describeTrap` names a trap, with whatever keeps it from being a plain danger. */
export function describeTrap({ name, armed, unfound }: TrapView): string {
  return [name, armed === false && "no longer armed", unfound && "unknown to the party"].filter(Boolean).join(", ");
}
