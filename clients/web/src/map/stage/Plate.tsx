import { humanize } from "../../lib/text";
import { isOutcome } from "../../model/stage/scene";
import type { Line, Roll } from "../../wire/types";

const MOST_DICE = 6;
const MOST_TAGS = 4;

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
  if (deed === "trap") return label ?? "Trap";
  if (deed === "gain") return label;
  if (deed === "lose") return label && `${label} ends`;
  return deed ? WORDS[deed] : undefined;
}

const tagsIn = (lines: Line[]) => lines.filter((line) => !line.act && wordsFor(line));

/** The one line that says most of what happened to somebody, if any does. */
export function gistOf(lines: Line[]): Line | undefined {
  const tags = tagsIn(lines);
  const latest = (deeds: Line["deed"][]) => tags.findLast(({ deed }) => deeds.includes(deed));
  return latest(["fall", "rise"]) ?? latest(["harm", "heal"]) ?? tags.findLast(isOutcome) ?? tags.at(-1);
}

/** `Plate` tells of one combatant's part in an exchange: what it used, its dice, and what came of it. */
export function Plate({ name, lines }: { name: string; lines: Line[] }) {
  const action = lines.findLast(({ act }) => act);
  const rolls = lines.filter(({ roll }) => roll?.faces.length).slice(-2);
  const tags = tagsIn(lines).slice(-MOST_TAGS);
  const doing = action?.label ?? (action?.text.startsWith(name) ? action.text.slice(name.length, -1) : "");
  return (
    <>
      <p class="doer">
        <b>{name}</b> {doing}
      </p>
      {rolls.length > 0 && (
        <p class="throws">{rolls.map(({ roll, event }) => roll && <Dice key={event} roll={roll} />)}</p>
      )}
      {tags.length > 0 && (
        <p class="results">
          {tags.map((line) => (
            <Result key={line.event} line={line} part={line.part} />
          ))}
        </p>
      )}
    </>
  );
}

export function Result({ line, part }: { line: Line; part?: string }) {
  return (
    <b class="result" data-deed={line.amount === 0 ? "miss" : line.deed}>
      {wordsFor(line)}
      {part && <small> {part}</small>}
    </b>
  );
}

/** Only faces are shown, since every seat knows those of both sides. */
function Dice({ roll: { purpose, faces, sides } }: { roll: Roll }) {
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
      <small>{humanize(purpose)}</small>
    </span>
  );
}
