import { useEffect, useState } from "preact/hooks";
import { listCatalogs } from "../../api/preparing";
import { HostKeyForm, useHostKey } from "../../features/signIn/HostKeyForm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Editor } from "./Editor";
import { EditorContext, EditorState } from "./editorState";

/** `PreparePage` asks for the host key if it must, fetches the rule systems' catalogs, and then shows the editor. */
export function PreparePage({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
  const [editor, setDesk] = useState<EditorState | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  useEffect(() => {
    if (!key) return;
    listCatalogs(key).then(
      (catalogs) => setDesk(new EditorState(key, catalogs)),
      (error: Error) => setFailure(`${error.message} Your draft is safe in this browser: reload to try again.`),
    );
  }, [key]);

  if (editor) {
    return (
      <EditorContext.Provider value={editor}>
        <Editor />
      </EditorContext.Provider>
    );
  }
  return (
    <main class="lobby">
      <h1>Prepare a fight</h1>
      <ErrorMessage text={failure ?? problem} />
      {key === null && <HostKeyForm enter={enter} />}
    </main>
  );
}
