import { drawingOf } from "../lib/iconDrawings";

/** `GameIcon` draws the icon of a creature, a weapon, a condition or the like, in the color of the text around it. */
export function GameIcon({ name }: { name: string | undefined }) {
  if (!name) return null;
  return (
    <svg class="game-icon" viewBox="0 0 512 512" aria-hidden="true" data-icon={name}>
      <path d={drawingOf(name)} />
    </svg>
  );
}

/** `IconPath` is the same inside an SVG: `size` units wide, around the point `x`, `y`. */
export function IconPath({ name, x, y, size }: { name: string | undefined; x: number; y: number; size: number }) {
  const place = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 512})`;
  return <path class="emblem" data-icon={name} transform={place} d={drawingOf(name)} />;
}
