import { useTable } from "../table/context";
import { initials, sideClass } from "../table/sides";
import type { Token } from "../wire/types";

/** A combatant's token, off the map. */
export function Badge({ token }: { token: Token }) {
  return (
    <span class={`badge ${sideClass(useTable().view, token.side)}`} aria-hidden="true">
      {initials(token.name)}
    </span>
  );
}
