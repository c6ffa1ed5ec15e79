import { useState } from "preact/hooks";
import { leaderIn, sortForExploring } from "../../model/exploring";
import { isAllToFetch, optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { TableState } from "../../state/table/tableState";
import type { Menu, Option } from "../../wire/types";
import { OptionButton } from "./OptionButton";
import { LoadingOptions, UnfoldedOptions } from "./UnfoldedOptions";

const DRAWERS = [
  { list: "using", label: "Use", shortcut: "i" },
  { list: "others", label: "More", shortcut: "m" },
] as const;

function howToWalk({ isGm, view }: TableState, follows: boolean): string {
  if (view.no_map) return "Say where you go. There are no turns.";
  if (isGm) return "Click a tile twice to walk there.";
  return follows ? "Tap the map to go your own way." : "Tap the map to walk. There are no turns.";
}

/**
 * `ExploringBar` shows what is within reach, above a row that never changes. Use unfolds light, items, spells, healing
 * and handing over, and More all the rest.
 */
export function ExploringBar({ menu }: { menu: Menu }) {
  const { by, options } = menu;
  const table = useTable();
  const sent = table.pending.count.value;
  const { slip } = table.offer.value;
  const [opened, setOpened] = useState<{ list: "using" | "others"; at: number } | null>(null);
  const unfolded = opened?.at === sent ? opened.list : null;
  if (isAllToFetch(menu)) return <LoadingOptions />;
  const sorted = sortForExploring(options);
  const button = (option: Option) => <OptionButton key={optionKey(option)} by={by} option={option} />;
  return (
    <>
      <div class="options at-hand">
        {sorted.here.map(button)}
        {sorted.here.length === 0 && <p class="advice">{howToWalk(table, !!leaderIn(options))}</p>}
      </div>
      <div class="options at-hand steady">
        {sorted.always.map(button)}
        {DRAWERS.map(({ list, label, shortcut }) => (
          <button
            type="button"
            key={list}
            class="option"
            aria-expanded={unfolded === list}
            aria-keyshortcuts={shortcut}
            onClick={() => setOpened(unfolded === list ? null : { list, at: sent })}
          >
            <b>{label}</b>
          </button>
        ))}
      </div>
      {unfolded === "others" && !!slip && (
        <OptionButton by="" option={{ label: "Take back", group: "", step: { do: "take_back", entry: slip } }} />
      )}
      {unfolded && <UnfoldedOptions menu={menu} options={sorted[unfolded]} />}
    </>
  );
}
