import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { listCatalogs } from "../../api/preparing";
import { HostKeyForm, useHostKey } from "../../features/signIn/HostKeyForm";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Editor } from "./Editor";
import { EditorContext, EditorState } from "./editorState";
import { QuickFightPage } from "./quickFight/QuickFightPage";

const isQuick = new URLSearchParams(location.search).has("quick");

/**
 * `PreparePage` asks for the host key if it must, fetches the rule systems' catalogs, and then shows the editor or
 * Quick fight.
 */
export function PreparePage({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
  const [page, setPage] = useState<JSX.Element | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  useEffect(() => {
    if (!key) return;
    listCatalogs(key).then(
      (catalogs) =>
        setPage(
          isQuick ? (
            <QuickFightPage hostKey={key} catalogs={catalogs} />
          ) : (
            <EditorContext.Provider value={new EditorState(key, catalogs)}>
              <Editor />
            </EditorContext.Provider>
          ),
        ),
      (error: Error) => setFailure(`${error.message} Your draft is safe in this browser: reload to try again.`),
    );
  }, [key]);

  if (page) return page;
  return (
    <main class="lobby">
      <h1>{isQuick ? "Quick fight" : "Prepare a fight"}</h1>
      <ErrorMessage text={failure ?? problem} />
      {key === null && <HostKeyForm enter={enter} />}
    </main>
  );
}
