import { initials } from "../model/combatants";
import { labelOf } from "../model/lookalikes";
import { IconPath } from "./GameIcon";

/** Each side has a shape of its own, so that nobody needs its color to tell it. */
const OUTLINES: Record<string, string> = {
  "side-party": "M8 50a42 42 0 1 0 84 0a42 42 0 1 0-84 0z",
  "side-0": "M11 13Q30 13 50 6Q70 13 89 13V52Q89 80 50 95Q11 80 11 52z",
  "side-1": "M50 5L90 27V73L50 95L10 73V27z",
  "side-2": "M22 10H78L90 22V78L78 90H22L10 78V22z",
};

const outlineOf = (color: string) => OUTLINES[color] ?? OUTLINES["side-0"];

export interface PawnProps {
  name: string;
  /** From `sideClass`. */
  color: string;
  icon?: string;
  /** The address of a picture, which takes the icon's place. */
  picture?: string;
  /** What tells it from those that look the same. */
  tag?: string;
}

/**
 * `Pawn` draws a combatant inside an SVG, as both the map and the lists show it. It is a hundred units wide, because
 * browsers round very small font sizes.
 */
export function Pawn({ name, color, icon, picture, tag }: PawnProps) {
  const outline = outlineOf(color);
  return (
    <g class="pawn">
      <path class="base" d={outline} transform="translate(0 3)" />
      <path class="body" d={outline} />
      <path class="sheen" d="M19 44Q20 17 50 15Q80 17 81 44Q50 32 19 44z" />
      {picture ? (
        <image
          class="likeness"
          href={picture}
          x="14"
          y="14"
          width="72"
          height="72"
          preserveAspectRatio="xMidYMid slice"
        />
      ) : icon ? (
        <IconPath name={icon} x={50} y={49} size={62} />
      ) : (
        <text class="letters" x="50" y="61">
          {initials(name)}
        </text>
      )}
      {tag && (
        <g class="copy">
          <rect x="-3" y="-3" width={20 + 18 * [...tag].length} height="38" rx="19" />
          <text x={7 + 9 * [...tag].length} y="27">
            {tag}
          </text>
        </g>
      )}
    </g>
  );
}

/** `Ring` goes under a pawn on a map, and shows while that is selected, acting or aimed at. */
export function Ring({ color }: { color: string }) {
  return (
    <g class="ring" transform="translate(-9 -8) scale(1.18)">
      <path d={outlineOf(color)} />
      <path d={outlineOf(color)} />
    </g>
  );
}

/** `Nameplate` names a pawn on a map. It is no larger on a token of a larger `size`. */
export function Nameplate({ name, size }: { name: string; size: number }) {
  const label = labelOf(name);
  const width = 16 + 11.5 * [...label].length;
  return (
    <g class="nameplate" transform={`translate(50 97) scale(${1 / size})`}>
      <rect x={-width / 2} y="-11" width={width} height="22" rx="5" />
      <text y="6.5">{label}</text>
    </g>
  );
}
