import type { Swing } from "../../model/stage/scene";
import type { Box } from "./placing";
import { middleOf } from "./placing";

/** How far along its way a blow hangs until it lands. */
const MID_AIR = 0.62;
/** These shapes are 100 wide, about the origin. */
const HEAD = "M0 0-62-36-46 0-62 36z";
const BURST = "M0-50 10-20 35-35 22-8 50 0 22 10 36 36 9 22 0 50-10 22-35 36-22 9-50 0-21-9-36-36-9-21z";
const GUARD = "M14-48Q-26 0 14 48Q-2 0 14-48z";

interface Props {
  swing: Swing;
  target: string;
  from?: Box;
  to: Box;
  em: number;
}

/**
 * `Arrow` draws a blow from its striker to one target. It keeps to its own left, so that the answering blow passes
 * beside it, and neither hides a face.
 */
export function Arrow({ swing: { line, outcomes, landed }, target, from, to, em }: Props) {
  const girth = Math.min(to.width, to.height, 3.4 * em);
  const size = Math.max(em * 0.9, girth * 0.4);
  const [x, y] = middleOf(from ?? to);
  const [across, down] = [middleOf(to)[0] - x, middleOf(to)[1] - y];
  const distance = Math.hypot(across, down);
  const [near, far] = [edgeOf(from ?? to, across, down), distance - edgeOf(to, across, down)];
  const lack = Math.max(0, size * 2.8 - (far - near));
  const aside = size * 0.45 + Math.min(1, lack / size / 2.8) * girth * 0.33;
  const [start, length] = [near - lack / 2, far - near + lack];
  const outcome = outcomes[target]?.deed;
  const reach = (landed ? 1 : MID_AIR) * length;
  const scale = size / 62;
  return (
    <g
      class="arrow"
      data-deed={outcome ?? (landed ? line.deed : "pending")}
      transform={`translate(${x} ${y}) rotate(${degrees(down, across)})`}
    >
      {from && distance > girth / 2 && (
        <g transform={`translate(${start} ${-aside})`}>
          {!landed && <path class="aim" d={`M0 0H${length}`} stroke-width={size / 7} />}
          <path
            class="shaft"
            d={`M0 0 100 ${-size / 5}V${size / 5}z`}
            style={{ transform: `scaleX(${Math.max(0, reach - size * 0.7) / 100})` }}
          />
          <g class="head" style={{ transform: `translateX(${reach}px)` }}>
            <path d={HEAD} transform={`scale(${scale})`} />
          </g>
        </g>
      )}
      <g transform={`translate(${from ? start + length : 0} ${-aside}) scale(${scale})`}>
        {(outcome === "hit" || outcome === "heavy") && <path class="impact" d={BURST} />}
        {outcome === "block" && <path class="impact" d={GUARD} />}
      </g>
    </g>
  );
}

/** `Link` points from whoever reacts to whomever that interrupts, if there is room between them. It arches, to clear the blows. */
export function Link({ from, to, em }: { from: Box; to: Box; em: number }) {
  const [x, y] = middleOf(from);
  const [across, down] = [middleOf(to)[0] - x, middleOf(to)[1] - y];
  const [near, far] = [edgeOf(from, across, down), Math.hypot(across, down) - edgeOf(to, across, down)];
  if (far - near < em) return null;
  const rise = Math.min((far - near) / 3, 4 * em) * (across < 0 ? -1 : 1);
  const arch = `M${near} 0Q${(near + far) / 2} ${rise} ${far} 0`;
  return (
    <g class="link" transform={`translate(${x} ${y}) rotate(${degrees(down, across)})`}>
      <path class="rim" d={arch} />
      <path class="way" d={arch} />
      <path
        class="tip"
        d={HEAD}
        transform={`translate(${far}) rotate(${degrees(-rise, (far - near) / 2)}) scale(${em / 62})`}
      />
    </g>
  );
}

const degrees = (down: number, across: number) => (Math.atan2(down, across) * 180) / Math.PI;

/** How far a box reaches from its middle in one direction. */
function edgeOf({ width, height }: Box, across: number, down: number): number {
  const distance = Math.hypot(across, down);
  if (width === height || distance === 0) return width / 2;
  return Math.min(width / Math.abs(across), height / Math.abs(down)) * (distance / 2);
}
