import { useState } from "preact/hooks";
import { rulesName } from "../../lib/text";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { FileButton } from "../../ui/FileButton";
import { SendButton } from "../../ui/SendButton";
import type { Example, Source } from "../../wire/types";

/** `EncounterPicker` begins an encounter from an example or from a file. */
export function EncounterPicker({ examples, begin }: { examples: Example[]; begin(source: Source): Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function pick(source: Source) {
    setBusy(true);
    setProblem(null);
    await begin(source).catch((error: Error) => setProblem(error.message));
    setBusy(false);
  }

  const read = async (file: File) =>
    pick({ text: await file.text(), format: /\.json$/i.test(file.name) ? "json" : "toml" });

  return (
    <>
      <div class="cards">
        {examples.map(({ id, title, rules, combatants, no_map }) => (
          <SendButton class="card" key={id} disabled={busy} send={() => pick({ example: id })}>
            <b>{title}</b>
            <small>
              {rulesName(rules)} · {combatants} combatants{no_map && " · no\u00a0map"}
            </small>
          </SendButton>
        ))}
        <FileButton card accept=".toml,.json" disabled={busy} take={read}>
          <b>Open an encounter file</b>
          <small>TOML or JSON</small>
        </FileButton>
      </div>
      <ErrorMessage text={problem} />
    </>
  );
}
