import { useState } from "preact/hooks";
import { useRequest } from "../../lib/useRequest";
import type { CommandDraft } from "../../model/commandDraft";
import { useTable } from "../../state/context";
import { ErrorMessage } from "../../ui/ErrorMessage";
import type { Alternatives, Contest, Preview, View } from "../../wire/types";
import { useDialogCommand, useServerHistory } from "./hooks";
import { ReplacementStep, VerdictChanges } from "./VerdictChanges";
import type { Verdict } from "./verdicts";
import { VERDICTS } from "./verdicts";

const GOING_BACK: string[] = ["rewind", "amend"] satisfies Verdict[];
const TYPING_PAUSE_MS = 200;

interface Props {
  contest: Contest;
  alternatives: Alternatives;
  done(): void;
}

/** `VerdictForm` lets the GM rule on a contest, with a preview of what would follow. */
export function VerdictForm({ contest, alternatives, done }: Props) {
  const table = useTable();
  const source = useServerHistory();
  const [verdict, setVerdict] = useState<Verdict>("stand");
  // A correction and an amendment start from different moments, so each has changes of its own.
  const [drafted, setDrafted] = useState<Partial<Record<Verdict, CommandDraft[]>>>({});
  const [instead, setInstead] = useState<CommandDraft | null>(null);
  const [reason, setReason] = useState("");
  const { send, busy, refusal } = useDialogCommand(done);

  const [amending, changing] = [verdict === "amend", verdict === "amend" || verdict === "correct"];
  const [changes, replacement] = [drafted[verdict] ?? [], amending ? instead : null];
  const drafts = [...changes, ...(replacement ? [replacement] : [])];
  const complete = drafts.every(({ missing }) => missing.length === 0) && (!changing || drafts.length > 0);
  const steps = changes.map((change) => change.step);
  const step = { do: "verdict", contest: contest.id, verdict, changes: steps, instead: replacement?.step };

  const head = table.head.value?.n;
  const previewed = complete && verdict !== "stand";
  const fetchPreview = async () => (previewed ? source.preview({ step }) : undefined);
  const { response, problem, stale } = useRequest(`${head} ${JSON.stringify(step)}`, fetchPreview, TYPING_PAUSE_MS);
  // The GM is told how much a verdict undoes before it can be given.
  const ready = complete && !(stale && GOING_BACK.includes(verdict));
  const noWayBack = whyNoWayBack(table.view, contest);

  function submit(event: Event) {
    event.preventDefault();
    if (ready) send({ by: "gm", step, reason });
  }

  return (
    <form class="judging" aria-label="Verdict" onSubmit={submit}>
      {noWayBack && <p class="warning">{noWayBack}</p>}
      <fieldset class="verdicts" aria-label="Verdict">
        {Object.entries(VERDICTS).map(([name, { label, meaning }]) => (
          <label key={name}>
            <input
              type="radio"
              name="verdict"
              checked={name === verdict}
              disabled={!!noWayBack && GOING_BACK.includes(name)}
              onChange={() => setVerdict(name as Verdict)}
            />
            <b>{label}</b>
            <small>{meaning}</small>
          </label>
        ))}
      </fieldset>
      {amending && alternatives.options.length > 0 && (
        <ReplacementStep alternatives={alternatives} draft={instead} set={setInstead} />
      )}
      {changing && (
        <VerdictChanges
          key={verdict}
          {...(amending ? { view: alternatives.view, entry: contest.entry } : { view: table.view, head })}
          drafts={changes}
          set={(filled) => setDrafted({ ...drafted, [verdict]: filled })}
        />
      )}
      {verdict !== "stand" && (
        <section class="foresight" aria-label="Preview">
          <h3>Preview, for you alone</h3>
          {complete ? (
            <div aria-busy={stale} aria-live="polite">
              <ErrorMessage text={problem ?? response?.refused} />
              {response && <VerdictPreview preview={response} />}
            </div>
          ) : (
            <p class="faint">Fill in a change to see what comes of it.</p>
          )}
        </section>
      )}
      {previewed && response?.warning && (
        <p class="loss" role="status">
          {response.warning}
        </p>
      )}
      <label class="blank">
        <span>Reason, which the whole table hears</span>
        <input required maxlength={500} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </label>
      <ErrorMessage text={refusal} />
      <button type="submit" class="primary" aria-busy={busy} aria-disabled={busy || !ready}>
        Give the verdict
      </button>
    </form>
  );
}

function whyNoWayBack({ disclosed, undone = [] }: View, { entry }: Contest): string | null {
  if (disclosed) return "The log has been opened, so nothing can be rewound or amended.";
  const isUndone = undone.some(([restored, rewind]) => restored < entry && entry < rewind);
  return isUndone ? "That entry has been undone since, so there is nothing to rewind or amend." : null;
}

/** Lists what would follow from a verdict. The first line is left out, since it is the verdict itself. */
function VerdictPreview({ preview: { lines, complete, waiting } }: { preview: Preview }) {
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
