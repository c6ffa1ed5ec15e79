import { useEffect, useState } from "preact/hooks";
import { OptionGroups } from "../../features/actions/OptionButton";
import { InventButton } from "../../features/inventing/InventDialog";
import { useControls, useTable } from "../../state/context";
import type { Option } from "../../wire/types";
import { DownloadLog } from "./DownloadLog";
import { EditMapButton } from "./EditMap";

/** `RulingsPane` lists the GM's rulings on one combatant, or on the table. */
export function RulingsPane() {
  const { table, subject, selected } = useControls();
  const [onTable, setOnTable] = useState(false);
  const target = onTable ? null : (subject.value ?? null);
  useEffect(() => selected.subscribe((id) => id && setOnTable(false)), [selected]);
  return (
    <>
      <div class="segments">
        {subject.value && (
          <button type="button" aria-pressed={target !== null} onClick={() => setOnTable(false)}>
            On {table.nameOf(subject.value)}
          </button>
        )}
        <button type="button" aria-pressed={target === null} onClick={() => setOnTable(true)}>
          On the table
        </button>
      </div>
      <EditMapButton />
      {target !== null && <InventButton who={target} />}
      <RulingOptions key={target} target={target} />
      {target === null && <DownloadLog />}
    </>
  );
}

function RulingOptions({ target }: { target: string | null }) {
  const table = useTable();
  const [options, setOptions] = useState<Option[]>([]);
  useEffect(() => {
    table.ask({ type: "rulings", target }).then((reply) => reply?.type === "rulings" && setOptions(reply.options));
  }, [table, target, table.view]);
  return <OptionGroups by="gm" options={options} isRuling />;
}
