import type { ComponentChildren } from "preact";

interface Props {
  checked: boolean;
  set(checked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ checked, set, children }: Props) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => set(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
