import { useState } from "preact/hooks";
import { humanize } from "../../lib/text";
import { isOut } from "../../model/combatants";
import { useTable } from "../../state/context";
import { Checkbox } from "../../ui/Checkbox";
import { Icon } from "../../ui/Icon";
import type { Order } from "../../wire/types";

/** `StandingOrders` edits how a combatant answers each kind of prompt without being asked. */
export function StandingOrders({ by, side, orders }: { by: string; side: string; orders: Order[] }) {
  const table = useTable();
  const [thisRound, setThisRound] = useState(false);
  const [wholeSide, setWholeSide] = useState(false);
  return (
    <section class="orders">
      <h3>Standing orders</h3>
      {orders.map((order) => (
        <StandingOrder key={order.prompt} by={by} order={order} thisRound={thisRound} side={wholeSide ? side : null} />
      ))}
      <Checkbox checked={thisRound} set={setThisRound}>
        Changes last this round only
      </Checkbox>
      {table.isGm && (
        <Checkbox checked={wholeSide} set={setWholeSide}>
          Changes are for the whole side
        </Checkbox>
      )}
    </section>
  );
}

/** A badge for each of a player's standing orders. A tap has them asked again: for this round, if it was "never". */
export function StandingOrderBadges() {
  const table = useTable();
  const { tokens, vitals } = table.view;
  const standing = table.seat.combatants.filter((id) => tokens[id] && !isOut(tokens[id]));
  const badges = new Map<string, { order: Order; bearers: string[] }>();
  for (const id of standing) {
    for (const order of vitals[id]?.orders ?? []) {
      if (!order.this_round && order.answer === order.choices[0] && !order.choices.includes(ANY_ROLL)) continue;
      const unarmed = order.choices.includes(ANY_ROLL) && order.answer !== ANY_ROLL;
      const alike = unarmed ? order.prompt : `${order.prompt} ${order.answer} ${order.this_round}`;
      badges.set(alike, { order, bearers: [...(badges.get(alike)?.bearers ?? []), id] });
    }
  }
  if (badges.size === 0) return null;
  return (
    <ul class="badges" aria-label="Standing orders in force">
      {[...badges].map(([alike, { order, bearers }]) => (
        <OrderBadge key={alike} order={order} bearers={bearers} named={bearers.length < standing.length} />
      ))}
    </ul>
  );
}

/** The order that asks before every roll. Arming sets it, for a prompt that has it. */
const ANY_ROLL = "any_roll";

/** One badge serves all of a player's characters who have the same order. */
function OrderBadge({ order, bearers, named }: { order: Order; bearers: string[]; named: boolean }) {
  const table = useTable();
  const { prompt, label, answer, choices, this_round } = order;
  const [whenArmed, whenNot] = choices.includes(ANY_ROLL) ? [ANY_ROLL, choices[0]] : [choices[0], "never"];
  const armed = answer === whenArmed && this_round;
  const arms = armed || answer === whenNot || answer === "never";
  const next = armed ? whenNot : arms ? whenArmed : choices[0];
  const step = { do: "order", prompt, answer: next, this_round: arms || this_round };
  const inForce = `${label}: ${humanize(answer).toLowerCase()}`;
  const text = armed ? `${label} armed this round` : arms ? `Arm ${label.toLowerCase()}` : inForce;
  const whose = named ? `${bearers.map((id) => table.nameOf(id)).join(", ")} · ` : "";
  return (
    <li>
      <button
        type="button"
        aria-pressed={arms ? armed : undefined}
        title={arms ? "Be asked for this reaction, for one round" : "Be asked again"}
        onClick={() => Promise.all(bearers.map((by) => table.act({ by, step }, "Standing order")))}
      >
        {whose + text}
        {!arms && <Icon name="close" />}
      </button>
    </li>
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
    table.act(
      side ? { by: "gm", step: { ...step, side } } : { by, step },
      `Standing order for ${order.label.toLowerCase()}`,
    );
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
            {humanize(answer)}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
