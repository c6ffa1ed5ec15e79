import type { ComponentChildren } from "preact";

interface Props {
  accept: string;
  take(file: File): Promise<void>;
  /** A large target, for what a panel is mainly about. */
  card?: boolean;
  children: ComponentChildren;
}

export function FileButton({ accept, take, card, children }: Props) {
  async function pick(input: HTMLInputElement) {
    if (input.files?.[0]) await take(input.files[0]);
    input.value = "";
  }

  return (
    <label class={card ? "card button file" : "button file"}>
      {children}
      <input class="unseen" type="file" accept={accept} onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}
