interface Props {
  label: string;
  value: number;
  least: number;
  most: number;
  step?: number | "any";
  set(value: number): void;
}

/**
 * `NumberInput` is a number box that reports its value only once that is entered, since a half-typed one might do harm.
 */
export function NumberInput({ label, value, least, most, step, set }: Props) {
  function enter(input: HTMLInputElement) {
    if (input.reportValidity()) set(input.valueAsNumber);
  }

  return (
    <label class="rubric">
      <span>{label}</span>
      <input
        type="number"
        required
        min={least}
        max={most}
        step={step}
        defaultValue={value}
        ref={(input) => void (input && input !== document.activeElement && Object.assign(input, { value }))}
        onChange={(event) => enter(event.currentTarget)}
      />
    </label>
  );
}
