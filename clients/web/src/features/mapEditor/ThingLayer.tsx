import { KEY_SYMBOL } from "../../map/GmMarks";
import type { Layout, Thing } from "../../model/dungeon";
import { doorAt, isPlainDoor, keyOf, onGrid, thingsOf, tilesOfThing, titleOfThing } from "../../model/dungeon";
import type { Point } from "../../model/mapDrawing";
import { middleOf, spanOf } from "../../model/mapDrawing";
import { outlinePath, tilesPath } from "../../model/tiles";

/** Each is drawn with a line, in a box of 24 by 24. */
const SYMBOLS = {
  lights: "M12 4c1 4 5 6 5 11a5 5 0 01-10 0c0-2 1-4 3-5 0 1 1 2 1 2 1-2 1-5 1-8z",
  darkness: "M18 15A7 7 0 1110 5a6 6 0 008 10z",
  secret: "M16 8c-1-3-8-3-8 1s8 2 8 6-7 4-8 1",
  key: KEY_SYMBOL,
  traps: "M4 17l3-9 2.5 9L12 8l2.5 9L17 8l3 9z",
  chests: "M5 18v-7c0-5 14-5 14 0v7zM5 12h14M12 11v3",
  rooms: "M7 5h10v14H7zM10 9h4M10 12h4M10 15h2",
};
const USUAL_RADIUS = 20;

export function symbolOf({ part, entry }: Thing): string {
  return SYMBOLS[part === "doors" ? (entry.secret ? "secret" : "key") : part];
}

interface Props {
  layout: Layout;
  /** The unlit tiles, as the left, top, right and bottom tiles of rectangles. */
  shade: [number, number, number, number][];
  selected: Thing | undefined;
  /** The keys of the things that are at fault. */
  flawed?: Map<string, string>;
}

/** `ThingLayer` marks each thing on the map that is being edited. What the players have yet to find is dashed. */
export function ThingLayer({ layout, shade, selected, flawed }: Props) {
  const isSelected = (thing: Thing) => !!selected && keyOf(thing) === keyOf(selected);
  const things = thingsOf({ ...layout, dungeon: onGrid(layout) }).filter((it) => !isPlainDoor(it) || isSelected(it));
  const pinned = new Set(things.map(({ entry }) => String(entry.at)));
  return (
    <g class="things">
      <path class="unlit" d={shade.map(([l, t, r, b]) => `M${l} ${t}H${r + 1}V${b + 1}H${l}z`).join("")} />
      {things.reverse().map((thing) => {
        const { secret, hidden, found_by } = thing.entry;
        const states = [
          isSelected(thing) && "selected",
          flawed?.has(keyOf(thing)) && "flawed",
          (secret || hidden) && !(found_by as string[] | undefined)?.includes("party") && "unfound",
        ];
        return (
          <g key={keyOf(thing)} class={["thing", `of-${thing.part}`, ...states.filter(Boolean)].join(" ")}>
            <title>{titleOfThing(thing)}</title>
            <Marks thing={thing} layout={layout} selected={isSelected(thing)} pinned={pinned} />
          </g>
        );
      })}
    </g>
  );
}

interface MarksProps {
  thing: Thing;
  layout: Layout;
  selected: boolean;
  /** The tiles that have a thing's pin, which an area's own keeps off. */
  pinned: Set<string>;
}

function Marks({ thing, layout, selected, pinned }: MarksProps) {
  const { part, entry } = thing;
  const tiles = tilesOfThing(thing);
  const [left = 0, top = 0] = tiles.find((tile) => !pinned.has(String(tile))) ?? tiles[0] ?? [];
  const door = part === "doors" && doorAt(layout.map, entry.at);
  const [x, y]: Point = door ? middleOf(spanOf(door)) : [left + 0.5, top + 0.5];
  const reach = Number(entry.radius ?? USUAL_RADIUS) / 5 + 0.5;
  const origin = entry.from as Point | undefined;
  return (
    <>
      {!entry.at && (
        <>
          <path class="covers" d={tilesPath(tiles)} />
          <path class="edge" d={outlinePath(tiles)} />
        </>
      )}
      {selected && part === "lights" && <circle class="edge" cx={x} cy={y} r={reach} />}
      {selected && origin && <path class="edge" d={`M${x} ${y}L${+origin[0] + 0.5} ${+origin[1] + 0.5}`} />}
      <g class="pin" transform={`translate(${x} ${y}) scale(0.025)`}>
        <circle r="14" />
        {!isPlainDoor(thing) && <path d={symbolOf(thing)} transform="translate(-12 -12)" />}
        {entry.name && <text y="25">{entry.name}</text>}
      </g>
    </>
  );
}
