import type { PawnProps } from "./Pawn";
import { Pawn } from "./Pawn";

/** `TokenBadge` is a pawn among text, for somebody who is in no view. For one who is, use `Portrait`. */
export function TokenBadge(pawn: PawnProps) {
  return (
    <svg class={`badge ${pawn.color}`} viewBox="0 0 100 100" aria-hidden="true">
      <Pawn {...pawn} />
    </svg>
  );
}
