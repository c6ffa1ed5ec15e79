import { exploringHeadline } from "../../../features/actions/exploringStatus";
import { PromptCountdown } from "../../../features/actions/PromptCountdown";
import { FailedCheckBanner } from "../../../features/receipts/FailedCheckBanner";
import { VerifiedBadge } from "../../../features/receipts/VerifiedBadge";
import { tvPart } from "../../../lib/screen";
import { Portrait } from "../../../map/Portrait";
import { useTable } from "../../../state/context";
import type { TableState } from "../../../state/table/tableState";
import type { View } from "../../../wire/types";
import { AlertLimits } from "../AlertLimits";
import { ConnectionBanner } from "../ConnectionBanner";
import { DelayNote } from "../DelayNote";
import { SoundButton } from "../SoundButton";
import { useTurnAlerts } from "../turnAlerts";
import { Caption, LastBlow, LatestEvents, OpenInterrupts } from "./captions";
import type { Played } from "./played";
import { usePlayed } from "./played";
import { TvLineup } from "./TvLineup";
import { TvMap } from "./TvMap";
import { TvOrder } from "./TvOrder";
import { TvRecap } from "./TvRecap";

/** `TvPage` is the table for a room or a stream to watch: all of it, or one part as an overlay. */
export function TvPage() {
  const table = useTable();
  const played = usePlayed();
  const { no_map, title } = table.view;
  const field = no_map ? <TvLineup /> : <TvMap key={title} />;
  return (
    <main class={`tv on-table tv-shows-${tvPart}`} data-entry={table.head.value?.n}>
      {(tvPart === "all" || tvPart === "clear") && (
        <>
          <Heading {...played} />
          <div class="tv-field">{field}</div>
          <div class="tv-caption">
            <Caption {...played} />
          </div>
          <TvRecap />
          <TvOrder view={played.view}>
            <LatestEvents {...played} />
          </TvOrder>
        </>
      )}
      {tvPart === "map" && <div class="tv-field">{field}</div>}
      {tvPart === "order" && <TvOrder view={played.view} />}
      {tvPart === "blow" && <LastBlow {...played} />}
      {tvPart === "interrupts" && <OpenInterrupts {...played} />}
    </main>
  );
}

/** The heading also makes the TV's sounds, so that overlays are silent. */
function Heading({ view }: Played) {
  const table = useTable();
  useTurnAlerts();
  const { phase, round, waiting, turn, title } = view;
  const deadline = table.unlogged.deadline.value;
  return (
    <header class={waiting ? "tv-heading plaque asked" : "tv-heading plaque"}>
      <div role="status">
        <Portrait view={view} id={waiting?.on ?? (phase === "fighting" ? turn : null) ?? ""} />
        <h2>{situation(table, view)}</h2>
      </div>
      {deadline !== null && <PromptCountdown key={deadline} deadline={deadline} />}
      <DelayNote />
      <h1>{title}</h1>
      {phase === "fighting" && <p class="round">Round {round}</p>}
      <VerifiedBadge />
      <div class="tv-alerts">
        <ConnectionBanner />
        <FailedCheckBanner />
      </div>
      <SoundButton />
      <AlertLimits />
    </header>
  );
}

function situation(table: TableState, { phase, paused, waiting, turn }: View): string {
  if (phase === "ended") return "The encounter is over";
  if (paused) return "The game is paused";
  if (waiting) return `Waiting for ${table.nameOf(waiting.on)}`;
  if (phase === "staging") return "The GM is setting up";
  if (phase === "exploring") return exploringHeadline(table, undefined);
  return turn === null ? "Waiting for the GM" : `${table.nameOf(turn)}’s turn`;
}
