import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download } from "../lib/download";
import { ErrorMessage } from "./ErrorMessage";
import { Icon } from "./Icon";
import { SendButton } from "./SendButton";

interface Props {
  label: string;
  name: string;
  content(): Promise<Blob>;
  children: ComponentChildren;
}

/** `DownloadButton` fetches a file and saves it. Its children say what the file is. */
export function DownloadButton({ label, name, content, children }: Props) {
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
      <ErrorMessage text={problem} />
    </div>
  );
}
