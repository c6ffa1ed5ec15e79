import { batch, signal } from "@preact/signals";
import { faultInRolls, isOpenRoll } from "../../model/diceProof";
import type { Act, Head, ServerMessage, Snapshot, Taken, Update } from "../../wire/types";
import type { Receipt } from "./receiptStorage";
import { loadReceipts, storeReceipt } from "./receiptStorage";

/**
 * `RollVerifier` reads every message of a table's socket, checks each open roll against its key, and stores a receipt
 * of each entry.
 */
export class RollVerifier {
  readonly checked = signal(0);
  readonly faults = signal<Receipt[]>([]);
  readonly rekeyings = signal<number[]>([]);
  /** False if this browser will not store them, so that they last only until a reload. */
  readonly durable = signal(true);

  private readonly receipts = new Map<number, Receipt>();
  private readonly noncesSent = new Map<string, string>();
  private readonly noncesUsed = new Map<number, string>();
  private readonly loaded: Promise<void>;
  private commitment = "";
  private latest = 0;

  constructor(private readonly table: string) {
    // What another tab has kept since now may be ahead of this page's first snapshot.
    const now = Date.now();
    this.loaded = loadReceipts(table).then(
      (receipts) => batch(() => receipts.filter(({ shownAt }) => shownAt < now).forEach(this.count)),
      () => this.noteStorageFailed(),
    );
  }

  sent({ id, nonce }: Act): void {
    this.noncesSent.set(id, nonce);
  }

  /** Messages wait, in order, until what was kept before has been read. */
  async receive(message: ServerMessage): Promise<void> {
    await this.loaded;
    if (message.type === "snapshot") this.applySnapshot(message);
    else if (message.type === "update") this.update(message);
    else if (message.type === "taken") this.taken(message);
    else if (message.type === "refusal" && message.fault !== "unknown") this.noncesSent.delete(message.id ?? "");
  }

  /** Null for an entry whose dice this browser did not see arrive. */
  resultFor(entry: number): "holds" | "fails" | null {
    if (this.faults.value.some(({ n }) => n === entry)) return "fails";
    return this.checked.value > 0 && this.receipts.get(entry)?.checked ? "holds" : null;
  }

  get all(): Receipt[] {
    return [...this.receipts.values()];
  }

  private applySnapshot({ seat, head, view, diverged, follows }: Snapshot): void {
    this.commitment = view.commitment;
    // A delayed seat is behind what another tab of this browser may have been shown.
    if (diverged || (head.n < this.latest && !seat.delay))
      this.recordFault(this.latest, "This page was shown it, and the log no longer holds it.");
    if (follows) this.recordEnd(follows);
    this.recordEntry(head, { rolls: [], checked: 0 });
  }

  private recordEnd(head: Head): void {
    this.recordEntry(head, { rolls: [], checked: 0 });
    const receipt = this.receipts.get(head.n);
    if (receipt?.hash === head.hash && !receipt.ends) this.store({ ...receipt, ends: true });
  }

  private update({ head, patch, lines = [], reveal }: Update): void {
    const [before, rolls] = [this.commitment, lines.flatMap(({ roll }) => roll ?? [])];
    const open = rolls.filter(isOpenRoll);
    this.commitment = (patch.set?.commitment as string | undefined) ?? before;
    const spent = reveal && this.commitment === before ? "A key that was shown is still in use." : null;
    const fault = faultInRolls(open, reveal, before) ?? spent;
    if (reveal && this.noncesSent.size > 0) this.noncesUsed.set(head.n, reveal.nonce);
    this.recordEntry(head, {
      rolls: rolls.map(({ sides, faces }) => ({ sides, faces })),
      checked: fault ? 0 : open.length,
      rekeyed: !reveal && this.commitment !== before,
    });
    if (fault) this.recordFault(head.n, fault);
  }

  /** A server that chose the nonce itself could choose the faces. */
  private taken({ id, entry }: Taken): void {
    const [sent, used] = [this.noncesSent.get(id), this.noncesUsed.get(entry)];
    if (sent && used && sent !== used) this.recordFault(entry, "The dice did not use the nonce that this page sent.");
    this.noncesSent.delete(id);
    this.noncesUsed.clear();
  }

  private recordEntry({ n, hash }: Head, shown: Pick<Receipt, "rolls" | "checked" | "rekeyed">): void {
    const first = this.receipts.get(n);
    if (!first) this.store({ table: this.table, n, hash, shownAt: Date.now(), ...shown });
    else if (first.hash !== hash) this.recordFault(n, "It is not the entry that this page was shown before.");
  }

  private recordFault(n: number, fault: string): void {
    const receipt = this.receipts.get(n);
    if (receipt && !receipt.fault) this.store({ ...receipt, fault });
  }

  private store(receipt: Receipt): void {
    batch(() => this.count(receipt));
    storeReceipt(receipt).catch(() => this.noteStorageFailed());
  }

  private readonly count = (receipt: Receipt): void => {
    const earlier = this.receipts.get(receipt.n);
    this.receipts.set(receipt.n, receipt);
    this.latest = Math.max(this.latest, receipt.n);
    this.checked.value += (receipt.fault ? 0 : receipt.checked) - (earlier?.checked ?? 0);
    if (receipt.fault && !earlier?.fault) this.faults.value = [...this.faults.value, receipt];
    if (receipt.rekeyed && !earlier) this.rekeyings.value = [...this.rekeyings.value, receipt.n];
  };

  private noteStorageFailed(): void {
    this.durable.value = false;
  }
}
