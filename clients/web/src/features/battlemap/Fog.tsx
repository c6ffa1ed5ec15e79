import { useLayoutEffect, useState } from "preact/hooks";
import { SightFog } from "../../map/SightFog";
import { PARTY } from "../../model/combatants";
import type { Tile } from "../../model/tiles";
import { useTable } from "../../state/context";

/** Dims what this seat's side does not see. The GM is shown, more faintly, what the party does not. */
export function Fog() {
  const table = useTable();
  const { map, doors, explored, tokens, lighting } = table.view;
  const [seen, setSeen] = useState<Tile[] | null>(null);
  const { delay, sees_all } = table.seat;
  const sides = new Set([PARTY, ...table.seat.combatants.map((id) => tokens[id]?.side)]);
  const eyes = Object.values(tokens).filter((token) => sides.has(token.side));
  const vantage = eyes.map(({ at, size, health }) => `${at} ${size} ${health}`).join();

  useLayoutEffect(() => {
    if (!delay) table.ask({ type: "sight" }).then((reply) => reply?.type === "sight" && setSeen(reply.tiles));
  }, [table, map, doors, explored, lighting, vantage, table.online.value]);

  const tiles = delay ? table.unlogged.seen.value : seen;
  return tiles && <SightFog view={table.view} seen={tiles} thin={table.isGm || sees_all} />;
}
