import type { Controls, Pane } from "../acting/controls";
import { DraftForm } from "../acting/DraftForm";
import { keyOf } from "../acting/draft";
import { LockedWhileSending } from "../acting/Sending";
import { useControls } from "../table/context";
import { isWide } from "../table/screen";
import { Icon } from "../widgets/Icon";
import { spoken } from "../widgets/words";
import { Rulings } from "./Rulings";
import { Seats } from "./Seats";
import { Sheet } from "./Sheet";

/** A wide screen always shows the map and the story, so it has no tabs for them. */
function panesOf({ table, pane }: Controls): { panes: Pane[]; shown: Pane } {
  const panes: Pane[] = isWide.value ? ["sheet"] : ["map", "story", "sheet"];
  if (table.isGm) panes.push("rulings", "seats");
  return { panes, shown: panes.includes(pane.value) ? pane.value : "sheet" };
}

export function PaneTabs() {
  const controls = useControls();
  const { panes, shown } = panesOf(controls);
  const show = (pane: Pane) => {
    if (controls.draftInPane.value) controls.cancel();
    controls.pane.value = pane;
  };
  return (
    <nav class="tabs" aria-label="Panes" hidden={panes.length === 1}>
      {panes.map((pane) => (
        <button type="button" key={pane} aria-current={pane === shown} onClick={() => show(pane)}>
          <Icon name={pane} />
          {spoken(pane)}
        </button>
      ))}
    </nav>
  );
}

export function Panes() {
  const controls = useControls();
  const { shown } = panesOf(controls);
  const ruling = controls.draftInPane.value;
  if (shown === "map" || shown === "story") return null;
  const Shown = { sheet: Sheet, rulings: Rulings, seats: Seats }[shown];
  return (
    <aside class="pane" aria-label={spoken(shown)} key={shown}>
      {ruling && (
        <LockedWhileSending>
          <DraftForm key={keyOf(ruling.option)} draft={ruling} />
        </LockedWhileSending>
      )}
      <div hidden={!!ruling}>
        <Shown />
      </div>
    </aside>
  );
}
