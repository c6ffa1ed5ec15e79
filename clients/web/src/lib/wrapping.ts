/** Measures and wraps text, which an SVG does not do by itself. A `font` is as in CSS. */

let ruler: CanvasRenderingContext2D | null = null;

export function widthOf(text: string, font: string): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return 0;
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** The text in at `most` so many rows, the last cut short if need be. A word that is too wide by itself is broken. */
export function wrapped(text: string, font: string, width: number, most: number): string[] {
  const rows = [""];
  const pieces = text.split(/\s+/).flatMap((word) => (widthOf(word, font) > width ? [...`${word} `] : `${word} `));
  for (const piece of pieces) {
    const row = rows.pop() ?? "";
    if (widthOf((row + piece).trimEnd(), font) <= width) rows.push(row + piece);
    else if (rows.length + 1 < most) rows.push(row.trimEnd(), piece);
    else return [...rows, `${[...row.trimEnd()].slice(0, -1).join("")}…`];
  }
  return rows.map((row) => row.trimEnd());
}
