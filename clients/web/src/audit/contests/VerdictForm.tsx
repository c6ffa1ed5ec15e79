import { useState } from "preact/hooks";
import type { Draft } from "../../acting/draft";
import { useTable } from "../../table/context";
import { Problem } from "../../widgets/Problem";
import type { Alternatives, Contest, Preview } from "../../wire/types";
import { useAnswer } from "../useAnswer";
import { Changes, Instead } from "./Changes";
import { useArchive, useDeed } from "./seat";

type Verdict = NonNullable<Contest["verdict"]>;

export const VERDICTS: Record<Verdict, { label: string; meaning: string }> = {
  stand: { label: "Let it stand", meaning: "Nothing changes." },
  correct: { label: "Correct", meaning: "Change things as they are now." },
  rewind: { label: "Rewind", meaning: "Go back to before it. New dice." },
  amend: { label: "Amend", meaning: "Go back, change it, and keep the dice." },
};

const TYPING_PAUSE_MS = 200;

interface Props {
  contest: Contest;
  alternatives: Alternatives;
  done(): void;
}

export function VerdictForm({ contest, alternatives, done }: Props) {
  const table = useTable();
  const [verdict, setVerdict] = useState<Verdict>("stand");
  const [changes, setChanges] = useState<Draft[]>([]);
  const [instead, setInstead] = useState<Draft | null>(null);
  const [reason, setReason] = useState("");
  const { send, busy, refusal } = useDeed(done);

  const [amending, changing] = [verdict === "amend", verdict === "amend" || verdict === "correct"];
  const [applied, replacement] = [changing ? changes : [], amending ? instead : null];
  const drafts = [...applied, ...(replacement ? [replacement] : [])];
  const complete = drafts.every(({ missing }) => missing.length === 0) && (!changing || drafts.length > 0);
  const steps = applied.map((change) => change.step);
  const step = { do: "verdict", contest: contest.id, verdict, changes: steps, instead: replacement?.step };

  function submit(event: Event) {
    event.preventDefault();
    if (complete) send({ by: "gm", step, reason });
  }

  return (
    <form class="judging" aria-label="Verdict" onSubmit={submit}>
      <fieldset class="verdicts" aria-label="Verdict">
        {Object.entries(VERDICTS).map(([name, { label, meaning }]) => (
          <label key={name}>
            <input
              type="radio"
              name="verdict"
              checked={name === verdict}
              onChange={() => setVerdict(name as Verdict)}
            />
            <b>{label}</b>
            <small>{meaning}</small>
          </label>
        ))}
      </fieldset>
      {amending && alternatives.options.length > 0 && (
        <Instead alternatives={alternatives} draft={instead} set={setInstead} />
      )}
      {changing && <Changes view={amending ? alternatives.view : table.view} drafts={changes} set={setChanges} />}
      {verdict !== "stand" && (
        <section class="foresight" aria-label="Preview">
          <h3>Preview, for you alone</h3>
          {complete ? <Foresight step={step} /> : <p class="faint">Fill in a change to see what comes of it.</p>}
        </section>
      )}
      <label class="blank">
        <span>Reason, which the whole table hears</span>
        <input required maxlength={500} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </label>
      <Problem text={refusal} />
      <button type="submit" class="primary" aria-disabled={busy || !complete}>
        Give the verdict
      </button>
    </form>
  );
}

function Foresight({ step }: { step: Record<string, unknown> }) {
  const archive = useArchive();
  const topic = `${useTable().head.value?.n} ${JSON.stringify(step)}`;
  const { answer, problem, stale } = useAnswer(topic, () => archive.preview({ step }), TYPING_PAUSE_MS);
  return (
    <div aria-busy={stale} aria-live="polite">
      <Problem text={problem ?? answer?.refused} />
      {answer && <Foreseen preview={answer} />}
    </div>
  );
}

/** Its first line is the verdict itself, which the form already says. */
function Foreseen({ preview: { lines, complete, waiting } }: { preview: Preview }) {
  return (
    <>
      {lines.slice(1).map(({ kind, text }, index) => (
        <p key={`${index} ${text}`} class={`sentence ${kind}`}>
          {text}
        </p>
      ))}
      {!complete && <p class="warning">Then a fresh die is rolled, which nobody can foresee.</p>}
      {waiting && <p class="warning">Then it waits: {waiting}</p>}
    </>
  );
}
