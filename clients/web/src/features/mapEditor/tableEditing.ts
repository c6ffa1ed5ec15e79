import { computed, signal } from "@preact/signals";
import type { EditorAccess } from "../../api/editor";
import type { Layout, Thing } from "../../model/dungeon";
import { keyOf, thingsOf, withThing } from "../../model/dungeon";
import type { Ruling } from "../../model/tableLayout";
import { layoutOf, rulingsBetween } from "../../model/tableLayout";
import type { View } from "../../wire/types";
import { MapEditing } from "./editing";

/** What the table's page gives to its map editor. */
export interface TableMapProps {
  view: View;
  access: EditorAccess;
  /** Sends a ruling. Resolves to the view after it, and to why it was refused, if it was. */
  rule(ruling: Ruling): Promise<{ view: View; refusal: string | null }>;
  close(): void;
}

/** `TableEditing` edits the map of a live table. A stroke is ruled at once, and a panel's edits when they are applied. */
export class TableEditing extends MapEditing {
  readonly view;
  readonly tab = signal<"map" | "dungeon">("dungeon");
  /** The selected thing as its panel has it, until that is ruled. */
  readonly unsent = signal<Thing | null>(null);
  readonly refusal = signal<string | null>(null);
  readonly sending = signal(0);
  private readonly ruled = computed((): Layout => layoutOf(this.view.value));
  private readonly edited = computed(() => {
    const [ruled, unsent] = [this.ruled.value, this.unsent.value];
    const isThere = unsent && thingsOf(ruled).some((thing) => keyOf(thing) === keyOf(unsent));
    return isThere ? withThing(ruled, unsent) : ruled;
  });
  private queue = Promise.resolve(true);

  constructor(private readonly table: TableMapProps) {
    super();
    this.view = signal(table.view);
  }

  get layout() {
    return this.edited.value;
  }

  get access() {
    return this.table.access;
  }

  get shown() {
    return this.tab.value;
  }

  /** Each change waits for the one before, and is made to what that left. Resolves to whether it was taken. */
  change(changed: (layout: Layout) => Layout, select?: string | null): Promise<boolean> {
    this.sending.value++;
    this.queue = this.queue.then(async () => {
      const taken = await this.send(changed);
      if (taken && select !== undefined) this.selected.value = select;
      this.sending.value--;
      return taken;
    });
    return this.queue;
  }

  apply(): Promise<boolean> {
    return this.change((layout) => layout);
  }

  discard(): void {
    this.unsent.value = this.refusal.value = null;
  }

  select(key: string | null): void {
    this.tab.value = "dungeon";
    this.change((layout) => layout, key);
  }

  edit(thing: Thing): void {
    this.unsent.value = thing;
  }

  private async send(changed: (layout: Layout) => Layout): Promise<boolean> {
    const unsent = this.unsent.value;
    this.refusal.value = null;
    for (const ruling of rulingsBetween(this.ruled.value, changed(this.layout))) {
      const { view, refusal } = await this.table.rule(ruling);
      this.view.value = view;
      this.refusal.value = refusal;
      if (refusal) return false;
    }
    if (this.unsent.value === unsent) this.unsent.value = null;
    return true;
  }
}
