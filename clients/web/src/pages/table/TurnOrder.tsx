import { useEffect, useMemo, useRef } from "preact/hooks";
import { OrderItem } from "../../features/turnOrder/OrderItem";
import { OrderDragging } from "../../features/turnOrder/orderDragging";
import { Portrait } from "../../map/Portrait";
import { inTurnOrder, isFighting, isOut, PARTY, standingOf } from "../../model/combatants";
import { waitingFoes } from "../../model/exploring";
import { poolsInWords } from "../../model/pools";
import { withLooks } from "../../model/stage/steps";
import { useControls } from "../../state/context";
import { MenuHandle } from "../../ui/MenuHandle";
import type { Token } from "../../wire/types";

/** `TurnOrder` lists the combatants in turn order, or while exploring those who are about. A tap selects one. */
export function TurnOrder() {
  const controls = useControls();
  const view = withLooks(controls.table.view, controls.table.stage.looks.value);
  const list = useRef<HTMLOListElement>(null);
  const dragging = useMemo(() => new OrderDragging(controls), [controls]);
  const exploring = view.phase === "exploring";
  const waiting = view.phase === "ended" ? [] : waitingFoes(view);
  // Those who fell in an earlier fight have no place in this one.
  const isLeftBehind = (id: string, token: Token) =>
    !!view.fights_over && token.side !== PARTY && isOut(token) && !view.order.includes(id);
  const about = inTurnOrder(view).filter(([id, token]) => !waiting.includes(id) && !isLeftBehind(id, token));
  const party = about.filter(([, { side }]) => side === PARTY);
  const foes = about.filter(([, token]) => token.side !== PARTY && !isOut(token));

  useEffect(() => {
    if (view.turn) list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "center" });
  }, [view.turn]);

  return (
    <ol class="order" aria-label={exploring ? "Who is here" : "Turn order"} ref={list}>
      {(exploring ? [...party, ...foes] : about).map(([id, token]) => {
        const pools = exploring ? [] : poolsInWords(view.vitals[id]?.gauges);
        return (
          <OrderItem key={id} id={id} dragging={dragging}>
            <button
              type="button"
              class={id === view.waiting?.on ? "awaited" : undefined}
              aria-pressed={controls.subjects.isChosen(id)}
              onClick={() => controls.inspect(id)}
            >
              <Portrait view={view} id={id} />
              <span>
                <b>{token.name}</b>
                <small data-incidental>
                  {view.vitals[id]?.bot && "bot · "}
                  {controls.table.isAway(id) ? "offline" : token.hidden ? "hidden" : standingOf(token)}
                  {isFighting(token) && pools.map((pool) => ` · ${pool}`).join("")}
                </small>
              </span>
            </button>
            {controls.subjects.hasHandle(id) && <MenuHandle />}
          </OrderItem>
        );
      })}
    </ol>
  );
}
