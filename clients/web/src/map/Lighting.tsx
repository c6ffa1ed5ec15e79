import type { View } from "../wire/types";

/** `Lighting` tints the tiles that are unlit, and marks each light that this seat sees. */
export function Lighting({ view: { lighting } }: { view: View }) {
  if (!lighting) return null;
  const shade = lighting.shade.map(
    ([left, top, right, bottom]) => `M${left} ${top}H${right + 1}V${bottom + 1}H${left}z`,
  );
  return (
    <g class="lighting">
      <path class="shade" d={shade.join("")} />
      {lighting.lights.map(({ at: [x, y], radius }, index) => (
        <g key={`${index} ${x} ${y}`} class="light" transform={`translate(${x + 0.5} ${y + 0.5})`}>
          <title>{`A light of ${radius} ft`}</title>
          <circle r="0.62" />
          <path d="M0 -.26c.04 .14 .17 .2 .17 .32a.17 .17 0 0 1 -.34 0c0 -.1 .12 -.16 .17 -.32z" />
        </g>
      ))}
    </g>
  );
}
