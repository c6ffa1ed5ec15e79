import { computed, effect, signal } from "@preact/signals";
import type { Menu } from "../../wire/types";
import type { TableState } from "../table/tableState";

const RETRY_MS = 1000;

/**
 * `WholeMenu` asks for all the options of a short menu, for as long as they are wanted. Any entry may change them, so
 * it asks again after each.
 */
export class WholeMenu {
  private readonly held = signal<{ basis: string; menu: Menu } | null>(null);
  private readonly retries = signal(0);

  /**
   * What an answer rests on, as far as this page can tell. An answer is shown only while that stays the same, so chat
   * does not fold an open list, and a change to the turn or to the combatant empties it at once.
   */
  private readonly basis = computed(() => {
    const short = this.wanted();
    if (!short?.more) return null;
    const { offer, view } = this.table;
    return JSON.stringify([offer.value.cue, short, view.tokens[short.by], view.vitals[short.by]]);
  });

  readonly menu = computed(() => (this.held.value?.basis === this.basis.value ? this.held.value.menu : undefined));
  readonly loading = computed(() => !!this.basis.value && !this.menu.value);

  constructor(
    private readonly table: TableState,
    private readonly wanted: () => Menu | undefined,
  ) {}

  /** Begins to keep it up to date. */
  follow(): void {
    const by = computed(() => this.wanted()?.by);
    effect(() => {
      const { head, online, pending } = this.table;
      const [basis, who, entry] = [this.basis.value, by.value, head.value?.n, this.retries.value];
      if (!basis) this.held.value = null;
      if (!basis || !who || !online.value || pending.busy.value) return;
      let current = true;
      // An entry's update and its offer come as two messages, which the timer mostly makes one question.
      let timer = setTimeout(async () => {
        const reply = await this.table.ask({ type: "menu", by: who });
        if (!current) return;
        const menu = reply?.type === "menu" && reply.entry === entry ? reply.menu : null;
        if (menu) this.held.value = { basis, menu };
        else timer = setTimeout(() => this.retries.value++, RETRY_MS);
      });
      return () => {
        current = false;
        clearTimeout(timer);
      };
    });
  }

  /** Waits for an answer that is on its way, so that a quick tap is not lost. Resolves to whether the cue still holds. */
  async arrived(): Promise<boolean> {
    const { offer, online, pending } = this.table;
    const { cue } = offer.value;
    const awaited = computed(() => this.loading.value && online.value && !pending.busy.value);
    await new Promise<void>((resolve) => {
      const stop = awaited.subscribe((still) => still || queueMicrotask(() => resolve(stop())));
    });
    return offer.value.cue === cue;
  }
}
