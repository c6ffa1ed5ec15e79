import { batch, signal } from "@preact/signals";
import type { Act, Head, ServerMessage, Snapshot, Taken, Update } from "../../wire/types";
import { faultIn, isOpen } from "./dice";
import { keep, keptAt, type Stub } from "./drawer";

/** Listens in on a table's socket: checks each open roll as it arrives, and keeps receipts. */
export class Witness {
  readonly checked = signal(0);
  readonly faults = signal<Stub[]>([]);
  readonly rekeyings = signal<number[]>([]);
  /** False if this browser will not store them, so that they last only until a reload. */
  readonly durable = signal(true);

  private readonly stubs = new Map<number, Stub>();
  private readonly noncesSent = new Map<string, string>();
  private readonly noncesUsed = new Map<number, string>();
  private readonly recalled: Promise<void>;
  private commitment = "";
  private latest = 0;

  constructor(private readonly table: string) {
    // What another tab has kept since now may be ahead of this page's first snapshot.
    const now = Date.now();
    this.recalled = keptAt(table).then(
      (stubs) => batch(() => stubs.filter(({ shownAt }) => shownAt < now).forEach(this.count)),
      () => this.giveUpKeeping(),
    );
  }

  sent({ id, nonce }: Act): void {
    this.noncesSent.set(id, nonce);
  }

  /** Messages wait, in order, until what was kept before has been read. */
  async hear(message: ServerMessage): Promise<void> {
    await this.recalled;
    if (message.type === "snapshot") this.sitDown(message);
    else if (message.type === "update") this.update(message);
    else if (message.type === "taken") this.taken(message);
    else if (message.type === "refusal" && message.fault !== "unknown") this.noncesSent.delete(message.id ?? "");
  }

  /** Null for an entry whose dice this browser did not see arrive. */
  findingOn(entry: number): "holds" | "fails" | null {
    if (this.faults.value.some(({ n }) => n === entry)) return "fails";
    return this.checked.value > 0 && this.stubs.get(entry)?.checked ? "holds" : null;
  }

  get kept(): Stub[] {
    return [...this.stubs.values()];
  }

  private sitDown({ head, view, diverged, follows }: Snapshot): void {
    this.commitment = view.commitment;
    if (diverged || head.n < this.latest)
      this.accuse(this.latest, "This page was shown it, and the log no longer holds it.");
    if (follows) this.noteEnd(follows);
    this.note(head, { rolls: [], checked: 0 });
  }

  private noteEnd(head: Head): void {
    this.note(head, { rolls: [], checked: 0 });
    const stub = this.stubs.get(head.n);
    if (stub?.hash === head.hash && !stub.ends) this.file({ ...stub, ends: true });
  }

  private update({ head, patch, lines = [], reveal }: Update): void {
    const [before, rolls] = [this.commitment, lines.flatMap(({ roll }) => roll ?? [])];
    const open = rolls.filter(isOpen);
    this.commitment = (patch.set?.commitment as string | undefined) ?? before;
    const spent = reveal && this.commitment === before ? "A key that was shown is still in use." : null;
    const fault = faultIn(open, reveal, before) ?? spent;
    if (reveal && this.noncesSent.size > 0) this.noncesUsed.set(head.n, reveal.nonce);
    this.note(head, {
      rolls: rolls.map(({ sides, faces }) => ({ sides, faces })),
      checked: fault ? 0 : open.length,
      rekeyed: !reveal && this.commitment !== before,
    });
    if (fault) this.accuse(head.n, fault);
  }

  /** A server that chose the nonce itself could choose the faces. */
  private taken({ id, entry }: Taken): void {
    const [sent, used] = [this.noncesSent.get(id), this.noncesUsed.get(entry)];
    if (sent && used && sent !== used) this.accuse(entry, "The dice did not use the nonce that this page sent.");
    this.noncesSent.delete(id);
    this.noncesUsed.clear();
  }

  private note({ n, hash }: Head, shown: Pick<Stub, "rolls" | "checked" | "rekeyed">): void {
    const first = this.stubs.get(n);
    if (!first) this.file({ table: this.table, n, hash, shownAt: Date.now(), ...shown });
    else if (first.hash !== hash) this.accuse(n, "It is not the entry that this page was shown before.");
  }

  private accuse(n: number, fault: string): void {
    const stub = this.stubs.get(n);
    if (stub && !stub.fault) this.file({ ...stub, fault });
  }

  private file(stub: Stub): void {
    batch(() => this.count(stub));
    keep(stub).catch(() => this.giveUpKeeping());
  }

  private readonly count = (stub: Stub): void => {
    const earlier = this.stubs.get(stub.n);
    this.stubs.set(stub.n, stub);
    this.latest = Math.max(this.latest, stub.n);
    this.checked.value += (stub.fault ? 0 : stub.checked) - (earlier?.checked ?? 0);
    if (stub.fault && !earlier?.fault) this.faults.value = [...this.faults.value, stub];
    if (stub.rekeyed && !earlier) this.rekeyings.value = [...this.rekeyings.value, stub.n];
  };

  private giveUpKeeping(): void {
    this.durable.value = false;
  }
}
