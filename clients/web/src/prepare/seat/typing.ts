/** What somebody has typed into a sheet at the table. The browser keeps it, so that no closing of the form loses it. */
import type { Table } from "../../table/table";
import type { Raw } from "../draft";
import { fingerprint, recall, remember } from "../remembered";

interface Typed {
  /** Only the keys that were changed, so that they can be laid over a sheet that has changed too. Null empties one. */
  changes: Raw;
  /** Once it is sent: the fingerprint of the sheet that it was to replace. It is kept in case the GM undoes the sending. */
  sentOver?: number;
  /** Once it is sent: the fingerprint of the earlier proposal whose place it took. */
  replaced?: number;
}

const same = (one: unknown, other: unknown) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const changed = (start: Raw, changes: Raw | null): Raw =>
  Object.fromEntries(Object.entries({ ...start, ...changes }).filter(([, value]) => value !== null));

export class Typing {
  private readonly key: string;

  constructor(
    private readonly table: Table,
    private readonly who: string,
  ) {
    this.key = `counterturn.sheet.${table.id}.${table.seat.id}.${who}`;
  }

  /** The changes that the server does not have. */
  get unsent(): Raw | null {
    const typed = recall<Typed>(this.key);
    if (typed?.sentOver === undefined) return typed?.changes ?? null;
    const { proposals, vitals } = this.table.view;
    const heard = proposals?.includes(this.who) || vitals[this.who]?.returned_sheet || typed.sentOver !== this.present;
    return heard ? null : typed.changes;
  }

  over(start: Raw): Raw {
    return changed(start, this.unsent);
  }

  note(start: Raw, sheet: Raw, sending: Omit<Typed, "changes"> = {}): void {
    const keys = Object.keys({ ...start, ...sheet }).filter((key) => !same(start[key], sheet[key]));
    const changes = Object.fromEntries(keys.map((key) => [key, sheet[key] ?? null]));
    remember(this.key, keys.length > 0 ? { changes, ...sending } : null);
  }

  noteSent(stored: Raw, earlier: Raw | null, sheet: Raw): void {
    const replaced = earlier && !same(earlier, sheet) ? fingerprint(earlier) : undefined;
    this.note(stored, sheet, { sentOver: this.present, replaced });
  }

  /** If the earlier proposal is back, the GM has undone the sending of this one, which is then unsent again. */
  recover(stored: Raw, proposal: Raw | null): void {
    const typed = recall<Typed>(this.key);
    if (proposal && typed?.replaced === fingerprint(proposal)) this.note(proposal, changed(stored, typed.changes));
  }

  forget(): void {
    remember(this.key, null);
  }

  private get present(): number {
    return fingerprint(this.table.view.sheets[this.who]);
  }
}
