import { Tokens } from "../../map/Tokens";
import { useControls } from "../../state/context";

/** `LiveTokens` draws the tokens as they walk, and marks those that are selected or can be targeted. */
export function LiveTokens() {
  const controls = useControls();
  const { view, walk } = controls.table;
  const field = controls.mapField.value;
  const targets = field?.kind === "target" ? (field.choices ?? []).map((choice) => choice.value) : [];
  const aimedAt = field?.kind === "target" ? controls.draft.value?.values[field.name] : undefined;
  const marks = (id: string) => ({
    selected: id === controls.selected.value,
    targetable: targets.includes(id),
    targeted: id === aimedAt,
  });
  return <Tokens view={view} underway={walk.underway.value} marks={marks} />;
}
