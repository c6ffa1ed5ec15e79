import { batch, computed, signal } from "@preact/signals";
import type { Controls } from "./controls";

/** `RulingSubjects` holds whom the GM is about to rule on, one combatant or several, and whether their menu is open. */
export class RulingSubjects {
  /** The open menu, with the place on the screen of what it was opened on. One that has none opens on its search. */
  readonly menu = signal<{ beside?: DOMRect } | null>(null);
  /** While several are being picked, their ids. A tap then adds one or takes one out, and does nothing else. */
  private readonly ticked = signal<string[] | null>(null);

  readonly isPicking = computed(() => this.ticked.value !== null);
  readonly picked = computed(() => this.ticked.value?.filter((id) => id in this.controls.table.view.tokens) ?? []);
  /** Those who are picked, or else the one whose sheet is on show. */
  readonly ids = computed(() => {
    const subject = this.controls.subject.value;
    return this.picked.value.length > 0 ? this.picked.value : subject ? [subject] : [];
  });

  constructor(private readonly controls: Controls) {}

  /** Whether a combatant is shown as chosen: it is among those picked or, with no picking, it is selected. */
  isChosen(id: string): boolean {
    return this.isPicking.value ? this.picked.value.includes(id) : id === this.controls.selected.value;
  }

  /** Whether its card and its place in the turn order show the button for its menu. */
  hasHandle(id: string): boolean {
    return this.controls.table.isGm && !this.isPicking.value && id === this.controls.selected.value;
  }

  /** Opens the menu on a combatant, or on all who are picked if it is one of them. */
  openOn(id: string, element: Element): void {
    batch(() => {
      if (!this.picked.value.includes(id)) {
        this.stopPicking();
        this.controls.selected.value = id;
      }
      this.menu.value = { beside: element.getBoundingClientRect() };
    });
  }

  closeMenu(): void {
    this.menu.value = null;
  }

  pick(ids: string[]): void {
    batch(() => {
      this.controls.cancel();
      this.closeMenu();
      this.ticked.value = [...new Set(ids)];
      if (this.controls.pane.value === "sheet") this.controls.pane.value = "map";
    });
  }

  /** The first that is added joins whoever is selected, as in a list of files. */
  toggle(id: string): void {
    const selected = this.controls.selected.value;
    const before = this.ticked.value ?? (selected && selected !== id ? [selected] : []);
    this.pick(before.includes(id) ? before.filter((other) => other !== id) : [...before, id]);
  }

  stopPicking(): void {
    this.ticked.value = null;
  }
}
