import type { JsonObject } from "../../lib/json";
import { fingerprint } from "../../lib/json";
import { readStored, writeStored } from "../../lib/localStorage";
import type { TableState } from "../../state/table/tableState";

interface StoredEdits {
  /** Only the keys that were changed, so that they can be laid over a sheet that has changed too. Null empties one. */
  changes: JsonObject;
  /** Once it is sent: the fingerprint of the sheet that it was to replace. It is kept in case the GM undoes the sending. */
  sentOver?: number;
  /** Once it is sent: the fingerprint of the earlier proposal whose place it took. */
  replaced?: number;
}

const same = (one: unknown, other: unknown) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const changed = (start: JsonObject, changes: JsonObject | null): JsonObject =>
  Object.fromEntries(Object.entries({ ...start, ...changes }).filter(([, value]) => value !== null));

/** `UnsentEdits` stores one seat's changes to one sheet in local storage, until the server has them. */
export class UnsentEdits {
  private readonly key: string;

  constructor(
    private readonly table: TableState,
    private readonly who: string,
  ) {
    this.key = `counterturn.sheet.${table.id}.${table.seat.id}.${who}`;
  }

  /** The changes that the server does not have. */
  get unsent(): JsonObject | null {
    const typed = readStored<StoredEdits>(this.key);
    if (typed?.sentOver === undefined) return typed?.changes ?? null;
    const { proposals, vitals } = this.table.view;
    const heard = proposals?.includes(this.who) || vitals[this.who]?.returned_sheet || typed.sentOver !== this.present;
    return heard ? null : typed.changes;
  }

  over(start: JsonObject): JsonObject {
    return changed(start, this.unsent);
  }

  note(start: JsonObject, sheet: JsonObject, sending: Omit<StoredEdits, "changes"> = {}): void {
    const keys = Object.keys({ ...start, ...sheet }).filter((key) => !same(start[key], sheet[key]));
    const changes = Object.fromEntries(keys.map((key) => [key, sheet[key] ?? null]));
    writeStored(this.key, keys.length > 0 ? { changes, ...sending } : null);
  }

  noteSent(stored: JsonObject, earlier: JsonObject | null, sheet: JsonObject): void {
    const replaced = earlier && !same(earlier, sheet) ? fingerprint(earlier) : undefined;
    this.note(stored, sheet, { sentOver: this.present, replaced });
  }

  /** If the earlier proposal is back, the GM has undone the sending of this one, which is then unsent again. */
  recover(stored: JsonObject, proposal: JsonObject | null): void {
    const typed = readStored<StoredEdits>(this.key);
    if (proposal && typed?.replaced === fingerprint(proposal)) this.note(proposal, changed(stored, typed.changes));
  }

  forget(): void {
    writeStored(this.key, null);
  }

  private get present(): number {
    return fingerprint(this.table.view.sheets[this.who]);
  }
}
