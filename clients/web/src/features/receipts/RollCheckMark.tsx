import { isOpenRoll } from "../../model/diceProof";
import { useTable } from "../../state/context";
import { Icon } from "../../ui/Icon";
import type { Line } from "../../wire/types";

/** `RollCheckMark` stands beside a roll in the story, and says whether it passed this browser's check. */
export function RollCheckMark({ line: { entry, roll } }: { line: Line }) {
  const finding = useTable().verifier.resultFor(entry);
  if (!finding || !roll || !isOpenRoll(roll)) return null;
  return (
    <small class={finding === "holds" ? "roll-mark" : "roll-mark failed"} title="Checked by this browser">
      <Icon name={finding === "holds" ? "verified" : "failed"} />
      {finding === "holds" ? <span class="unseen">checked</span> : "fails its check"}
    </small>
  );
}
