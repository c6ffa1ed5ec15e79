import { initials } from "../model/combatants";

/** `TokenBadge` draws a combatant's initials in its side's color, for lists. `color` comes from `sideClass`. */
export function TokenBadge({ name, color }: { name: string; color: string }) {
  return (
    <span class={`badge ${color}`} aria-hidden="true">
      {initials(name)}
    </span>
  );
}
