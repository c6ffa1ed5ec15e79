import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";
import { Glyph } from "./Glyph";

/** Some browsers read the file only once its download has been confirmed. */
const LINGER_MS = 60_000;

interface Props {
  label: string;
  name: string;
  content(): Promise<Blob>;
  children: ComponentChildren;
}

export function Download({ label, name, content, children }: Props) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function save() {
    setBusy(true);
    try {
      const href = URL.createObjectURL(await content());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), LINGER_MS);
      setProblem("");
    } catch (error) {
      setProblem((error as Error).message);
    }
    setBusy(false);
  }

  return (
    <div class="download">
      <SendButton send={save}>
        <Glyph name="download" />
        {busy ? "Preparing…" : label}
      </SendButton>
      <p class="faint">{children}</p>
      <Problem text={problem} />
    </div>
  );
}
