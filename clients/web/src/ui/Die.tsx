/** The outline of a die by its sides, on a square of 100. */
const DIE_SHAPES: Record<number, string> = {
  4: "M50 2 100 90H0z",
  6: "M10 10h80v80H10z",
  8: "M50 0 98 50 50 100 2 50z",
  10: "M50 0 98 44 88 76 50 100 12 76 2 44z",
  12: "M50 2 98 38 80 95H20L2 38z",
};
const OTHER_DIE = "M50 1 94 25v50L50 99 6 75V25z";

/** `Die` draws a die with its face up inside an SVG, a hundred units wide. */
export function Die({ sides = 0, face }: { sides?: number; face: number }) {
  return (
    <>
      <path d={DIE_SHAPES[sides] ?? OTHER_DIE} />
      <text x="50" y={sides === 4 ? 80 : 69}>
        {face}
      </text>
    </>
  );
}
