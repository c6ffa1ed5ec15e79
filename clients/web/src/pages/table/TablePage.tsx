import { Battlemap } from "../../features/battlemap/Battlemap";
import { LiveLineup } from "../../features/lineup/LiveLineup";
import { TokenMenu } from "../../features/rulings/TokenMenu";
import { isWide } from "../../lib/screen";
import { useControls } from "../../state/context";
import { useKeyboardShortcuts } from "../../state/controls/keyboardShortcuts";
import type { SeatAddress } from "./Connected";
import { Connected } from "./Connected";
import { Dock } from "./Dock";
import { EditMap } from "./EditMap";
import { Panes, PaneTabs } from "./Panes";
import { gmTools } from "./RulingsPane";
import { LatestLines, StoryPane } from "./StoryPane";
import { TableHeader } from "./TableHeader";
import { TurnOrder } from "./TurnOrder";
import { useTurnAlerts } from "./turnAlerts";
import { WaitingGroups } from "./WaitingGroups";

/** `TablePage` connects a seat to its table, and lays out the header, the map, the dock and the panes. */
export function TablePage(seat: SeatAddress) {
  return (
    <Connected {...seat}>
      <Layout />
    </Connected>
  );
}

function Layout() {
  const controls = useControls();
  useTurnAlerts();
  useKeyboardShortcuts();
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
      </main>
      <Dock />
      <PaneTabs />
      <Panes />
      <EditMap />
      {controls.table.isGm && <TokenMenu tools={gmTools} />}
      {(!narrow || pane === "story") && <StoryPane />}
    </div>
  );
}
