import { Tokens } from "../../map/Tokens";
import { isOut } from "../../model/combatants";
import { useControls } from "../../state/context";

/** `LiveTokens` draws the tokens as they walk, and marks those that are selected, can be targeted, or are aimed at. */
export function LiveTokens() {
  const controls = useControls();
  const { view, stage } = controls.table;
  const field = controls.mapField.value;
  const aims = field?.kind === "target" || field?.kind === "targets";
  const targets = aims ? (field.choices ?? []).map((choice) => choice.value) : [];
  const aimedAt = aims ? [controls.draft.value?.values[field.name]].flat() : controls.area.inside.value;
  const marks = (id: string) => ({
    // These two say how things stand now, however far behind the stage is.
    active: id === view.turn,
    beaten: !view.tokens[id] || isOut(view.tokens[id]),
    selected: id === controls.selected.value,
    targetable: targets.includes(id),
    targeted: aimedAt.includes(id),
  });
  return <Tokens view={stage.shown(view)} underway={stage.poses} marks={marks} />;
}
