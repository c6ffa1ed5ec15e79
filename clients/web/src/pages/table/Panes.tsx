import { DraftForm } from "../../features/actions/DraftForm";
import { LockedWhileSending } from "../../features/actions/SendingStatus";
import { isWide } from "../../lib/screen";
import { muted } from "../../lib/speaker";
import { humanize } from "../../lib/text";
import { optionKey } from "../../model/options";
import { BlowSoundsSwitch } from "../../state/blowSounds";
import { useControls } from "../../state/context";
import type { Controls, Pane } from "../../state/controls/controls";
import { Icon } from "../../ui/Icon";
import { SheetPane } from "./SheetPane";
import { hearsBlowsUnasked } from "./turnAlerts";
import { useGmParts } from "./WithGmParts";

/** A wide screen always shows the map and the story, so it has no tabs for them. */
function panesOf({ table, pane }: Controls): { panes: Pane[]; shown: Pane } {
  const panes: Pane[] = isWide.value ? ["sheet"] : ["map", "story", "sheet"];
  if (table.isGm) panes.push("rulings", "seats");
  return { panes, shown: panes.includes(pane.value) ? pane.value : "sheet" };
}

export function PaneTabs() {
  const controls = useControls();
  const { panes, shown } = panesOf(controls);
  const isLineup = (pane: Pane) => pane === "map" && controls.table.view.no_map;
  const show = (pane: Pane) => {
    if (controls.draftInPane.value) controls.cancel();
    controls.pane.value = pane;
  };
  return (
    <nav class="tabs" aria-label="Panes" hidden={panes.length === 1}>
      {panes.map((pane) => (
        <button type="button" key={pane} aria-current={pane === shown} onClick={() => show(pane)}>
          <Icon name={isLineup(pane) ? "cards" : pane} />
          {isLineup(pane) ? "Fight" : humanize(pane)}
        </button>
      ))}
    </nav>
  );
}

/** `Panes` shows the sheet, rulings or seats pane, whichever is chosen. */
export function Panes() {
  const controls = useControls();
  const gm = useGmParts();
  const { shown } = panesOf(controls);
  const ruling = controls.draftInPane.value;
  if (shown === "map" || shown === "story") return null;
  const Shown = { sheet: SheetPane, rulings: gm?.RulingsPane, seats: gm?.SeatsPane }[shown];
  return (
    <aside class="pane" aria-label={humanize(shown)} key={shown}>
      {ruling && (
        <LockedWhileSending>
          <DraftForm key={optionKey(ruling.option)} draft={ruling} />
        </LockedWhileSending>
      )}
      <div hidden={!!ruling}>
        {Shown && <Shown />}
        {shown === "sheet" && !isWide.value && !muted.value && (
          <BlowSoundsSwitch byDefault={hearsBlowsUnasked(controls.table)} inWords />
        )}
      </div>
    </aside>
  );
}
