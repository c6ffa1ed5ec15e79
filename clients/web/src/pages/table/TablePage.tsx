import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Battlemap } from "../../features/battlemap/Battlemap";
import { LiveLineup } from "../../features/lineup/LiveLineup";
import { TokenMenu } from "../../features/rulings/TokenMenu";
import { OwnSeatList } from "../../features/signIn/OwnSeatList";
import { isTv, isWide, tvBackground, viewedSeat } from "../../lib/screen";
import { serverPath } from "../../lib/serverPath";
import { ControlsContext, useControls } from "../../state/context";
import { Controls } from "../../state/controls/controls";
import { useKeyboardShortcuts } from "../../state/controls/keyboardShortcuts";
import { TableState } from "../../state/table/tableState";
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
export function TablePage({ id, secret }: { id: string; secret: string | null }) {
  const table = useMemo(() => (secret ? new TableState(id, secret, viewedSeat) : null), [id, secret]);
  if (!table) return <NoSeat id={id}>This browser has no seat at this table.</NoSeat>;
  if (table.rejectedReason.value) return <NoSeat id={id}>{table.rejectedReason.value}</NoSeat>;
  if (table.seated.value) return <Seated table={table} />;
  return (
    <main class="doorstep">
      <p role="status">Finding your seat…</p>
      {table.waitingReason.value && <p role="alert">{table.waitingReason.value}</p>}
    </main>
  );
}

function NoSeat({ id, children }: { id: string; children: ComponentChildren }) {
  return (
    <main class="doorstep">
      <h1>No seat</h1>
      <p role="alert">{children}</p>
      <p class="faint">
        Scan the GM’s code again, or ask for a new link. If you are the GM, reopen the table from{" "}
        <a href={serverPath()}>the lobby</a>.
      </p>
      <OwnSeatList at={id} heading="Other seats in this browser" />
    </main>
  );
}

function Seated({ table }: { table: TableState }) {
  const controls = useMemo(() => new Controls(table), [table]);
  return (
    <ControlsContext.Provider value={controls}>
      <Layout />
    </ControlsContext.Provider>
  );
}

function Layout() {
  const controls = useControls();
  useTurnAlerts();
  useKeyboardShortcuts();
  const narrow = !isTv && !isWide.value;
  const pane = controls.pane.value;
  return (
    <div
      class={`table ${isTv ? `tv ${tvBackground}` : narrow ? "narrow" : "wide"}`}
      data-entry={controls.table.head.value?.n}
    >
      <TableHeader />
      <div class="roster">
        <TurnOrder />
        {!isTv && <WaitingGroups />}
      </div>
      <main class="field" hidden={narrow && pane !== "map"}>
        {controls.table.view.no_map ? <LiveLineup /> : <Battlemap />}
        {narrow && <LatestLines />}
      </main>
      <Dock />
      {!isTv && <PaneTabs />}
      {!isTv && <Panes />}
      <EditMap />
      {controls.table.isGm && !isTv && <TokenMenu tools={gmTools} />}
      {(!narrow || pane === "story") && <StoryPane />}
    </div>
  );
}
