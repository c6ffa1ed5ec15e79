import type { Controls } from "../../state/controls/controls";

/** What stands for a combatant on the page. */
const STANDS_FOR_ONE = ".field .token[data-id], .field .fighter[data-id], .roster [data-id]";
const LONG_PRESS_MS = 450;
/** A press that strays further is a drag. */
const STILL_PIXELS = 10;

interface Press {
  start: PointerEvent;
  element: HTMLElement;
  timer: number;
  isLong: boolean;
}

const standInAt = ({ target }: Event) => (target as Element).closest<HTMLElement>(STANDS_FOR_ONE);

/**
 * `TokenGestures` takes the gestures that play leaves free, before the map or a card hears of them. A right click, a
 * long press and the key `/` open the menu, and a click with Ctrl or ⌘ picks several.
 *
 * A long press opens it only as the finger lifts, so that a token can be held for a while and still be dragged.
 */
export class TokenGestures {
  private press: Press | null = null;
  /** The press that has just ended opened the menu, so its click means nothing more. */
  private isSpent = false;

  constructor(private readonly controls: Controls) {}

  /** Returns the way to stop listening. */
  listen(): () => void {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    document.addEventListener("pointerdown", (event) => this.begin(event), options);
    document.addEventListener("pointermove", (event) => this.move(event), options);
    document.addEventListener("pointerup", () => this.end(), options);
    document.addEventListener("pointercancel", () => this.forget(), options);
    document.addEventListener("contextmenu", (event) => this.askForMenu(event), options);
    document.addEventListener("click", (event) => this.click(event), options);
    document.addEventListener("keydown", (event) => this.key(event), options);
    return () => listening.abort();
  }

  private begin(start: PointerEvent): void {
    this.forget();
    this.isSpent = false;
    const element = standInAt(start);
    if (!element || !start.isPrimary || start.pointerType === "mouse") return;
    const ripen = () => {
      press.isLong = true;
      element.setAttribute("data-held", "");
    };
    const press = { start, element, isLong: false, timer: setTimeout(ripen, LONG_PRESS_MS) };
    this.press = press;
  }

  private move({ clientX, clientY }: PointerEvent): void {
    const start = this.press?.start;
    if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > STILL_PIXELS) this.forget();
  }

  private end(): void {
    if (this.press?.isLong) {
      this.isSpent = true;
      this.open(this.press.element);
    }
    this.forget();
  }

  private forget(): void {
    clearTimeout(this.press?.timer);
    this.press?.element.removeAttribute("data-held");
    this.press = null;
  }

  private askForMenu(event: MouseEvent): void {
    const element = standInAt(event);
    if (!element) return;
    swallow(event);
    // Android takes a long press for a right click, while the finger is still down.
    if (this.press) this.press.isLong = true;
    else if (!this.isSpent) this.open(element);
  }

  private click(event: MouseEvent): void {
    const { subjects, draft, pointing } = this.controls;
    const [element, target] = [standInAt(event), event.target as Element];
    const picks = event.ctrlKey || event.metaKey || (subjects.isPicking.value && !draft.value && !pointing.value);
    if (this.isSpent && event.detail > 0) swallow(event);
    else if (element && target.closest(".menu-handle")) {
      swallow(event);
      this.open(element);
    } else if (picks && (element || target.closest(".map:not(.brushing) > svg"))) {
      swallow(event);
      if (element?.dataset.id) subjects.toggle(element.dataset.id);
    }
  }

  private key(event: KeyboardEvent): void {
    const { subjects, draft } = this.controls;
    if (document.querySelector("dialog[open]")) return;
    const isTyping = (event.target as Element).matches("input:not([type=checkbox]), select, textarea");
    if (event.key === "Escape" && !draft.value && !isTyping) subjects.stopPicking();
    if (event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isTyping) {
      swallow(event);
      subjects.menu.value = {};
    }
  }

  private open(element: HTMLElement): void {
    if (element.dataset.id) this.controls.subjects.openOn(element.dataset.id, element);
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
