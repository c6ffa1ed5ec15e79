import { useId, useState } from "preact/hooks";
import { Suggestions } from "./Suggestions";

/** `AddWordInput` is a text box with an Add button, for a list's next item or a table's next key. */
export function AddWordInput({ label, words, add }: { label: string; words?: string[]; add(word: string): void }) {
  const [typed, setTyped] = useState("");
  const list = useId();

  function submit() {
    if (typed.trim()) add(typed.trim());
    setTyped("");
  }

  return (
    <div class="write-in">
      <input
        type="text"
        aria-label={label}
        placeholder={`${label}…`}
        maxLength={64}
        list={list}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && submit()}
      />
      <button type="button" disabled={!typed.trim()} onClick={submit}>
        Add
      </button>
      <Suggestions id={list} words={words} />
    </div>
  );
}
