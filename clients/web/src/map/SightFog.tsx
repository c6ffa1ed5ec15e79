import { useMemo } from "preact/hooks";
import { rememberedPath } from "../model/explored";
import type { Tile } from "../model/tiles";
import { allButPath, outlinePath, tilesOfZone } from "../model/tiles";
import type { View } from "../wire/types";

/** `SightFog` dims what is not among the `seen` tiles. */
export function SightFog({ view: { map, explored }, seen, thin }: { view: View; seen: Tile[]; thin?: boolean }) {
  // Under fog it waits for the next `seen`, so that what a step has brought to light is not dim for a moment.
  const unseen = useMemo(
    () => (explored ? rememberedPath(explored, map, seen) : allButPath(map, seen)),
    [seen, explored ? null : map],
  );
  return <path class={`fog${explored ? " remembered" : ""}${thin ? " thin" : ""}`} d={unseen} />;
}

/** `PartyFog` shows the GM what the party has not explored. */
export function PartyFog({ view: { map, explored } }: { view: View }) {
  const tiles = explored && !explored.own ? explored.tiles : null;
  return useMemo(() => {
    const known = tiles && tilesOfZone({ strips: tiles });
    return (
      known && (
        <g class="party-fog">
          <path d={allButPath(map, known)} />
          <path class="edge" d={outlinePath(known)} />
        </g>
      )
    );
  }, [map, tiles]);
}
