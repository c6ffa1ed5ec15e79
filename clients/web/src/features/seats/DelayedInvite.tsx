import { useState } from "preact/hooks";
import { duration } from "../../lib/text";
import { Checkbox } from "../../ui/Checkbox";
import { NumberInput } from "../../ui/NumberInput";
import { SendButton } from "../../ui/SendButton";
import type { Invite, SeatView } from "../../wire/types";

const USUAL_DELAY = 120;
const LONGEST_DELAY = 3600;

/** `DelayedInvite` makes the link for a stream, which the server holds back. */
export function DelayedInvite({ invite }: { invite(request: Omit<Invite, "type" | "id">): Promise<void> }) {
  const [delay, setDelay] = useState(USUAL_DELAY);
  const [seesAll, setSeesAll] = useState(false);
  return (
    <details class="delayed-invite">
      <summary>A stream, with a delay</summary>
      <NumberInput label="Delay in seconds" value={delay} least={1} most={LONGEST_DELAY} set={setDelay} />
      <Checkbox checked={seesAll} set={setSeesAll}>
        Show hidden foes and the whole map
      </Checkbox>
      <DelayWarning delay={delay} sees_all={seesAll} />
      <SendButton send={() => invite({ role: "spectator", delay, sees_all: seesAll })}>Invite a stream</SendButton>
    </details>
  );
}

/** `DelayWarning` says what a delayed link shows, and what its delay cannot hide. */
export function DelayWarning({ delay, sees_all }: Pick<SeatView, "delay" | "sees_all">) {
  if (!delay) return null;
  if (!sees_all) return <p class="faint">It shows what the party saw {duration(delay)} before, and has no replay.</p>;
  return (
    <p class="warning">
      A delay cannot hide what lasts. A player who watches will learn the map, its traps and secret doors, and any foe
      that waits for longer than {duration(delay)}. Your notes and the foes’ sheets are never shown.
    </p>
  );
}
