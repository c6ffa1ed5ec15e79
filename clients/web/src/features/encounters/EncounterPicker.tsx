import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { rulesName } from "../../lib/text";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { FileButton } from "../../ui/FileButton";
import { SendButton } from "../../ui/SendButton";
import type { Example, Source } from "../../wire/types";

interface Props {
  examples: Example[];
  /** Draws an example, where there is room for that. */
  picture?(example: Example): ComponentChildren;
  begin(source: Source): Promise<unknown>;
}

/** `EncounterPicker` begins an encounter from an example or from a file. */
export function EncounterPicker({ examples, picture, begin }: Props) {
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
        {examples.map((one) => (
          <SendButton
            class={picture ? "card pictured" : "card"}
            key={one.id}
            disabled={busy}
            send={() => pick({ example: one.id })}
          >
            {picture?.(one)}
            <b>{one.title}</b>
            {picture && one.follows && <small>Follows {one.follows}</small>}
            <small>
              {!(picture && one.follows) && `${rulesName(one.rules)} · `}
              {one.combatants} combatants{one.no_map && " · no\u00a0map"}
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
