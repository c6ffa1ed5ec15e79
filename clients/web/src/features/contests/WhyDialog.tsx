import type { Signal } from "@preact/signals";
import { useSignal } from "@preact/signals";
import type { LineRef } from "../../api/history";
import { useTable } from "../../state/context";
import { ShareButton } from "../../state/sharing";
import { closeWhyDialog, whyDialogLine } from "../../state/whyDialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import { Modal } from "../../ui/Modal";
import { Explanation } from "../why/Explanation";
import { ContestNote } from "./ContestNote";
import { useDialogCommand, useIsOwnSeat, useServerHistory } from "./hooks";
import { ReplayLink } from "./ReplayLink";

/** `WhyDialog` explains a line of the story at the live table, and lets a seat contest it. */
export function WhyDialog() {
  const moment = whyDialogLine.value;
  return useIsOwnSeat() && moment ? <OpenWhyDialog moment={moment} /> : null;
}

function OpenWhyDialog({ moment }: { moment: LineRef }) {
  const table = useTable();
  const source = useServerHistory();
  // It is kept here, since the form goes whenever the explanation cannot be fetched.
  const note = useSignal("");
  const { entry } = moment;
  const contests = table.view.contests.filter((contest) => contest.entry === entry);
  return (
    <Modal title={`Entry ${entry}`} close={closeWhyDialog}>
      <Explanation source={source} moment={moment} version={table.head.value?.n}>
        {({ event, contestable }) => (
          <>
            <ReplayLink moment={{ entry, event }} label="Replay this moment" />
            <ShareButton line={{ entry, event }} inWords />
            {contests.map((contest) => (
              <ContestNote key={contest.id} contest={contest} />
            ))}
            {contestable && table.seat.role !== "spectator" && <ContestForm entry={entry} event={event} note={note} />}
          </>
        )}
      </Explanation>
    </Modal>
  );
}

function ContestForm({ entry, event, note }: { entry: number; event: string; note: Signal<string> }) {
  const { send, busy, refusal } = useDialogCommand(closeWhyDialog);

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
      <ErrorMessage text={refusal} />
    </form>
  );
}
