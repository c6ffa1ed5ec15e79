import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { OwnSeatList } from "../../features/signIn/OwnSeatList";
import { viewedSeat } from "../../lib/screen";
import { serverPath } from "../../lib/serverPath";
import { duration } from "../../lib/text";
import { ControlsContext } from "../../state/context";
import { Controls } from "../../state/controls/controls";
import { TableState } from "../../state/table/tableState";

export interface SeatAddress {
  id: string;
  secret: string | null;
}

/** `Connected` connects a seat to its table, and shows its children once it has a view. Until then it says why not. */
export function Connected({ id, secret, children }: SeatAddress & { children: ComponentChildren }) {
  const table = useMemo(() => (secret ? new TableState(id, secret, viewedSeat) : null), [id, secret]);
  if (!table) return <NoSeat id={id}>This browser has no seat at this table.</NoSeat>;
  if (table.rejectedReason.value) return <NoSeat id={id}>{table.rejectedReason.value}</NoSeat>;
  if (table.seated.value) return <Seated table={table}>{children}</Seated>;
  const delay = table.unlogged.delay.value;
  return (
    <main class="doorstep">
      <p role="status">
        {delay
          ? `This link runs ${duration(delay)} behind the table. It begins that long after it was made.`
          : "Finding your seat…"}
      </p>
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

function Seated({ table, children }: { table: TableState; children: ComponentChildren }) {
  const controls = useMemo(() => new Controls(table), [table]);
  return <ControlsContext.Provider value={controls}>{children}</ControlsContext.Provider>;
}
