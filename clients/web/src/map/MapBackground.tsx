import type { ComponentChildren } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { PieceSource } from "../api/pieces";
import { groundPath } from "../model/explored";
import { tilesPath } from "../model/tiles";
import type { Door, Explored, Map as Floorplan, View } from "../wire/types";
import { Chests } from "./Chests";
import { GmMarks } from "./GmMarks";
import { Lighting } from "./Lighting";
import { PicturePieces } from "./PicturePieces";
import { pictureAddress } from "./pictures";
import { PartyFog } from "./SightFog";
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
        <Doorway key={`${door.at} ${door.span}`} door={door} map={map} />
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

interface TerrainProps {
  map: Floorplan;
  /** For a picture that no table holds yet. */
  address?: string;
  /** Under fog, the only ground to draw. */
  explored?: Explored;
  /** Drawn in the place of the picture. */
  children?: ComponentChildren;
}

/** `Terrain` draws the floor, the picture, the grid and the walls. */
export function Terrain({ map, address, explored, children }: TerrainProps) {
  const clip = useId();
  const { width, height, unit, solid, difficult, walls, windows = [], picture } = map;
  const lines = (segments: number[][]) => segments.map((ends) => `M${ends.map((at) => at / unit).join(" ")}`).join("");
  const [left = 0, top = 0, right = 0, bottom = 0] = picture?.corners.map((at) => at / unit) ?? [];
  const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`);
  const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`);
  const tufts = difficult.map(([x, y]) => `M${x + 0.15} ${y + 0.4}l.12 -.16l.12 .16m.2 .36l.12 -.16l.12 .16`);
  return (
    <g class={picture || explored?.pieces?.length ? "terrain pictured" : "terrain"}>
      {explored && (
        <clipPath id={clip}>
          <path class="explored" d={groundPath(explored, map)} />
        </clipPath>
      )}
      <g clip-path={explored && `url(#${clip})`}>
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
        {children}
        <path class="difficult" d={tilesPath(difficult)} />
        <path class="tufts" d={tufts.join("")} />
        <path class="gridlines" d={[...columns, ...rows].join("")} />
      </g>
      <path class="solid" d={tilesPath(solid)} />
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
