/** The type of a moment's picture. Its fonts are given here and not in CSS, because they have to be measured. */
import { wrapped } from "../../lib/wrapping";

export const WIDTH = 540;
export const MARGIN = 24;

const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, "Book Antiqua", Georgia, "Noto Serif", serif';
const SANS = "system-ui, sans-serif";

export interface Face {
  font: string;
  /** The height of a row. */
  leading: number;
}

export const serif = (size: number): Face => ({ font: `700 ${size}px ${SERIF}`, leading: Math.round(size * 1.25) });
export const sans = (size: number, weight = 400): Face => ({
  font: `${weight} ${size}px ${SANS}`,
  leading: Math.round(size * 1.35),
});

export interface Paragraph extends Face {
  rows: string[];
  height: number;
}

export function paragraph(text: string, face: Face, width: number, most = 1): Paragraph {
  const rows = text ? wrapped(text, face.font, width, most) : [];
  return { ...face, rows, height: rows.length * face.leading };
}

/** `Words` draws a paragraph from its top at `y`. */
export function Words({ of, x, y, class: look }: { of: Paragraph; x: number; y: number; class?: string }) {
  return (
    <g class={look} style={{ font: of.font }}>
      {of.rows.map((row, place) => (
        <text key={place} x={x} y={y + (place + 0.76) * of.leading}>
          {row}
        </text>
      ))}
    </g>
  );
}
