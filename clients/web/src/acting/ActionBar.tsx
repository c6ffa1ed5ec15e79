import { useState } from "preact/hooks";
import { StandingOrder } from "../panes/Orders";
import { useControls } from "../table/context";
import { isWide } from "../table/screen";
import type { Menu } from "../wire/types";
import { keyOf, OptionButton, OptionGroups } from "./OptionButton";

/** A turn's options: the common ones at hand, and all of them, with why some are refused, one tap away. */
export function ActionBar({ menu: { by, options } }: { menu: Menu }) {
  const [unfolded, setUnfolded] = useState(false);
  const ending = options.find(({ step }) => step.do === "end_turn");
  const others = options.filter((option) => option !== ending);
  const atHand = others.filter(({ refused }) => !refused).slice(0, isWide.value ? 4 : 2);
  return (
    <>
      <div class="options bar">
        {atHand.map((option, index) => (
          <OptionButton key={keyOf(option)} by={by} option={option} shortcut={String(index + 1)} />
        ))}
        {others.length > atHand.length && (
          <button
            type="button"
            class="option more"
            aria-expanded={unfolded}
            aria-keyshortcuts="m"
            onClick={() => setUnfolded(!unfolded)}
          >
            <b>{unfolded ? "Less" : "More"}</b>
          </button>
        )}
        {ending && <OptionButton by={by} option={ending} shortcut="e" emphasis="primary" />}
      </div>
      {unfolded && <OptionGroups by={by} options={others.filter((option) => !atHand.includes(option))} />}
    </>
  );
}

export function Answers({ menu: { by, prompt, options } }: { menu: Menu }) {
  const { table, undo } = useControls();
  const order = table.view.vitals[by]?.orders.find((order) => order.prompt === prompt);
  const answers = options.filter((option) => option !== undo.value);
  return (
    <>
      <div class="options answers">
        {answers.map((option, index) => (
          <OptionButton key={keyOf(option)} by={by} option={option} shortcut={index < 9 ? `${index + 1}` : undefined} />
        ))}
      </div>
      {order && <StandingOrder by={by} order={order} label="From now on" />}
    </>
  );
}
