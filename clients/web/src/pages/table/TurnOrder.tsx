import { useEffect, useRef } from "preact/hooks";
import { inTurnOrder, isOut, sideClass } from "../../model/combatants";
import { poolsInWords } from "../../model/pools";
import { useControls } from "../../state/context";
import { TokenBadge } from "../../ui/TokenBadge";

/** `TurnOrder` lists the combatants in turn order. A tap selects one. */
export function TurnOrder() {
  const controls = useControls();
  const { view } = controls.table;
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    if (view.turn) list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "center" });
  }, [view.turn]);

  return (
    <ol class="order" aria-label="Turn order" ref={list}>
      {inTurnOrder(view).map(([id, token]) => {
        const pools = poolsInWords(view.vitals[id]?.gauges);
        return (
          <li key={id} aria-current={id === view.turn} class={isOut(token) ? "out" : undefined}>
            <button
              type="button"
              class={id === view.waiting?.on ? "awaited" : undefined}
              aria-pressed={id === controls.selected.value}
              onClick={() => controls.inspect(id)}
            >
              <TokenBadge name={token.name} color={sideClass(view, token.side)} />
              <span>
                <b>{token.name}</b>
                <small>
                  {view.vitals[id]?.bot && "bot · "}
                  {controls.table.isAway(id) ? "offline" : token.hidden ? "hidden" : token.health}
                  {!isOut(token) && pools.map((pool) => ` · ${pool}`).join("")}
                </small>
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
