import { useState } from "preact/hooks";
import { useTable } from "../table/context";
import { Check } from "../widgets/Check";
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

/** The prompts that a player's standing orders answer, so that none is forgotten. */
export function OrdersInForce({ orders }: { orders: Order[] }) {
  const given = orders.filter(({ answer, choices }) => answer !== choices[0]);
  if (given.length === 0) return null;
  return (
    <ul class="tags" aria-label="Standing orders in force">
      {given.map(({ prompt, label, answer }) => (
        <li key={prompt}>
          {label}: {answer}
        </li>
      ))}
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
