import type { LineRef } from "../../api/history";
import { serverPath } from "../../lib/serverPath";
import { useTable } from "../../state/context";
import { addressText } from "../../state/replayAddress";
import { Icon } from "../../ui/Icon";
import { useIsOwnSeat } from "./hooks";

/** `ReplayLink` opens the replay in a new tab. That tab shares this one's seat only if it keeps its opener. */
export function ReplayLink({ moment, label }: { moment?: LineRef; label: string }) {
  const href = serverPath(`t/${useTable().id}/replay${addressText({ moment })}`);
  if (!useIsOwnSeat()) return null;
  return (
    <a class="button replay-link" href={href} target="_blank" rel="noopener opener">
      <Icon name="replay" />
      <span>{label}</span>
    </a>
  );
}
