import { humanize, inSentence } from "../../lib/text";
import { plainText } from "../../model/plainWords";
import { isOutcome } from "../../model/stage/scene";
import type { Line, Roll } from "../../wire/types";

const MOST_DICE = 8;
const MOST_PARTS = 5;

/** The outline of a die by its sides, on a square of 100. */
const DIE_SHAPES: Record<number, string> = {
  4: "M50 2 100 90H0z",
  6: "M10 10h80v80H10z",
  8: "M50 0 98 50 50 100 2 50z",
  10: "M50 0 98 44 88 76 50 100 12 76 2 44z",
  12: "M50 2 98 38 80 95H20L2 38z",
};
const OTHER_DIE = "M50 1 94 25v50L50 99 6 75V25z";

const WORDS: Partial<Record<NonNullable<Line["deed"]>, string>> = {
  success: "Succeeds",
  failure: "Fails",
  fizzle: "Stopped",
  fall: "Falls",
  rise: "Back up",
};

/** What a line did, in a word or a number. */
function wordsFor(line: Line): string | undefined {
  const { deed, amount, label } = line;
  if (isOutcome(line)) return humanize(label ?? deed ?? "");
  if (deed === "harm") return amount === 0 ? "No damage" : amount ? `−${amount}` : "Wounded";
  if (deed === "heal") return amount ? `+${amount}` : "Healed";
  if (deed === "trap") return humanize(label ?? "trap");
  if (deed === "gain") return label && humanize(label);
  if (deed === "lose") return label && `${humanize(label)} ends`;
  return deed ? WORDS[deed] : undefined;
}

const isResult = (line: Line) => !line.act && !!wordsFor(line);
const isThrow = ({ roll }: Line) => !!roll?.faces.length;

const isCondition = ({ deed }: Line) => deed === "gain" || deed === "lose";

/**
 * The dice and results among somebody's lines. A wound takes the place of its hit. Of conditions only the first is told,
 * and none of the fallen.
 */
function partsOf(lines: Line[]): Line[] {
  const condition = lines.some(({ deed }) => deed === "fall") ? undefined : lines.find(isCondition);
  const parts: Line[] = [];
  for (const line of lines) {
    const last = parts.at(-1);
    if (last && isSameWound(last, line)) parts.splice(-1, 1, { ...line, amount: sumOf(last, line) });
    else if (last?.deed === "hit" && line.deed === "harm") parts.splice(-1, 1, line);
    else if (isThrow(line) || (isResult(line) && (!isCondition(line) || line === condition))) parts.push(line);
  }
  return parts;
}

/** Several kinds of damage from one blow are one number. */
const isSameWound = (one: Line, other: Line) => one.deed === "harm" && other.deed === "harm" && one.part === other.part;
const sumOf = ({ amount: one }: Line, { amount: other }: Line) =>
  typeof one === "number" && typeof other === "number" ? one + other : undefined;

/** The one result that says most of what happened to somebody. */
function gistOf(parts: Line[]): Line[] {
  const latest = (deeds: Line["deed"][]) => parts.findLast(({ deed }) => deeds.includes(deed));
  const gist = latest(["fall", "rise"]) ?? latest(["harm", "heal"]) ?? parts.findLast(isOutcome);
  return gist ? [gist] : parts.filter(isResult).slice(-1);
}

/** `Brief` lies on a token or a card. It shows the `latest` few dice and results, or with 0 the gist of them. */
export function Brief({ id, lines, latest }: { id: string; lines: Line[]; latest: number }) {
  const parts = latest > 0 ? partsOf(lines).slice(-latest) : gistOf(partsOf(lines));
  if (parts.length === 0) return null;
  return (
    <div class="stage-label in-brief" data-on={id}>
      <Parts lines={parts} />
    </div>
  );
}

interface Props {
  id: string;
  name: string;
  side: string;
  lines: Line[];
  /** Whether its dice are shown with their totals. */
  totals: boolean;
}

/** `Plate` tells of one combatant's part in an exchange: what it used, and in their order its dice and what came of it. */
export function Plate({ id, name, side, lines, totals }: Props) {
  const action = lines.findLast(({ act }) => act);
  const told = action?.deed === "act" && action.text.startsWith(name) ? plainText(action).slice(name.length, -1) : "";
  const used = (lines.find(({ act }) => act && act === lines.at(-1)?.of) ?? action)?.label;
  const parts = partsOf(lines).slice(-MOST_PARTS);
  if (!told && !used && parts.length === 0) return null;
  return (
    <div class={`stage-label plate ${side}`} data-beside={id}>
      <p class="doer">
        <b>{name}</b> {told || (used && `· ${used}`)}
      </p>
      {parts.length > 0 && <Parts lines={parts} totals={totals} />}
    </div>
  );
}

function Parts({ lines, totals = false }: { lines: Line[]; totals?: boolean }) {
  return (
    <p class="throws-and-results">
      {lines.map((line) =>
        line.roll ? (
          <Dice key={line.event} roll={line.roll} text={line.text} totals={totals} />
        ) : (
          <b key={line.event} class="result" data-deed={line.amount === 0 ? "miss" : line.deed}>
            {wordsFor(line)}
            {line.part && <small> {inSentence(line.part)}</small>}
          </b>
        ),
      )}
    </p>
  );
}

/** `Dice` shows the faces of a roll, what it was for, and with `totals` what it came to. */
function Dice({ roll: { purpose, faces, sides, total }, text, totals }: { roll: Roll; text: string; totals: boolean }) {
  // A game has its own word for a check, such as "save", with which the sentence ends.
  const word = (purpose === "check" && / for [^:]* (\w+)[.:]/.exec(text)?.[1]) || purpose;
  return (
    <span class="throw">
      <span>
        {faces.slice(0, MOST_DICE).map((face, index) => (
          <svg key={index} viewBox="0 0 100 100" aria-hidden="true">
            <path d={DIE_SHAPES[sides[index] ?? 0] ?? OTHER_DIE} />
            <text x="50" y={sides[index] === 4 ? 80 : 69}>
              {face}
            </text>
          </svg>
        ))}
        {faces.length > MOST_DICE && "…"}
      </span>
      <small>
        {humanize(word)} {totals && <b>{total}</b>}
      </small>
    </span>
  );
}
