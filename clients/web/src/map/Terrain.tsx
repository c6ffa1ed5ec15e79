import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { groundPath } from "../model/explored";
import { rockPaths } from "../model/rock";
import { tilesPath } from "../model/tiles";
import type { Explored, Map as Floorplan } from "../wire/types";
import { pictureAddress } from "./pictures";
import { Textures } from "./Textures";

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
  const drawn = !picture && !explored?.pieces?.length;
  const [rough, rock, wallLines, windowLines] = [tilesPath(difficult), tilesPath(solid), lines(walls), lines(windows)];
  const texture = (name: string) => `url(#${clip}-${name})`;
  return (
    <g class={drawn ? "terrain" : "terrain pictured"}>
      <Textures id={clip} />
      {explored && (
        <clipPath id={clip}>
          <path class="explored" d={groundPath(explored, map)} />
        </clipPath>
      )}
      <g clip-path={explored && `url(#${clip})`}>
        <rect class="floor" width={width} height={height} />
        {drawn && <rect width={width} height={height} class="texture" fill={texture("flagstones")} />}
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
        <path class="difficult" d={rough} />
        <path d={rough} class="texture" fill={texture("undergrowth")} />
        <path class="gridlines" d={[...columns, ...rows].join("")} />
        {drawn && (
          <g transform="translate(.1 .15)">
            <path class="rock-shadow" d={rock} />
            <path class="wall-shadow" d={wallLines} />
          </g>
        )}
      </g>
      <path class="solid" d={rock} />
      {drawn && <path d={rock} class="texture" fill={texture("masonry")} />}
      {drawn && <RockEdges solid={solid} />}
      <path class="walls" d={wallLines} />
      {drawn && <path class="wall-tops" d={wallLines} />}
      <path class="window-frames" d={windowLines} />
      <path class="windows" d={windowLines} />
    </g>
  );
}

function RockEdges({ solid }: Pick<Floorplan, "solid">) {
  const { faces, joints, outline } = rockPaths(solid);
  return (
    <>
      <path class="rock-faces" d={faces} />
      <path class="rock-joints" d={joints} />
      <path class="rock-outline" d={outline} />
    </>
  );
}
