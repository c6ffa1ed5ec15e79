import { useState } from "preact/hooks";
import { StandingOrder } from "../panes/Orders";
import { useTable } from "../table/context";
import { isWide } from "../table/screen";
import type { Menu, Option } from "../wire/types";
import { hasNoGoodChoice, keyOf } from "./draft";
import { grouped, OptionButton, OptionGroups } from "./OptionButton";

const ALWAYS_AT_HAND = 2;

/** One from each of the first groups. The commonest stay even when refused, so that no other takes their place. */
function commonest(options: Option[], most: number): Option[] {
  return grouped(options)
    .slice(0, most)
    .flatMap(([, members], place) => {
      const available = members.filter(({ refused }) => !refused);
      if (place >= ALWAYS_AT_HAND) return available.filter((one) => !hasNoGoodChoice(one)).slice(0, 1);
      return available.find(({ step }) => step.do === members[0]?.step.do) ?? members.slice(0, 1);
    });
}

/** A turn's options: the common ones at hand, and all of them, with why some are refused, one tap away. */
export function ActionBar({ menu: { by, options } }: { menu: Menu }) {
  // More folds up again as soon as anything is sent, which brings the result and Take back into view.
  const sent = useTable().pending.count.value;
  const [unfoldedAt, setUnfoldedAt] = useState<number | null>(null);
  const unfolded = unfoldedAt === sent;
  const ending = options.find(({ step }) => step.do === "end_turn");
  const front = options.filter((option) => option.front);
  const others = options.filter((option) => option !== ending && !option.front);
  const atHand = commonest(others, isWide.value ? 4 : 3);
  const rest = others.filter((option) => option.refused || !atHand.includes(option));
  return (
    <>
      {front.length > 0 && (
        <div class="options">
          {front.map((option, index) => (
            <OptionButton key={keyOf(option)} by={by} option={option} shortcut={index === 0 ? "c" : undefined} />
          ))}
        </div>
      )}
      <div class="bar">
        <div class="options">
          {atHand.map((option, index) => (
            <OptionButton key={keyOf(option)} by={by} option={option} shortcut={String(index + 1)} />
          ))}
        </div>
        <div class="options">
          {rest.length > 0 && (
            <button
              type="button"
              class="option"
              aria-expanded={unfolded}
              aria-keyshortcuts="m"
              onClick={() => setUnfoldedAt(unfolded ? null : sent)}
            >
              <b>{unfolded ? "Less" : "More"}</b>
            </button>
          )}
          {ending && <OptionButton by={by} option={ending} shortcut="e" emphasis="primary" />}
        </div>
      </div>
      {unfolded && <OptionGroups by={by} options={rest} />}
    </>
  );
}

export function Answers({ menu: { by, prompt, options } }: { menu: Menu }) {
  const table = useTable();
  const order = table.view.vitals[by]?.orders.find((order) => order.prompt === prompt);
  return (
    <>
      <div class="options answers">
        {options.map((option, index) => (
          <OptionButton key={keyOf(option)} by={by} option={option} shortcut={index < 9 ? `${index + 1}` : undefined} />
        ))}
      </div>
      {order && <StandingOrder by={by} order={order} label="From now on" />}
    </>
  );
}
