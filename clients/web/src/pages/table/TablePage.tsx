import { Battlemap } from "../../features/battlemap/Battlemap";
import { LiveLineup } from "../../features/lineup/LiveLineup";
import { isWide } from "../../lib/screen";
import { useControls } from "../../state/context";
import { useKeyboardShortcuts } from "../../state/controls/keyboardShortcuts";
import type { SeatAddress } from "./Connected";
import { Connected } from "./Connected";
import { Dock } from "./Dock";
import { Panes, PaneTabs } from "./Panes";
import { LatestLines, StoryPane } from "./StoryPane";
import { TableHeader } from "./TableHeader";
import { TableRecap, TableSharing, useTableRecap } from "./TableRecap";
import { TurnOrder } from "./TurnOrder";
import { useTurnAlerts } from "./turnAlerts";
import { WaitingGroups } from "./WaitingGroups";
import { useGmParts, WithGmParts } from "./WithGmParts";

/** `TablePage` connects a seat to its table, and lays out the header, the map, the dock and the panes. */
export function TablePage(seat: SeatAddress) {
  return (
    <Connected {...seat}>
      <WithGmParts>
        <Layout />
      </WithGmParts>
    </Connected>
  );
}

function Layout() {
  const controls = useControls();
  const gm = useGmParts();
  useTurnAlerts();
  useKeyboardShortcuts();
  const recap = useTableRecap();
  const narrow = !isWide.value;
  const pane = controls.pane.value;
  return (
    <div class={`table ${narrow ? "narrow" : "wide"}`} data-entry={controls.table.head.value?.n}>
      <TableHeader />
      <div class="roster">
        <TurnOrder />
        <WaitingGroups />
      </div>
      <main class="field" hidden={narrow && pane !== "map"}>
        {controls.table.view.no_map ? <LiveLineup /> : <Battlemap />}
        {narrow && <LatestLines />}
        {narrow && pane === "map" && (recap?.fresh || recap?.open) && <TableRecap state={recap} />}
      </main>
      <Dock />
      <PaneTabs />
      <Panes />
      {gm && <gm.EditMap />}
      {gm && <gm.TokenMenu tools={gm.gmTools} />}
      {(!narrow || pane === "story") && <StoryPane>{recap && <TableRecap state={recap} />}</StoryPane>}
      <TableSharing />
    </div>
  );
}
