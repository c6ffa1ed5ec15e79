import { optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { Menu } from "../../wire/types";
import { OptionButton } from "./OptionButton";
import { StandingOrder } from "./StandingOrders";

/**
 * `PromptAnswers` shows a button for each answer to the open prompt, and the standing order that could answer it from
 * now on.
 */
export function PromptAnswers({ menu: { by, prompt, options } }: { menu: Menu }) {
  const table = useTable();
  const order = table.view.vitals[by]?.orders.find((order) => order.prompt === prompt);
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
      {order && <StandingOrder by={by} order={order} label="From now on" />}
    </>
  );
}
