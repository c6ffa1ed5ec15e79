import { ReplayLink } from "../../features/contests/ReplayLink";
import { WhyDialog } from "../../features/contests/WhyDialog";
import { FailedCheckBanner } from "../../features/receipts/FailedCheckBanner";
import { VerifiedBadge } from "../../features/receipts/VerifiedBadge";
import { isWide } from "../../lib/screen";
import { serverPath, staticPath } from "../../lib/serverPath";
import { muted } from "../../lib/speaker";
import { BlowSoundsSwitch } from "../../state/blowSounds";
import { useTable } from "../../state/context";
import { AlertLimits } from "./AlertLimits";
import { ConnectionBanner } from "./ConnectionBanner";
import { DelayNote } from "./DelayNote";
import { SoundButton } from "./SoundButton";
import { hearsBlowsUnasked } from "./turnAlerts";
import { UndoRedo } from "./UndoRedo";
import { useGmParts } from "./WithGmParts";

/**
 * `TableHeader` shows the title, the round and the seat, and holds the banners and dialogs that concern the whole page.
 */
export function TableHeader() {
  const table = useTable();
  const gm = useGmParts();
  const { title, phase, round, paused } = table.view;
  const stage = { staging: "Setting up", exploring: "Exploring", fighting: `Round ${round}`, ended: "Ended" }[phase];
  return (
    <header class="header">
      {table.isGm && (
        <a href={serverPath()} class="home">
          <img src={staticPath("icon.svg")} alt="Lobby" width="26" height="26" />
        </a>
      )}
      <h1>{title}</h1>
      <span class="round">{paused ? `${stage}, paused` : stage}</span>
      <span class="seat-name">{table.seat.name}</span>
      {table.isGm && <UndoRedo />}
      <DelayNote />
      <VerifiedBadge />
      <ReplayLink label="Replay" />
      {isWide.value && !muted.value && <BlowSoundsSwitch byDefault={hearsBlowsUnasked(table)} />}
      <SoundButton />
      {table.viewing && (
        <p class="viewing">
          You see what {table.seat.name} sees. <a href={location.pathname}>Back to the GM’s screen</a>
        </p>
      )}
      <AlertLimits />
      <ConnectionBanner />
      <FailedCheckBanner />
      {gm && <gm.ContestQueue />}
      <WhyDialog />
    </header>
  );
}
