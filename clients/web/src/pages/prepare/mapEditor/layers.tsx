/** The layers that the map editor draws, from the bottom up. */

import { useMemo } from "preact/hooks";
import { Terrain } from "../../../map/MapBackground";
import { initials, PARTY } from "../../../model/combatants";
import type { DraftCombatant } from "../../../model/encounterDraft";
import { draftSideClass, nameOf } from "../../../model/encounterDraft";
import type { MapDrawing } from "../../../model/mapDrawing";
import { middleOf, openingsOf, spanOf } from "../../../model/mapDrawing";
import type { Map as Floorplan } from "../../../wire/types";
import { useEditor } from "../editorState";
import { cornersOf } from "./gridFitting";
import type { Pen } from "./pen";
import { drawsLines, extentOf } from "./tools";

export function TerrainLayer() {
  const editor = useEditor();
  const { map } = editor.draft.value;
  const address = editor.addressOf(map.picture?.source);
  const terrain = useMemo(() => <Terrain map={floorplanOf(map, !!address)} address={address} />, [map, address]);
  const numbered = editor.tab.value === "map";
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

function floorplanOf(map: MapDrawing, pictured: boolean): Floorplan {
  const { width, height, solid = [], difficult = [], walls = [], windows, picture } = map;
  const backdrop = picture && pictured ? { digest: picture.source, corners: cornersOf(map) } : undefined;
  return { width, height, unit: 1, solid, difficult, walls, windows, picture: backdrop };
}

export function TokenLayer() {
  const { combatants } = useEditor().draft.value;
  return (
    <>
      {combatants.map((one) => (
        <DraftToken key={one.id} one={one} color={draftSideClass({ combatants }, one.side)} />
      ))}
    </>
  );
}

function DraftToken({ one, color }: { one: DraftCombatant; color: string }) {
  const editor = useEditor();
  if (!one.at) return null;
  const name = nameOf(one, one.id);
  const address = editor.addressOf(one.picture);
  const corner = one.side === PARTY ? 50 : 16;
  const states = [
    one.id === editor.selected.value && "selected",
    one.hidden && "concealed",
    editor.review.value.sheets[one.id]?.fault && "flawed",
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
export function StrokePreview({ pen }: { pen: Pen }) {
  const { map } = useEditor().draft.value;
  const { landing, tool } = pen;
  if (!pen.drag.value || !pen.engaged) return null;
  const size = pen.carried.value?.size ?? 1;
  const [x1, y1, x2, y2] = landing
    ? [...landing, landing[0] + size, landing[1] + size]
    : extentOf(tool, pen.drag.value, map);
  return <path class="trace" d={drawsLines(tool) ? `M${x1} ${y1} ${x2} ${y2}` : `M${x1} ${y1}H${x2}V${y2}H${x1}z`} />;
}
