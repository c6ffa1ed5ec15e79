import { initials } from "../table/sides";

/** `color` is the class of its side, from `sideClass`. */
export function Badge({ name, color }: { name: string; color: string }) {
  return (
    <span class={`badge ${color}`} aria-hidden="true">
      {initials(name)}
    </span>
  );
}
