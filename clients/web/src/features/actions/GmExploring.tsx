import { useEffect, useState } from "preact/hooks";
import { optionKey } from "../../model/options";
import { useControls } from "../../state/context";
import type { Option } from "../../wire/types";
import { OptionButton } from "./OptionButton";

/** `GmExploring` brings forward the rulings that exploring calls for: on the selected combatant, and a rest. */
export function GmExploring() {
  const { table, selected } = useControls();
  const target = selected.value;
  const [options, setOptions] = useState<Option[]>([]);
  useEffect(() => {
    const wanted = target ? ["lead", "wake"] : ["rest"];
    table.ask({ type: "rulings", target }).then((reply) => {
      if (reply?.type === "rulings") setOptions(reply.options.filter(({ step }) => wanted.includes(String(step.do))));
    });
  }, [table, target, table.view]);
  return (
    <div class="options">
      {options.map((option) => (
        <OptionButton key={optionKey(option)} by="gm" option={option} isRuling={!target} />
      ))}
    </div>
  );
}
