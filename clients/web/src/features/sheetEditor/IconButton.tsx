import { useState } from "preact/hooks";
import { Portrait } from "../../map/Portrait";
import { useTable } from "../../state/context";
import { IconPicker } from "../../ui/IconPicker";

/** `IconButton` is a combatant's portrait for the GM, who taps it to give the combatant another icon. */
export function IconButton({ id }: { id: string }) {
  const table = useTable();
  const [open, setOpen] = useState(false);
  const set = (to = "") => table.act({ by: "gm", step: { do: "edit", target: id, key: "icon", to } });
  return (
    <>
      <button type="button" class="quiet icon-button" onClick={() => setOpen(true)}>
        <Portrait view={table.view} id={id} />
        <small>
          Change<span class="unseen"> the icon</span>
        </small>
      </button>
      {open && <IconPicker value={table.view.tokens[id]?.icon} set={set} close={() => setOpen(false)} />}
    </>
  );
}
