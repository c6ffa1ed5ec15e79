import { useEffect, useState } from "preact/hooks";
import { useTable } from "../../state/context";
import type { Option } from "../../wire/types";

/** `useRulings` asks for the rulings on these combatants or, with none, on the table. It gives null until they come. */
export function useRulings(ids: string[]): Option[] | null {
  const table = useTable();
  const key = JSON.stringify(ids);
  const [answer, setAnswer] = useState<{ key: string; options: Option[] }>();
  useEffect(() => {
    const [target = null, ...also] = ids;
    table
      .ask({ type: "rulings", target, also })
      .then((reply) => reply?.type === "rulings" && setAnswer({ key, options: reply.options }));
  }, [table, key, table.view]);
  return answer?.key === key ? answer.options : null;
}
