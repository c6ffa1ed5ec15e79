import { conditionName } from "../model/cards";
import { sideClass } from "../model/combatants";
import { covers, outlinePath, tilesOfZone, tilesPath } from "../model/tiles";
import type { View, ZoneView } from "../wire/types";

/** `Zones` draws the ground that zones and auras cover, each with its name. An aura's edge is dashed. */
export function Zones({ view }: { view: View }) {
  return (
    <>
      {view.zones?.map((zone, index) => (
        <Zone key={`${index} ${zone.condition}`} view={view} zone={zone} />
      ))}
    </>
  );
}

function Zone({ view, zone }: { view: View; zone: ZoneView }) {
  const tiles = tilesOfZone(zone);
  const tokens = Object.values(view.tokens);
  const [x = 0, y = 0] = tiles.find((tile) => !tokens.some((token) => covers(token, tile))) ?? tiles[0] ?? [];
  const name = conditionName(view, zone.condition);
  return (
    <g class={["zone", zone.around && "aura", zone.side && sideClass(view, zone.side)].filter(Boolean).join(" ")}>
      <path class="covers" d={tilesPath(tiles)} />
      <path class="edge" d={outlinePath(tiles)} />
      <text transform={`translate(${x + 0.08} ${y + 0.32}) scale(0.01)`}>{name}</text>
    </g>
  );
}
