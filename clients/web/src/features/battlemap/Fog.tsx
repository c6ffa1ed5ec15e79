import { useEffect, useMemo, useState } from "preact/hooks";
import { PARTY } from "../../model/combatants";
import type { Tile } from "../../model/tiles";
import { allButPath } from "../../model/tiles";
import { useTable } from "../../state/context";

/** Dims what this seat's side does not see. The GM is shown, more faintly, what the party does not. */
export function Fog() {
  const table = useTable();
  const { map, doors, tokens, lighting } = table.view;
  const [seen, setSeen] = useState<Tile[] | null>(null);
  const sides = new Set([PARTY, ...table.seat.combatants.map((id) => tokens[id]?.side)]);
  const eyes = Object.values(tokens).filter((token) => sides.has(token.side));
  const vantage = eyes.map(({ at, size, health }) => `${at} ${size} ${health}`).join();

  useEffect(() => {
    table.ask({ type: "sight" }).then((reply) => reply?.type === "sight" && setSeen(reply.tiles));
  }, [table, map, doors, lighting, vantage, table.online.value]);

  const unseen = useMemo(() => (seen ? allButPath(map, seen) : ""), [map, seen]);
  return <path class={table.isGm ? "fog thin" : "fog"} d={unseen} />;
}
