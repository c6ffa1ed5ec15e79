import { signal } from "@preact/signals";
import { CommandDraft } from "../../model/commandDraft";
import type { Controls } from "../../state/controls/controls";

/** How far a pointer moves before a press is a drag. */
const DRAG_PIXELS = 6;

/**
 * `OrderDragging` lets the GM drag somebody along the turn order. Dropped on an equal, they take its place. Dropped
 * on somebody later, they are offered a delay. A finger drags by the grip, since the rest scrolls the list.
 */
export class OrderDragging {
  readonly drag = signal<{ id: string; by: number; over?: string } | null>(null);

  constructor(private readonly controls: Controls) {}

  /** Those who have the same initiative as this combatant, itself included, in turn order. */
  equalsOf(id: string): string[] {
    const { view, isGm } = this.controls.table;
    const initiative = view.vitals[id]?.initiative;
    if (!isGm || typeof initiative !== "number" || view.phase === "ended" || !view.order.includes(id)) return [];
    return view.order.filter((other) => view.vitals[other]?.initiative === initiative);
  }

  begin(id: string, press: PointerEvent): void {
    const item = press.currentTarget as HTMLElement;
    const gripped = press.pointerType === "mouse" || !!(press.target as Element).closest(".grip");
    if (!gripped || press.button !== 0 || this.equalsOf(id).length === 0) return;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const finish = () => {
      listening.abort();
      this.drag.value = null;
    };
    const move = ({ clientX }: PointerEvent) => {
      const by = clientX - press.clientX;
      if (this.drag.value || Math.abs(by) > DRAG_PIXELS) this.drag.value = { id, by, over: itemAt(item, clientX) };
    };
    const drop = () => {
      const over = this.drag.value?.over;
      finish();
      if (over) this.dropOn(id, over);
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", drop, options);
    addEventListener("pointercancel", finish, options);
  }

  /** An arrow key on the grip moves its combatant past the next equal. */
  async press(id: string, event: KeyboardEvent): Promise<void> {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const [grip, equals] = [event.currentTarget as HTMLElement, this.equalsOf(id)];
    const other = equals[equals.indexOf(id) + way];
    if (other) await this.dropOn(id, other);
    grip.focus();
  }

  private async dropOn(target: string, other: string): Promise<void> {
    const { table } = this.controls;
    const later = table.view.order.indexOf(other) > table.view.order.indexOf(target);
    if (later && table.view.phase === "fighting" && !this.equalsOf(target).includes(other)) {
      const label = `Delay until after ${table.nameOf(other)}`;
      this.controls.open(
        new CommandDraft("gm", { label, group: "", step: { do: "delay", target, after: other } }, true),
      );
    } else await table.act({ by: "gm", step: { do: "reorder", target, [later ? "after" : "before"]: other } });
  }
}

/** The id of the dragged item's sibling that lies at this distance from the window's left edge. */
function itemAt(dragged: HTMLElement, x: number): string | undefined {
  const siblings = [...(dragged.parentElement?.children ?? [])] as HTMLElement[];
  return siblings.find((item) => {
    const { left, right } = item.getBoundingClientRect();
    return item !== dragged && left <= x && x <= right;
  })?.dataset.id;
}
