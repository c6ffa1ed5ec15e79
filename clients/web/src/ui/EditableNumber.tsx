import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  value: number;
  /** Without this, it is only a number. */
  set?(value: number): void;
}

/** `EditableNumber` is a number that is edited in place. Enter sends it, and Escape or leaving drops it. */
export function EditableNumber({ label, value, set }: Props) {
  const [editing, setEditing] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const byKey = useRef(false);

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
    if (byKey.current) button.current?.focus();
    byKey.current = false;
  }, [editing]);

  function press(event: KeyboardEvent) {
    const typed = field.current?.valueAsNumber ?? value;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter" && Number.isInteger(typed) && typed !== value) set?.(typed);
    byKey.current = true;
    setEditing(false);
  }

  if (!set) return <>{value}</>;
  if (!editing) {
    return (
      <button
        type="button"
        class="editable"
        ref={button}
        aria-label={`Change ${label}: ${value}`}
        onClick={() => setEditing(true)}
      >
        {value}
      </button>
    );
  }
  return (
    <input
      class="editable"
      type="number"
      ref={field}
      aria-label={`New ${label}`}
      defaultValue={value}
      onKeyDown={press}
      onBlur={() => setEditing(false)}
    />
  );
}
