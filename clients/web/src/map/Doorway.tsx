import type { Tile } from "../model/tiles";

interface Props {
  state: "open" | "closed" | "locked";
  /** Its two ends, in tiles. */
  span: number[];
}

/** Where a door that fills its tile hangs: in line with the rock beside it. */
export function spanAcross([x, y]: Tile, solid: Tile[] = []): number[] {
  const inUprightWall = solid.some((tile) => tile[0] === x && Math.abs(tile[1] - y) === 1);
  return inUprightWall ? [x + 0.5, y, x + 0.5, y + 1] : [x, y + 0.5, x + 1, y + 0.5];
}

/** `Doorway` draws a door between its posts: shut, with a lock if it is locked, or swung open on its hinge. */
export function Doorway({ state, span: [x1 = 0, y1 = 0, x2 = 0, y2 = 0] }: Props) {
  const [length, degrees] = [Math.hypot(x2 - x1, y2 - y1), (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
  const posts = `M-.05-.2h.16v.4h-.16zM${length - 0.11}-.2h.16v.4h-.16z`;
  return (
    <g class={state === "open" ? "door open" : "door closed"} transform={`translate(${x1} ${y1}) rotate(${degrees})`}>
      <title>{{ open: "Open door", closed: "Closed door", locked: "Locked door" }[state]}</title>
      {state === "open" ? (
        <>
          <path class="threshold" d={`M.1 0H${length - 0.1}`} />
          <rect
            class="leaf-of-door"
            y="-.07"
            width={Math.min(length * 0.7, 0.9)}
            height=".14"
            transform="translate(.1 0) rotate(-62)"
          />
        </>
      ) : (
        <>
          <rect class="leaf-of-door" y="-.15" width={length} height=".3" />
          <path class="planks" d={`M0-.05H${length}M0 .05H${length}`} />
          <path class="bands" d={`M${length * 0.27}-.15v.3M${length * 0.73}-.15v.3`} />
        </>
      )}
      <path class="posts" d={posts} />
      {state === "locked" && (
        <g class="lock" transform={`translate(${length / 2} 0) rotate(${-degrees})`}>
          <circle r=".16" />
          <path d="M-.04 .09l.02-.09a.048 .048 0 1 1 .04 0l.02 .09z" />
        </g>
      )}
    </g>
  );
}
