import { signal } from "@preact/signals";
import type { TableMapProps } from "../../features/mapEditor/tableEditing";
import { useControls, useTable } from "../../state/context";
import { Bundle } from "../../ui/Bundle";

const isEditing = signal(false);
const setEditing = (editing: boolean) => {
  isEditing.value = editing;
};

export function EditMapButton() {
  const { table, subjects } = useControls();
  if (table.view.no_map) return null;
  const edit = () => {
    subjects.closeMenu();
    setEditing(true);
  };
  return (
    <div class="chips">
      <button type="button" onClick={edit}>
        Edit the map
      </button>
    </div>
  );
}

/** `EditMap` lays the map editor over the GM's map and panes, once that is asked for. */
export function EditMap() {
  const table = useTable();
  if (!isEditing.value) return null;
  const props: TableMapProps = {
    view: table.view,
    access: { key: table.secret, table: table.id, rules: "" },
    async rule(step) {
      const taken = await table.act({ by: "gm", step });
      return { view: table.view, refusal: taken ? null : (table.notice.value ?? "That was refused.") };
    },
    close: () => setEditing(false),
  };
  return (
    <div class="editing-map">
      <Bundle name="mapEditor" props={props} />
    </div>
  );
}
