import { optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { Menu } from "../../wire/types";
import { OptionButton } from "./OptionButton";
import { StandingOrder } from "./StandingOrders";

/**
 * `PromptAnswers` shows a button for each answer to the open prompt, and the standing orders that could answer it from
 * now on.
 */
export function PromptAnswers({ menu: { by, prompt, options } }: { menu: Menu }) {
  const table = useTable();
  // An ability has a standing order of its own, under its id.
  const abilities = options.map(({ step }) => (step.do === "cast" ? step.spell : step.do === "ability" && step.name));
  const all = table.view.vitals[by]?.orders ?? [];
  const own = all.filter((order) => abilities.includes(order.prompt));
  const orders = own.length > 0 ? own : all.filter((order) => order.prompt === prompt);
  return (
    <>
      <div class="options answers">
        {options.map((option, index) => (
          <OptionButton
            key={optionKey(option)}
            by={by}
            option={option}
            shortcut={index < 9 ? `${index + 1}` : undefined}
          />
        ))}
      </div>
      {orders.map((order) => (
        <StandingOrder
          key={order.prompt}
          by={by}
          order={order}
          label={orders.length > 1 ? `${order.label}, from now on` : "From now on"}
        />
      ))}
    </>
  );
}
