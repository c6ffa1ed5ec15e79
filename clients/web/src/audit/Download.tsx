import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../widgets/download";
import { Icon } from "../widgets/Icon";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";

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
      download(await content(), name);
      setProblem("");
    } catch (error) {
      setProblem((error as Error).message);
    }
    setBusy(false);
  }

  return (
    <div class="download">
      <SendButton send={save}>
        <Icon name="download" />
        {busy ? "Preparing…" : label}
      </SendButton>
      <p class="faint">{children}</p>
      <Problem text={problem} />
    </div>
  );
}
