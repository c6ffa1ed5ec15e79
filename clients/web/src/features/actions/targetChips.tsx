import { useState } from "preact/hooks";
import { isWide } from "../../lib/screen";
import { Portrait } from "../../map/Portrait";
import { useTable } from "../../state/context";
import type { Choice } from "../../wire/types";

/**
 * `useLikeliest` cuts a long list of combatants to the first few and those that are picked, where the cards show the
 * others. It also gives the chip that unfolds the rest.
 */
export function useLikeliest(choices: Choice[], picked: unknown[]) {
  const { view } = useTable();
  const [unfolded, setUnfolded] = useState(false);
  const most = isWide.value ? 8 : 4;
  if (!view.no_map || unfolded || choices.length <= most + 1) return { shown: choices, more: null };
  const shown = choices.filter(({ value }, place) => place < most || picked.includes(value));
  const more = shown.length < choices.length && (
    <button type="button" class="link" onClick={() => setUnfolded(true)}>
      {choices.length - shown.length} more
    </button>
  );
  return { shown, more };
}

/** A chip that names a combatant bears its portrait. */
export function ChipPortrait({ choice }: { choice: Choice }) {
  const { view } = useTable();
  return <Portrait view={view} id={String(choice.value)} />;
}

export const chipClass = ({ warning }: Choice, portrayed = false) =>
  [warning && "doubtful", portrayed && "portrayed"].filter(Boolean).join(" ") || undefined;
