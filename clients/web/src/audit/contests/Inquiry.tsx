import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { Problem } from "../../widgets/Problem";
import type { Contest, Line } from "../../wire/types";
import type { Moment } from "../archive";
import { Glyph } from "../Glyph";
import { Modal } from "../Modal";
import { addressText, LAST_LINE, readAddress } from "../replay/address";
import { Explanation } from "../why/Explanation";
import { useArchive, useDeed, useOwnSeat } from "./seat";
import { VERDICTS } from "./VerdictForm";

/** The line that is open at the live table. The replay page sends one here by its address. */
const opened = signal(linked());

function linked(): Moment | null {
  const { moment } = readAddress();
  return moment && moment.line !== LAST_LINE ? moment : null;
}

export function inquire(moment: Moment): void {
  opened.value = moment;
}

/** Tab stops only at so many of the latest lines. The replay's arrow keys reach the others. */
const TAB_STOPS = 12;
const SELF_EVIDENT: Line["kind"][] = ["chat", "contest", "turn"];

/** Beside one of the story's lines. */
export function WhyButton({ lines, index }: { lines: Line[]; index: number }) {
  const line = lines[index];
  if (!useOwnSeat() || !line || SELF_EVIDENT.includes(line.kind)) return null;
  const ask = () => inquire({ entry: line.entry, line: index - lines.findIndex(({ entry }) => entry === line.entry) });
  return (
    <button
      type="button"
      class="ask-why"
      aria-label="Why?"
      title={`Why: ${line.text}`}
      tabindex={index < lines.length - TAB_STOPS ? -1 : 0}
      onClick={ask}
    >
      <Glyph name="why" />
    </button>
  );
}

/** A tab that is opened from this one shares its seat only if it keeps its opener. */
export function ReplayLink({ moment, label }: { moment?: Moment; label: string }) {
  const href = `/t/${useTable().id}/replay${addressText({ moment })}`;
  if (!useOwnSeat()) return null;
  return (
    <a class="button replay-link" href={href} target="_blank" rel="noopener opener">
      <Glyph name="replay" />
      <span>{label}</span>
    </a>
  );
}

/** Why a line happened, and the way to contest it. */
export function Inquiry() {
  const table = useTable();
  const archive = useArchive();
  const moment = opened.value;
  if (!useOwnSeat() || !moment) return null;
  const contests = table.view.contests.filter(({ entry }) => entry === moment.entry);

  function close() {
    opened.value = null;
    if (linked()) history.replaceState(null, "", location.pathname);
  }

  return (
    <Modal title={`Entry ${moment.entry}`} close={close}>
      <Explanation archive={archive} moment={moment} />
      <ReplayLink moment={moment} label="Replay this moment" />
      {contests.map((contest) => (
        <Plea key={contest.id} contest={contest} />
      ))}
      {table.seat.role !== "spectator" && <ContestForm entry={moment.entry} done={close} />}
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

function ContestForm({ entry, done }: { entry: number; done(): void }) {
  const [note, setNote] = useState("");
  const { send, busy, refusal } = useDeed(done);

  function submit(event: Event) {
    event.preventDefault();
    send({ by: "", step: { do: "contest", entry, note: note.trim() } });
  }

  return (
    <form class="contesting" onSubmit={submit}>
      <label class="blank">
        <span>What is wrong with it? The whole table hears your note.</span>
        <input
          required
          pattern=".*\S.*"
          maxlength={500}
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary" aria-disabled={busy}>
        <Glyph name="flag" />
        Contest
      </button>
      <Problem text={refusal} />
    </form>
  );
}
