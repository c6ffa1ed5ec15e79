import { useEffect, useState } from "preact/hooks";
import { optionKey } from "../../model/options";
import { useTable } from "../../state/context";
import type { Option } from "../../wire/types";
import { OptionButton } from "./OptionButton";

const WANTED = ["lead", "wake"];

/** `GmExploring` brings forward the rulings that exploring calls for: leading and waking. */
export function GmExploring({ target }: { target: string }) {
  const table = useTable();
  const [options, setOptions] = useState<Option[]>([]);
  useEffect(() => {
    table.ask({ type: "rulings", target }).then((reply) => {
      if (reply?.type === "rulings") setOptions(reply.options.filter(({ step }) => WANTED.includes(String(step.do))));
    });
  }, [table, target, table.view]);
  return (
    <>
      {options.map((option) => (
        <OptionButton key={optionKey(option)} by="gm" option={option} />
      ))}
    </>
  );
}
