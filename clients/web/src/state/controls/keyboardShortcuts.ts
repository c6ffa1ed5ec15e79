import { useEffect } from "preact/hooks";
import { useControls } from "../context";
import type { Controls } from "./controls";

/** A second press of the same key within this time is taken for an accident. */
const BOUNCE_MS = 300;
const TYPED_INTO = "input:not([type=checkbox]), select, textarea";

export function endsOnEnter({ table, menu, draft }: Controls): boolean {
  return table.isGm && !draft.value && !!menu.value && !menu.value.prompt && table.runs(menu.value.by);
}

/**
 * The table's keys. Escape drops the draft. Enter sends it, or else ends a turn that the GM runs.
 * Any other key presses the button that names it in `aria-keyshortcuts`.
 */
class KeyboardShortcuts {
  /** The control that has the focus only because it was clicked. Enter is not meant for it. */
  private clicked: Element | null = null;
  private last: { key: string; time: number; sent: number } | undefined;

  constructor(private readonly controls: Controls) {}

  /** Returns the way to stop listening. */
  listen(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("pointerdown", (event) => this.noteClick(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.dropBounce(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.press(event), { signal });
    return () => listening.abort();
  }

  private noteClick({ target }: Event): void {
    this.clicked = (target as Element).closest("button, summary");
  }

  /** A key that has just sent something, or brought up a warning, must not also take whatever came next. */
  private dropBounce(event: KeyboardEvent): void {
    const { last, controls } = this;
    const sent = controls.table.pending.count.value;
    const again = last?.key === event.key && event.timeStamp - last.time < BOUNCE_MS;
    const isTyping = event.key !== "Enter" && (event.target as Element).matches(TYPED_INTO);
    const mayAct = event.key === "Enter" || event.key === " " || /^\w$/.test(event.key);
    if (again && mayAct && !isTyping && (sent !== last.sent || controls.draft.value?.warnings.length)) {
      event.preventDefault();
      event.stopPropagation();
    } else this.last = { key: event.key, time: event.timeStamp, sent };
  }

  private press(event: KeyboardEvent): void {
    if (event.key === "Tab") this.clicked = null;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") this.controls.cancel();
    if (event.key === "Enter") this.enter(event);
    if (!/^\w$/.test(event.key) || (event.target as Element).matches(TYPED_INTO)) return;
    const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
    if (button) event.preventDefault();
    button?.click();
  }

  private enter(event: KeyboardEvent): void {
    const { controls } = this;
    const target = event.target as Element;
    const takesEnterItself = target.matches("a, button, input, summary, textarea, select:not(.draft *)");
    if (takesEnterItself && target !== this.clicked) return;
    event.preventDefault();
    const menu = controls.menu.value;
    const ending = menu?.options.find(({ step }) => step.do === "end_turn");
    if (controls.draft.value?.awaitsConfirmation)
      document.querySelector<HTMLElement>("form.draft [type=submit]")?.click();
    else if (menu && ending && endsOnEnter(controls)) controls.choose(menu.by, ending);
  }
}

export function useKeyboardShortcuts(): void {
  const controls = useControls();
  useEffect(() => new KeyboardShortcuts(controls).listen(), [controls]);
}
