import { useMemo } from "preact/hooks";
import type { PieceSource } from "../api/pieces";
import type { Door, Map as Floorplan, View } from "../wire/types";
import { Chests } from "./Chests";
import { Doorway, spanAcross } from "./Doorway";
import { GmMarks } from "./GmMarks";
import { Lighting } from "./Lighting";
import { PicturePieces } from "./PicturePieces";
import { PartyFog } from "./SightFog";
import { Terrain } from "./Terrain";
import { SecretDoors, Traps } from "./Traps";
import { Zones } from "./Zones";

/** `MapBackground` draws all that lies under the tokens: the terrain, zones, doors and dropped items. */
export function MapBackground({ view, pieces }: { view: View; pieces?: PieceSource }) {
  const { map, doors, ground } = view;
  const explored = view.explored?.own ? view.explored : undefined;
  const terrain = useMemo(
    () => (
      <Terrain map={map} explored={explored}>
        {explored?.pieces && pieces && <PicturePieces pieces={explored.pieces} unit={map.unit} source={pieces} />}
      </Terrain>
    ),
    [map, explored, pieces],
  );
  return (
    <>
      {terrain}
      <PartyFog view={view} />
      <Lighting view={view} />
      <Zones view={view} />
      <Traps view={view} />
      {doors.map((door) => (
        <Doorway
          key={`${door.at} ${door.span}`}
          state={door.locked ? "locked" : door.closed ? "closed" : "open"}
          span={spanOf(door, map)}
        />
      ))}
      <SecretDoors view={view} />
      <Chests view={view} />
      <GmMarks view={view} />
      {ground.map(({ id, name, at: [x, y] = [0, 0] }) => (
        <path key={id} class="dropped" d={`M${x + 0.78} ${y + 0.6}l.18 .18l-.18 .18l-.18 -.18z`}>
          <title>{name}</title>
        </path>
      ))}
    </>
  );
}

function spanOf({ at, span }: Door, { solid, unit }: Floorplan): number[] {
  return span?.map((length) => length / unit) ?? spanAcross(at, solid);
}
