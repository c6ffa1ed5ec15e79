import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { namesOf } from "../../model/combatants";
import { useControls } from "../../state/context";
import { Icon } from "../../ui/Icon";
import { CommonRulings } from "./CommonRulings";
import { RulingSearch } from "./RulingSearch";
import { Subjects } from "./Subjects";
import { TokenGestures } from "./tokenGestures";
import { useRulings } from "./useRulings";

/** The gap to the token, and to the window's edges, in pixels. */
const GAP = 8;

type Tools = (query: string) => ComponentChildren;

/** `TokenMenu` is the GM's menu on a token, a card or a place in the turn order. It listens for what opens it. */
export function TokenMenu({ tools }: { tools: Tools }) {
  const controls = useControls();
  useEffect(() => new TokenGestures(controls).listen(), [controls]);
  const menu = controls.subjects.menu.value;
  return menu && <OpenMenu beside={menu.beside} tools={tools} />;
}

function OpenMenu({ beside, tools }: { beside?: DOMRect; tools: Tools }) {
  const controls = useControls();
  const { subjects, table } = controls;
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  const [isTyping, setTyping] = useState(false);
  const ids = subjects.ids.value;
  const [own, onTable] = [useRulings(ids), useRulings([])];
  const [only] = ids.length === 1 ? ids : [];
  const at = table.view.tokens[only ?? ""]?.at;
  const leaveFor = (action: () => void) => () => {
    subjects.closeMenu();
    action();
  };

  useLayoutEffect(() => {
    const box = dialog.current;
    if (!box) return;
    box.showModal();
    // A finger's tap must not bring up a keyboard over the menu.
    const types = !beside || matchMedia("(pointer: fine)").matches;
    (types ? box.querySelector("input") : box)?.focus();
    const resizing = new ResizeObserver(() => beside && placeBeside(box, beside));
    resizing.observe(box);
    return () => resizing.disconnect();
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is the one beside the menu, for which Escape stands.
    <dialog
      class={["token-menu", beside && "anchored", isTyping && "typing"].filter(Boolean).join(" ")}
      ref={dialog}
      tabindex={-1}
      aria-label={ids.length > 0 ? `Rule on ${namesOf(table.view, ids)}` : "Rule on the table"}
      onClose={() => subjects.closeMenu()}
      onFocusIn={({ target }) => (target as Element).matches("input") && setTyping(true)}
      onPointerDown={({ target }) => {
        pressedOutside.current = target === dialog.current;
      }}
      onClick={({ target }) => pressedOutside.current && target === dialog.current && dialog.current?.close()}
    >
      <div>
        <header>
          <Subjects ids={ids} />
          <button type="button" class="quiet" aria-label="Close" onClick={() => dialog.current?.close()}>
            <Icon name="close" />
          </button>
        </header>
        <RulingSearch own={ids.length > 0 ? own : []} onTable={onTable} tools={tools}>
          <CommonRulings options={own ?? []} />
          <footer>
            {only && (
              <button type="button" onClick={() => subjects.pick(ids)}>
                Pick several
              </button>
            )}
            {at && (
              <button type="button" onClick={leaveFor(() => controls.point(at))}>
                Point
              </button>
            )}
            <button
              type="button"
              onClick={leaveFor(() => {
                controls.cancel();
                controls.pane.value = "rulings";
              })}
            >
              List all
            </button>
          </footer>
        </RulingSearch>
      </div>
    </dialog>
  );
}

/** Puts the menu to the right of its token or to the left, or where there is no room for that, below or above it. */
function placeBeside(menu: HTMLElement, token: DOMRect): void {
  const { width, height } = menu.getBoundingClientRect();
  const within = (start: number, size: number, room: number) => Math.max(GAP, Math.min(start, room - size - GAP));
  const side = [token.right + GAP, token.left - GAP - width].find((x) => x >= GAP && x + width + GAP <= innerWidth);
  const stacked = token.top > innerHeight - token.bottom ? token.top - GAP - height : token.bottom + GAP;
  menu.style.setProperty("--x", `${side ?? within(token.left + (token.width - width) / 2, width, innerWidth)}px`);
  menu.style.setProperty("--y", `${within(side === undefined ? stacked : token.top - GAP, height, innerHeight)}px`);
}
