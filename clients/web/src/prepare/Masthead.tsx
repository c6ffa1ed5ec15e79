import { sitDown } from "../lobby/Lobby";
import { spoken } from "../widgets/words";
import { openDraft } from "./api";
import { type Desk, useDesk } from "./desk";
import { blankDraft, underRules } from "./draft";
import { bring, save } from "./files";
import { FileButton } from "./forms/FileButton";

/** The table whose next encounter this page was opened for. */
export const sequelOf = new URLSearchParams(location.search).get("table") ?? undefined;

export function begin(desk: Desk, table: string | undefined): Promise<void> {
  return desk.attempt("The encounter cannot be opened", async () => {
    sitDown(await openDraft(desk.key, desk.whole, table));
  });
}

export function Masthead() {
  const desk = useDesk();
  const { title, rules, combatants } = desk.draft.value;

  function changeRules(to: string) {
    desk.change((draft) => underRules(draft, to));
    desk.roster.value = null;
    const text = "The combatants were written for the other rules, and are gone. Undo brings them back.";
    if (combatants.length > 0) desk.notice.value = { text, failed: false };
  }

  return (
    <header>
      <a href="/" aria-label="Lobby">
        <img src="/static/icon.svg" alt="" width="32" height="32" />
      </a>
      <h1 class="unseen">Prepare a fight</h1>
      <input
        type="text"
        aria-label="Title"
        placeholder="Untitled encounter"
        maxLength={100}
        value={title}
        onInput={({ currentTarget }) => desk.change((draft) => ({ ...draft, title: currentTarget.value }))}
      />
      <select aria-label="Rule system" value={rules} onChange={(event) => changeRules(event.currentTarget.value)}>
        {desk.catalogs.map((catalog) => (
          <option key={catalog.rules} value={catalog.rules}>
            {spoken(catalog.rules)}
          </option>
        ))}
      </select>
      <div class="chips">
        <button type="button" disabled={desk.past.value.length === 0} onClick={() => desk.travel("back")}>
          Undo
        </button>
        <button type="button" disabled={desk.future.value.length === 0} onClick={() => desk.travel("forth")}>
          Redo
        </button>
        <button type="button" onClick={() => desk.change(() => blankDraft(rules))}>
          New
        </button>
        <FileButton accept=".toml,.json" take={(file) => bring(desk, file)}>
          Load
        </FileButton>
        <button type="button" onClick={() => save(desk)}>
          Save
        </button>
      </div>
      <button
        type="button"
        class="primary"
        disabled={desk.busy.value || combatants.length === 0}
        onClick={() => begin(desk, sequelOf)}
      >
        {sequelOf ? "Begin at the table" : "Open the table"}
      </button>
    </header>
  );
}
