/** What is drawn on the drafting map. */
import { useMemo } from "preact/hooks";
import { Terrain } from "../../map/Ground";
import { initials, PARTY, sideClass } from "../../table/sides";
import type { Map as Floorplan } from "../../wire/types";
import { useDesk } from "../desk";
import { type Draft, type Newcomer, nameOf } from "../draft";
import { type Drawing, middleOf, openingsOf, spanOf } from "./drawing";
import { cornersOf } from "./fitting";
import type { Pen } from "./pen";
import { drawsLines, extentOf } from "./tools";

export function colorOf({ combatants }: Pick<Draft, "combatants">, side = ""): string {
  const tokens = Object.fromEntries(combatants.map((one) => [one.id, { side: one.side ?? "" }]));
  return sideClass({ tokens }, side);
}

export function Sketch() {
  const desk = useDesk();
  const { map } = desk.draft.value;
  const address = desk.addressOf(map.picture?.source);
  const terrain = useMemo(() => <Terrain map={floorplanOf(map, !!address)} address={address} />, [map, address]);
  const numbered = desk.tab.value === "map";
  return (
    <>
      {terrain}
      {openingsOf(map).map((opening, index) => {
        const [x, y] = middleOf(spanOf(opening));
        const [x1, y1, x2, y2] = spanOf(opening);
        return (
          <g key={String(spanOf(opening))} class={opening.is === "window" ? "" : `door ${opening.is}`}>
            <line x1={x1} y1={y1} x2={x2} y2={y2} />
            {opening.is === "locked" && <circle cx={x} cy={y} r="0.11" />}
            {numbered && (
              <text class="numeral" transform={`translate(${x + 0.25} ${y - 0.25}) scale(0.01)`}>
                {index + 1}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}

function floorplanOf(map: Drawing, pictured: boolean): Floorplan {
  const { width, height, solid = [], difficult = [], walls = [], windows, picture } = map;
  const backdrop = picture && pictured ? { digest: picture.source, corners: cornersOf(map) } : undefined;
  return { width, height, unit: 1, solid, difficult, walls, windows, picture: backdrop };
}

export function Pieces() {
  const { combatants } = useDesk().draft.value;
  return (
    <>
      {combatants.map((one) => (
        <Piece key={one.id} one={one} color={colorOf({ combatants }, one.side)} />
      ))}
    </>
  );
}

function Piece({ one, color }: { one: Newcomer; color: string }) {
  const desk = useDesk();
  if (!one.at) return null;
  const name = nameOf(one, one.id);
  const address = desk.addressOf(one.picture);
  const corner = one.side === PARTY ? 50 : 16;
  const states = [
    one.id === desk.selected.value && "selected",
    one.hidden && "concealed",
    desk.review.value.sheets[one.id]?.fault && "flawed",
  ];
  return (
    <g
      class={["token", color, ...states.filter(Boolean)].join(" ")}
      data-id={one.id}
      data-at={String(one.at)}
      transform={`translate(${one.at}) scale(${(one.size ?? 1) / 100})`}
    >
      <title>{name}</title>
      <rect class="ring" x="1" y="1" width="98" height="98" rx={corner + 8} />
      <rect class="body" x="10" y="10" width="80" height="80" rx={corner} />
      {address ? (
        <image
          class="likeness"
          href={address}
          x="16"
          y="16"
          width="68"
          height="68"
          preserveAspectRatio="xMidYMid slice"
        />
      ) : (
        <text x="50" y="62">
          {initials(name)}
        </text>
      )}
    </g>
  );
}

/** The stroke in progress. */
export function Trace({ pen }: { pen: Pen }) {
  const { map } = useDesk().draft.value;
  const { landing, tool } = pen;
  if (!pen.drag.value || !pen.engaged) return null;
  const size = pen.carried.value?.size ?? 1;
  const [x1, y1, x2, y2] = landing
    ? [...landing, landing[0] + size, landing[1] + size]
    : extentOf(tool, pen.drag.value, map);
  return <path class="trace" d={drawsLines(tool) ? `M${x1} ${y1} ${x2} ${y2}` : `M${x1} ${y1}H${x2}V${y2}H${x1}z`} />;
}
