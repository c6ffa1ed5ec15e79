import { humanize, inSentence } from "../../lib/text";
import { plainText } from "../../model/plainWords";
import { gistOf, partsOf, wordsFor } from "../../model/stage/results";
import { Die } from "../../ui/Die";
import type { Line, Roll } from "../../wire/types";

const MOST_DICE = 8;
const MOST_PARTS = 5;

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
            <Die sides={sides[index]} face={face} />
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
