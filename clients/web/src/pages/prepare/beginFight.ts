import { openTable } from "../../features/encounters/openTable";
import { goToTable } from "../../state/ownSeats";
import type { EditorState } from "./editorState";

/** The table whose next encounter this page was opened for. */
export const targetTable = new URLSearchParams(location.search).get("table") ?? undefined;

export function beginFight(editor: EditorState, table: string | undefined): Promise<void> {
  return editor.attempt("The encounter cannot be opened", async () => {
    const hosted = await openTable(editor.key, editor.withPictures, table);
    if (hosted) await goToTable(hosted);
  });
}
