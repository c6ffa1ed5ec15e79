import type { ComponentChildren } from "preact";

interface Props {
  accept: string;
  take(file: File): Promise<void>;
  /** A large target, for what a panel is mainly about. */
  card?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** `FileButton` is a button that opens the browser's file picker. */
export function FileButton({ accept, take, card, disabled, children }: Props) {
  async function pick(input: HTMLInputElement) {
    if (input.files?.[0]) await take(input.files[0]);
    // So that the same file, once corrected, can be picked again.
    input.value = "";
  }

  return (
    <label class={card ? "card button file" : "button file"}>
      {children}
      <input
        class="unseen"
        type="file"
        accept={accept}
        disabled={disabled}
        onChange={(event) => pick(event.currentTarget)}
      />
    </label>
  );
}
