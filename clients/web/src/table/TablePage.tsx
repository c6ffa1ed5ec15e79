import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Controls } from "../acting/controls";
import { Dock } from "../acting/Dock";
import { useShortcuts } from "../acting/shortcuts";
import { KeptSeats } from "../lobby/KeptSeats";
import { Battlemap } from "../map/Battlemap";
import { Panes, PaneTabs } from "../panes/Panes";
import { LatestLines, Story } from "../panes/Story";
import { useAttention } from "./attention";
import { AtTable, useControls } from "./context";
import { Header } from "./Header";
import { isTv, isWide, tvGround, viewedSeat } from "./screen";
import { TurnOrder } from "./TurnOrder";
import { Table } from "./table";

export function TablePage({ id, secret }: { id: string; secret: string | null }) {
  const table = useMemo(() => (secret ? new Table(id, secret, viewedSeat) : null), [id, secret]);
  if (!table) return <NoSeat id={id}>This browser has no seat at this table.</NoSeat>;
  if (table.turnedAway.value) return <NoSeat id={id}>{table.turnedAway.value}</NoSeat>;
  if (table.seated.value) return <Seated table={table} />;
  return (
    <main class="doorstep">
      <p role="status">Finding your seat…</p>
      {table.keptWaiting.value && <p role="alert">{table.keptWaiting.value}</p>}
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
        <a href="/">the lobby</a>.
      </p>
      <KeptSeats at={id} heading="Other seats in this browser" />
    </main>
  );
}

function Seated({ table }: { table: Table }) {
  const controls = useMemo(() => new Controls(table), [table]);
  return (
    <AtTable.Provider value={controls}>
      <Layout />
    </AtTable.Provider>
  );
}

function Layout() {
  const controls = useControls();
  useAttention();
  useShortcuts();
  const narrow = !isTv && !isWide.value;
  const pane = controls.pane.value;
  return (
    <div
      class={`table ${isTv ? `tv ${tvGround}` : narrow ? "narrow" : "wide"}`}
      data-entry={controls.table.head.value?.n}
    >
      <Header />
      <TurnOrder />
      <main class="field" hidden={narrow && pane !== "map"}>
        <Battlemap />
        {narrow && <LatestLines />}
      </main>
      <Dock />
      {!isTv && <PaneTabs />}
      {!isTv && <Panes />}
      {(!narrow || pane === "story") && <Story />}
    </div>
  );
}
