/**
 * The tap guard. It drops two kinds of tap, on every control of a page, before any handler hears of them:
 * the second tap of a double tap, and a tap on a control that has only just appeared, moved or changed its meaning.
 *
 * A key presses a control by its name or its focus, and not by its place, so keys are let through.
 *
 * Three attributes tell the guard what it cannot see:
 * `data-repeats` marks a control that is meant to be tapped in quick succession, such as a zoom button;
 * `data-meaning` holds any text that changes when the same label comes to mean something else;
 * `data-incidental` marks text within a control that may change while a tap still means the same, such as health.
 */

const CONTROLS = "button, a[href], summary, label, [type=checkbox], [type=radio], [role=button], [role=application]";

/** How long a control must have been under the finger: about the time it takes to see it and stop a tap. */
const SETTLE_MS = 400;
const DOUBLE_TAP_MS = 500;
/** How far a finger strays between the halves of a double tap. */
const DOUBLE_TAP_PIXELS = 16;
/** A finger may rest on a control for a while before it lifts. */
const HISTORY_MS = 3000;

interface Tap {
  control: Element | null;
  meaning: string;
  x: number;
  y: number;
  time: number;
}

/** Each control in view, with its place and its meaning. */
type Layout = Map<Element, { box: DOMRect; meaning: string }>;

function essentialText(element: Element | null): string {
  const incidental = [...(element?.querySelectorAll("[data-incidental]") ?? [])];
  return incidental.reduce((text, { textContent }) => text.replace(textContent ?? "", ""), element?.textContent ?? "");
}

/** Gives a control's label and the text of its row, since every row of a list may have the same "Let in". */
function meaningOf(control: Element): string {
  return [
    control.ariaLabel ?? essentialText(control),
    essentialText(control.closest("li, tr")),
    control.closest("[data-meaning]")?.getAttribute("data-meaning"),
  ].join("\n");
}

function measure(): Layout {
  const layout: Layout = new Map();
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  for (const control of front.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (box.height > 0 && box.bottom > 0 && box.top < innerHeight) {
      layout.set(control, { box, meaning: meaningOf(control) });
    }
  }
  return layout;
}

/** The layouts that the page has had in the last few seconds. */
class LayoutHistory {
  private current: Layout = new Map();
  private past: { layout: Layout; until: number }[] = [];
  private changed = false;
  private frame: number | undefined;

  constructor() {
    // What is drawn inside or over a map moves no control, and changes with every frame of a pan.
    const isDrawing = ({ target }: MutationRecord) =>
      !!(target as SVGElement).ownerSVGElement || !!target.parentElement?.closest("[data-drawing]");
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver((changes) => changes.every(isDrawing) || this.noteChange()).observe(document.body, everything);
    for (const type of ["resize", "load"]) addEventListener(type, () => this.noteChange(), true);
    // Whoever scrolls knows where the controls go, so that is measured but does not count as a change.
    addEventListener("scroll", () => this.measureSoon(), true);
  }

  /** Whether the tapped control was already under the finger, and meant the same, for long enough to be seen. */
  wasSettled(control: Element, { meaning, x, y, time }: Tap): boolean {
    if (this.changed) this.record();
    const now = control.getBoundingClientRect();
    return this.past.every(({ layout, until }) => {
      if (until < time - SETTLE_MS) return true;
      const then = layout.get(control);
      if (then?.meaning !== meaning) return false;
      const { left, right, top, bottom } = then.box;
      // A touch just beside a control counts as on it, so one that has not moved passes wherever it is tapped.
      return (left === now.left && top === now.top) || (left <= x && x <= right && top <= y && y <= bottom);
    });
  }

  private noteChange(): void {
    this.changed = true;
    this.measureSoon();
  }

  private measureSoon(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.record();
    });
  }

  private record(): void {
    const now = performance.now();
    this.past = this.past.filter(({ until }) => until > now - HISTORY_MS);
    if (this.changed) this.past.push({ layout: this.current, until: now });
    this.changed = false;
    this.current = measure();
  }
}

function isDoubleTap(first: Tap, second: Tap): boolean {
  if (second.time - first.time > DOUBLE_TAP_MS) return false;
  if (second.control === first.control)
    return second.meaning !== first.meaning || !second.control?.closest("[data-repeats]");
  return Math.hypot(second.x - first.x, second.y - first.y) <= DOUBLE_TAP_PIXELS;
}

/** Installs the guard. Each page's script calls this once, before it draws anything. */
export function guardTaps(): void {
  const history = new LayoutHistory();
  let pressedAt: number | undefined;
  let firstTap: Tap | undefined;

  function judge(click: MouseEvent) {
    const time = pressedAt;
    // A label passes its click on to its input, and that one must not be judged again.
    pressedAt = undefined;
    if (time === undefined || click.detail === 0) return;
    const control = (click.target as Element).closest(CONTROLS);
    const tap = { control, meaning: control ? meaningOf(control) : "", x: click.clientX, y: click.clientY, time };
    const isSecond = !!firstTap && isDoubleTap(firstTap, tap);
    if (!isSecond) firstTap = tap;
    if (!control || (!isSecond && history.wasSettled(control, tap))) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    // The blink says that the tap was felt and not taken.
    if (!isSecond) control.animate({ opacity: [1, 0.4, 1] }, SETTLE_MS);
  }

  function notePress({ timeStamp }: PointerEvent) {
    pressedAt = timeStamp;
  }

  /** A key that is held down would press the focused button again and again. */
  function dropRepeat(key: KeyboardEvent) {
    const control = (key.target as Element).closest("button");
    if (key.repeat && key.key === "Enter" && control && !control.closest("[data-repeats]")) key.preventDefault();
  }

  addEventListener("pointerdown", notePress, true);
  addEventListener("click", judge, true);
  addEventListener("keydown", dropRepeat, true);
}
