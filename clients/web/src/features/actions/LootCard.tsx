import type { ComponentChildren } from "preact";
import { splitOffLoot } from "../../model/loot";
import { optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { Menu } from "../../wire/types";
import { OptionButton } from "./OptionButton";

/**
 * `LootCard` shows what lies in the open chests and on the searched bodies within reach, where one tap takes a thing
 * or all. Its children draw the rest of the menu. In a fight it is folded, and stands below them.
 */
export function LootCard({ menu, children }: { menu: Menu; children(rest: Menu): ComponentChildren }) {
  const { view } = useTable();
  const [sources, rest] = splitOffLoot(view, menu);
  const fighting = view.phase === "fighting";
  const cards = sources.map(({ key, name, options }) => (
    <details key={key} class="loot" open={!fighting}>
      <summary>{name}</summary>
      <div class="options">
        {options.map((option) => {
          const { item, text, coins } = option.step;
          const emphasis = item || text || coins ? undefined : "primary";
          return <OptionButton key={optionKey(option)} by={menu.by} option={option} emphasis={emphasis} />;
        })}
      </div>
    </details>
  ));
  return (
    <>
      {!fighting && cards}
      {children(rest)}
      {fighting && cards}
    </>
  );
}
