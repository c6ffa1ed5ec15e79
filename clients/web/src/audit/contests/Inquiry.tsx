import { type Signal, signal, useSignal } from "@preact/signals";
import { useTable } from "../../table/context";
import { Icon } from "../../widgets/Icon";
import { Problem } from "../../widgets/Problem";
import type { Contest, Line } from "../../wire/types";
import type { LineName } from "../archive";
import { Modal } from "../Modal";
import { addressText, readAddress } from "../replay/address";
import { Explanation } from "../why/Explanation";
import { useArchive, useDeed, useOwnSeat } from "./seat";
import { VERDICTS } from "./VerdictForm";

/** The line that is open at the live table. The replay page sends one here by its address. */
const opened = signal(takeFromAddress());

/** The address then no longer names the line, so that it does not open again at each reload. */
function takeFromAddress(): LineName | null {
  const { moment } = readAddress();
  if (!moment || (moment.event ?? moment.line) === undefined) return null;
  history.replaceState(history.state, "", location.pathname + location.hash);
  return moment;
}

export function inquire(moment: LineName): void {
  opened.value = moment;
}

/** Tab stops only at so many of the latest lines. The replay's arrow keys reach the others. */
const TAB_STOPS = 12;
const SELF_EVIDENT: Line["kind"][] = ["chat", "contest", "turn"];

/** Beside one of the story's lines. */
export function WhyButton({ line, fromEnd }: { line: Line; fromEnd: number }) {
  if (!useOwnSeat() || SELF_EVIDENT.includes(line.kind)) return null;
  return (
    <button
      type="button"
      class="ask-why"
      aria-label="Why?"
      title={`Why: ${line.text}`}
      tabindex={fromEnd > TAB_STOPS ? -1 : 0}
      onClick={() => inquire({ entry: line.entry, event: line.event })}
    >
      <Icon name="why" />
    </button>
  );
}

/** A tab that is opened from this one shares its seat only if it keeps its opener. */
export function ReplayLink({ moment, label }: { moment?: LineName; label: string }) {
  const href = `/t/${useTable().id}/replay${addressText({ moment })}`;
  if (!useOwnSeat()) return null;
  return (
    <a class="button replay-link" href={href} target="_blank" rel="noopener opener">
      <Icon name="replay" />
      <span>{label}</span>
    </a>
  );
}

/** Why a line happened, and the way to contest it. */
export function Inquiry() {
  const moment = opened.value;
  return useOwnSeat() && moment ? <OpenLine moment={moment} /> : null;
}

function close(): void {
  opened.value = null;
}

function OpenLine({ moment }: { moment: LineName }) {
  const table = useTable();
  const archive = useArchive();
  // It is kept here, since the form goes whenever the explanation cannot be fetched.
  const note = useSignal("");
  const { entry } = moment;
  const contests = table.view.contests.filter((contest) => contest.entry === entry);
  return (
    <Modal title={`Entry ${entry}`} close={close}>
      <Explanation archive={archive} moment={moment} edition={table.head.value?.n}>
        {({ event, contestable }) => (
          <>
            <ReplayLink moment={{ entry, event }} label="Replay this moment" />
            {contests.map((contest) => (
              <Plea key={contest.id} contest={contest} />
            ))}
            {contestable && table.seat.role !== "spectator" && <ContestForm entry={entry} event={event} note={note} />}
          </>
        )}
      </Explanation>
    </Modal>
  );
}

export function Plea({ contest: { by, note, verdict, reason } }: { contest: Contest }) {
  return (
    <blockquote class="plea">
      <p>
        <b>{by}:</b> {note}
      </p>
      <small>
        {verdict ? `The GM’s verdict: ${VERDICTS[verdict].label.toLowerCase()}. ${reason}` : "Not yet ruled on."}
      </small>
    </blockquote>
  );
}

function ContestForm({ entry, event, note }: { entry: number; event: string; note: Signal<string> }) {
  const { send, busy, refusal } = useDeed(close);

  function submit(submission: Event) {
    submission.preventDefault();
    send({ by: "", step: { do: "contest", entry, event, note: note.value.trim() } });
  }

  return (
    <form class="contesting" onSubmit={submit}>
      <label class="blank">
        <span>What is wrong with it? The whole table hears your note.</span>
        <input
          required
          pattern=".*\S.*"
          maxlength={500}
          value={note.value}
          onInput={({ currentTarget }) => {
            note.value = currentTarget.value;
          }}
        />
      </label>
      <button type="submit" class="primary" aria-disabled={busy}>
        <Icon name="flag" />
        Contest
      </button>
      <Problem text={refusal} />
    </form>
  );
}
