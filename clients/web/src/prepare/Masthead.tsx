import { sitDown } from "../lobby/Lobby";
import { SendButton } from "../widgets/SendButton";
import { spoken } from "../widgets/words";
import { openTable } from "./beginning";
import { type Desk, useDesk } from "./desk";
import { blankDraft, hasRuleParts, underRules } from "./draft";
import { bring, save } from "./files";
import { FileButton } from "./forms/FileButton";

/** The table whose next encounter this page was opened for. */
export const sequelOf = new URLSearchParams(location.search).get("table") ?? undefined;

export function begin(desk: Desk, table: string | undefined): Promise<void> {
  return desk.attempt("The encounter cannot be opened", async () => {
    const hosted = await openTable(desk.key, desk.whole, table);
    if (hosted) await sitDown(hosted);
  });
}

export function Masthead() {
  const desk = useDesk();
  const { title, rules, combatants } = desk.draft.value;

  function changeRules(to: string) {
    const shelving = hasRuleParts(desk.draft.value);
    desk.change((draft) => underRules(draft, to));
    if (shelving) desk.say(`The combatants, armory and house rules are kept for when you go back to ${spoken(rules)}.`);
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
        <button type="button" data-repeats disabled={desk.past.value.length === 0} onClick={() => desk.travel("back")}>
          Undo
        </button>
        <button
          type="button"
          data-repeats
          disabled={desk.future.value.length === 0}
          onClick={() => desk.travel("forth")}
        >
          Redo
        </button>
        <button type="button" onClick={() => desk.replace(() => blankDraft(rules), "a new draft")}>
          New
        </button>
        <FileButton accept=".toml,.json" take={(file) => bring(desk, file)}>
          Load
        </FileButton>
        <SendButton send={() => save(desk)}>Save</SendButton>
      </div>
      <SendButton class="primary" disabled={combatants.length === 0} send={() => begin(desk, sequelOf)}>
        {sequelOf ? "Begin at the table" : "Open the table"}
      </SendButton>
    </header>
  );
}
