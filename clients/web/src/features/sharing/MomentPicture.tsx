import type { PieceSource } from "../../api/pieces";
import { counted } from "../../lib/text";
import { widthOf } from "../../lib/wrapping";
import type { Step, Telling } from "../../model/retelling";
import { Die } from "../../ui/Die";
import type { SharedMoment } from "../../wire/types";
import { MARGIN, paragraph, sans, serif, WIDTH, Words } from "./lettering";
import { MomentScene, SCENE_HEIGHT } from "./MomentScene";

const TEXT_WIDTH = WIDTH - 2 * MARGIN;
const MOST_STEPS = 14;
const MOST_DICE = 10;
/** The width of a die, which is smaller in a handful. */
const [DIE, SMALL_DIE, HANDFUL] = [30, 21, 5];
const INDENT = 16;
const DEEPEST_INDENT = 4;
const LONG_HEADLINE = 90;

interface Props {
  moment: SharedMoment;
  telling: Telling;
  pieces: PieceSource;
}

/** `MomentPicture` draws an exchange as one SVG: its headline, the scene, and then each step in order with its dice. */
export function MomentPicture({ moment, telling, pieces }: Props) {
  const place = paragraph(telling.place, serif(14), TEXT_WIDTH);
  const headline = paragraph(telling.headline, serif(telling.headline.length > LONG_HEADLINE ? 19 : 24), TEXT_WIDTH, 4);
  const sceneTop = 44 + headline.height + 14;
  const deeds = telling.steps.filter(({ line }) => line.kind !== "act" || line.act);
  const steps = fewEnough(deeds);
  let bottom = sceneTop + SCENE_HEIGHT + 10;
  const rows = steps.map((step) => {
    const row = { ...laidOut(step), top: bottom };
    bottom += row.height;
    return row;
  });
  const left = deeds.length - steps.length;
  const footnote = paragraph(
    `As spectators saw it${left ? `, with ${counted(left, "lines")} left out` : ""}`,
    sans(11),
    TEXT_WIDTH,
  );
  const height = bottom + 48;
  return (
    <svg class="moment-picture" viewBox={`0 0 ${WIDTH} ${height}`} width={WIDTH} height={height} aria-hidden="true">
      <rect class="ground" width={WIDTH} height={height} />
      <Words of={place} x={MARGIN} y={20} class="gilded" />
      <Words of={headline} x={MARGIN} y={44} />
      <svg y={sceneTop} width={WIDTH} height={SCENE_HEIGHT} aria-hidden="true">
        <MomentScene moment={moment} pieces={pieces} />
        {telling.caveat && <Caveat text={telling.caveat} />}
      </svg>
      <path class="rail" d={`M0 ${sceneTop}H${WIDTH}M0 ${sceneTop + SCENE_HEIGHT}H${WIDTH}`} />
      {rows.map((row) => (
        <StepRow key={row.step.line.event} {...row} />
      ))}
      <path class="rail thin" d={`M${MARGIN} ${bottom + 12}h${TEXT_WIDTH}`} />
      <Words of={footnote} x={MARGIN} y={bottom + 22} class="muted" />
      <Words of={paragraph("Counterturn", serif(14), WIDTH)} x={WIDTH - MARGIN} y={bottom + 20} class="gilded at-end" />
    </svg>
  );
}

/** A long exchange loses its asides first, then its dice, and then its end. The text keeps them all. */
function fewEnough(steps: Step[]): Step[] {
  const without = (kind: string, all: Step[]) =>
    all.length > MOST_STEPS ? all.filter(({ line }) => line.kind !== kind) : all;
  return without("roll", without("note", steps)).slice(0, MOST_STEPS);
}

function laidOut(step: Step) {
  const { line, text, number, sum = "" } = step;
  const faces = line.roll?.faces.slice(0, MOST_DICE) ?? [];
  const edge = MARGIN + INDENT * Math.min(line.depth ?? 0, DEEPEST_INDENT);
  const die = faces.length > HANDFUL ? SMALL_DIE : DIE;
  const x = edge + 30 + (faces.length > 0 ? faces.length * (die + 2) + 6 : 0);
  const isNews = line.kind === "outcome" || line.kind === "harm";
  const face = number ? serif(16) : isNews ? sans(15, 700) : sans(14);
  const words = paragraph(text, face, WIDTH - MARGIN - x, 3);
  const terms = paragraph(sum, sans(12), WIDTH - MARGIN - x, 2);
  const tall = words.height + terms.height;
  const height = Math.max(tall, faces.length > 0 ? die : 0) + (number ? 14 : 6);
  return { step, faces, die, edge, x, words, terms, height, textTop: (height - tall) / 2 + (number ? 3 : 0) };
}

function StepRow(row: ReturnType<typeof laidOut> & { top: number }) {
  const { step, faces, die, edge, x, words, terms, top, height, textTop } = row;
  const { line, number } = step;
  const middle = textTop + words.leading / 2;
  return (
    <g transform={`translate(0 ${top})`} data-deed={line.amount === 0 ? "miss" : line.deed}>
      {number && (
        <g class={line.of ? "numbered reaction" : "numbered"} style={{ font: sans(13, 700).font }}>
          <circle cx={edge + 11} cy={middle} r="11" />
          <text x={edge + 11} y={middle + 4.5}>
            {number}
          </text>
        </g>
      )}
      {faces.map((face, place) => (
        <g
          key={place}
          class="die"
          transform={`translate(${edge + 30 + place * (die + 2)} ${(height - die) / 2}) scale(${die / 100})`}
        >
          <Die sides={line.roll?.sides[place]} face={face} />
        </g>
      ))}
      <Words of={words} x={x} y={textTop} class={line.kind === "note" ? "muted" : "toned"} />
      <Words of={terms} x={x} y={textTop + words.height} class="muted" />
    </g>
  );
}

function Caveat({ text }: { text: string }) {
  const words = paragraph(text, sans(14, 700), WIDTH);
  return (
    <g class="caveat">
      <rect x={MARGIN} y="10" width={widthOf(text, words.font) + 20} height="27" rx="5" />
      <Words of={words} x={MARGIN + 10} y={14} />
    </g>
  );
}
