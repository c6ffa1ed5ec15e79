import { useState } from "preact/hooks";
import { isWide } from "../../lib/screen";
import { groupOptions, hasNoGoodChoice, isAllToFetch, optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { Menu, Option } from "../../wire/types";
import { OptionButton } from "./OptionButton";
import { LoadingOptions, UnfoldedOptions } from "./UnfoldedOptions";

const ALWAYS_SHOWN = 2;

/**
 * `commonest` picks one option from each of the first groups. The very first stay even when refused, so that no other
 * takes their place. With no map to tap, the button for moving is the only way to move, so it goes before a dash.
 */
function commonest(options: Option[], most: number, noMap: boolean): Option[] {
  return groupOptions(options)
    .slice(0, most)
    .flatMap(([, members], place) => {
      const available = members.filter(({ refused }) => !refused);
      if (place >= ALWAYS_SHOWN) return available.filter((one) => !hasNoGoodChoice(one)).slice(0, 1);
      const first = members.find(({ step }) => noMap && (step.do === "stand" || step.do === "move")) ?? members[0];
      return available.find(({ step }) => step.do === first?.step.do) ?? first ?? [];
    });
}

/** `ActionBar` shows a turn's commonest options. More unfolds the others, with why some are refused. */
export function ActionBar({ menu }: { menu: Menu }) {
  const { by, options, more } = menu;
  // More folds up again as soon as anything is sent, which brings the result and Take back into view.
  const table = useTable();
  const { phase } = table.view;
  const sent = table.pending.count.value;
  const [unfoldedAt, setUnfoldedAt] = useState<number | null>(null);
  const unfolded = unfoldedAt === sent;
  if (isAllToFetch(menu)) return <LoadingOptions />;
  const ending = options.find(({ step }) => step.do === "end_turn");
  const front = options.filter((option) => option.front);
  const others = options.filter((option) => option !== ending && !option.front);
  const common = phase === "staging" ? others.filter(({ group }) => group !== "Gear") : others;
  const shown = commonest(common, isWide.value ? 4 : 3, !!table.view.no_map);
  const rest = others.filter((option) => !shown.includes(option));
  return (
    <>
      {front.length > 0 && (
        <div class="options">
          {front.map((option, index) => (
            <OptionButton key={optionKey(option)} by={by} option={option} shortcut={index === 0 ? "c" : undefined} />
          ))}
        </div>
      )}
      <div class="bar">
        <div class="options">
          {shown.map((option, index) => (
            <OptionButton key={optionKey(option)} by={by} option={option} shortcut={String(index + 1)} />
          ))}
        </div>
        <div class="options">
          {(more || unfolded || rest.length > 0) && (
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
      {unfolded && <UnfoldedOptions menu={menu} options={rest} />}
    </>
  );
}
