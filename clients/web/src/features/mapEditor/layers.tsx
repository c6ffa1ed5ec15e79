/** The layers that the map editor draws under the things and over them. */

import { useMemo } from "preact/hooks";
import { Doorway, spanAcross } from "../../map/Doorway";
import { Terrain } from "../../map/Terrain";
import type { MapDrawing } from "../../model/mapDrawing";
import { middleOf, openingsOf, spanOf } from "../../model/mapDrawing";
import { outlinePath } from "../../model/tiles";
import type { Map as Floorplan } from "../../wire/types";
import type { MapEditing } from "./editing";
import { cornersOf } from "./gridFitting";
import type { Pen } from "./pen";
import { drawsLines, extentOf } from "./tools";

interface TerrainProps {
  map: MapDrawing;
  /** That of its picture. */
  address: string | undefined;
  /** Whether each door and window shows its number. */
  numbered?: boolean;
}

export function TerrainLayer({ map, address, numbered }: TerrainProps) {
  const terrain = useMemo(() => <Terrain map={floorplanOf(map, !!address)} address={address} />, [map, address]);
  return (
    <>
      {terrain}
      {openingsOf(map).map((opening, index) => {
        const [x, y] = middleOf(spanOf(opening));
        const { is, at = [0, 0], span } = opening;
        return (
          <g key={String(spanOf(opening))}>
            {(is === "open" || is === "closed" || is === "locked") && (
              <Doorway state={is} span={span ?? spanAcross(at, map.solid)} />
            )}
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

/** The stroke in progress. */
export function StrokePreview({ pen, editing }: { pen: Pen; editing: MapEditing }) {
  const [drag, carried, tool] = [pen.drag.value, pen.carried.value, editing.inHand];
  if (!drag || !pen.engaged) return null;
  if (carried) return <path class="trace" d={outlinePath(carried.tiles)} transform={`translate(${pen.shift})`} />;
  const [x1, y1, x2, y2] = extentOf(tool, drag, editing.layout.map);
  return <path class="trace" d={drawsLines(tool) ? `M${x1} ${y1} ${x2} ${y2}` : `M${x1} ${y1}H${x2}V${y2}H${x1}z`} />;
}
