import { useState } from "preact/hooks";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";
import { spoken } from "../widgets/words";
import type { Example, Source } from "../wire/types";

export function EncounterPicker({ examples, begin }: { examples: Example[]; begin(source: Source): Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function pick(source: Source) {
    setBusy(true);
    setProblem(null);
    await begin(source).catch((error: Error) => setProblem(error.message));
    setBusy(false);
  }

  async function read(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    await pick({ text: await file.text(), format: /\.json$/i.test(file.name) ? "json" : "toml" });
    // So that the same file, once mended, can be picked again.
    input.value = "";
  }

  return (
    <>
      <div class="cards">
        {examples.map(({ id, title, rules, combatants }) => (
          <SendButton class="card" key={id} disabled={busy} send={() => pick({ example: id })}>
            <b>{title}</b>
            <small>
              {spoken(rules)} · {combatants} combatants
            </small>
          </SendButton>
        ))}
        <label class="card button file">
          <b>Open an encounter file</b>
          <small>TOML or JSON</small>
          <input
            class="unseen"
            type="file"
            accept=".toml,.json"
            disabled={busy}
            onChange={(event) => read(event.currentTarget)}
          />
        </label>
      </div>
      <Problem text={problem} />
    </>
  );
}
