import { useState } from "preact/hooks";
import { useTable } from "../table/context";
import { Check } from "../widgets/Check";
import { Icon } from "../widgets/Icon";
import { spoken } from "../widgets/words";
import type { Order } from "../wire/types";

export function Orders({ by, side, orders }: { by: string; side: string; orders: Order[] }) {
  const table = useTable();
  const [thisRound, setThisRound] = useState(false);
  const [wholeSide, setWholeSide] = useState(false);
  return (
    <section class="orders">
      <h3>Standing orders</h3>
      {orders.map((order) => (
        <StandingOrder key={order.prompt} by={by} order={order} thisRound={thisRound} side={wholeSide ? side : null} />
      ))}
      <Check checked={thisRound} set={setThisRound}>
        Changes last this round only
      </Check>
      {table.isGm && (
        <Check checked={wholeSide} set={setWholeSide}>
          Changes are for the whole side
        </Check>
      )}
    </section>
  );
}

/** A badge for each of a player's standing orders. A tap has them asked again: for this round, if it was "never". */
export function OrdersInForce({ by }: { by: string }) {
  const table = useTable();
  const orders = table.view.vitals[by]?.orders ?? [];
  const given = orders.filter(({ answer, choices, this_round }) => this_round || answer !== choices[0]);
  const whose = table.seat.combatants.length > 1 ? `${table.nameOf(by)} · ` : "";
  if (given.length === 0) return null;
  return (
    <ul class="badges" aria-label="Standing orders in force">
      {given.map(({ prompt, label, answer, choices: [asking], this_round }) => {
        const armed = answer === asking;
        const arms = armed || answer === "never";
        const step = { do: "order", prompt, answer: armed ? "never" : asking, this_round: arms || this_round };
        const text = armed ? `${label} armed this round` : arms ? `Arm ${label.toLowerCase()}` : `${label}: ${answer}`;
        return (
          <li key={prompt}>
            <button
              type="button"
              aria-pressed={arms ? armed : undefined}
              title={arms ? "Be asked for this reaction, for one round" : "Be asked again"}
              onClick={() => table.act({ by, step })}
            >
              {whose + text}
              {!arms && <Icon name="close" />}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

interface Props {
  by: string;
  order: Order;
  label?: string;
  thisRound?: boolean;
  side?: string | null;
}

export function StandingOrder({ by, order, label = order.label, thisRound = false, side }: Props) {
  const table = useTable();

  function give(answer: string) {
    const step = { do: "order", prompt: order.prompt, answer, this_round: thisRound };
    table.act(side ? { by: "gm", step: { ...step, side } } : { by, step });
  }

  return (
    <fieldset class="standing-order">
      <legend>
        {label}
        {order.this_round && " (this round)"}
      </legend>
      <div class="segments">
        {order.choices.map((answer) => (
          <button type="button" key={answer} aria-pressed={answer === order.answer} onClick={() => give(answer)}>
            {spoken(answer)}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
