import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { namesOf } from "../../model/combatants";
import type { FoundRuling } from "../../model/rulingSearch";
import { searchRulings } from "../../model/rulingSearch";
import { useControls } from "../../state/context";
import type { Option } from "../../wire/types";

const MOST_FOUND = 12;

interface Props {
  /** The rulings on the subjects, and those on the table. Each is null until it has come. */
  own: Option[] | null;
  onTable: Option[] | null;
  /** Draws the GM's tools that are no rulings, such as the map editor, as far as they answer to a query. */
  tools(query: string): ComponentChildren;
  /** What shows while nothing is typed. */
  children: ComponentChildren;
}

/** `RulingSearch` finds any ruling as the GM types. The arrow keys pick one, and Enter opens its form. */
export function RulingSearch({ own, onTable, tools, children }: Props) {
  const controls = useControls();
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const [place, setPlace] = useState(0);
  const [entered, setEntered] = useState(false);
  const hasAll = !!own && !!onTable;
  const found = hasAll ? searchRulings([...own, ...onTable], query).slice(0, MOST_FOUND) : [];
  const names = namesOf(controls.table.view, controls.subjects.ids.value);
  const current = Math.min(place, found.length - 1);

  function type(text: string) {
    setQuery(text);
    setPlace(0);
    setEntered(false);
  }

  function take(one: FoundRuling | undefined) {
    setEntered(false);
    if (!one || controls.busy.value) return;
    (document.activeElement as HTMLElement | null)?.blur();
    controls.subjects.closeMenu();
    controls.open(one.draft);
    type("");
  }

  // A quick typist's Enter may come before the rulings have.
  useEffect(() => void (entered && hasAll && take(found[current])), [entered, hasAll]);
  useEffect(() => void list.current?.children[current]?.scrollIntoView({ block: "nearest" }), [current]);

  function press(event: KeyboardEvent) {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (way && found.length > 0) setPlace((current + way + found.length) % found.length);
    else if (event.key === "Enter" && !event.isComposing) setEntered(true);
    else if (event.key === "Escape" && query) type("");
    else return;
    event.preventDefault();
  }

  return (
    <>
      <input
        class="ruling-search"
        role="combobox"
        aria-label="Search the rulings"
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found.length > 0 ? `${id}-${current}` : undefined}
        placeholder="Search: prone, hp, kill…"
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        maxlength={80}
        value={query}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={press}
      />
      <div class="found-rulings" id={id} ref={list} role="listbox" aria-label="Found" hidden={found.length === 0}>
        {found.map((one, index) => (
          <button
            type="button"
            class="ruling"
            role="option"
            id={`${id}-${index}`}
            key={one.label + JSON.stringify(one.draft.step)}
            tabindex={-1}
            aria-selected={index === current}
            onClick={() => take(one)}
          >
            <span>{one.label}</span>
            <small>{own?.includes(one.draft.option) ? (one.draft.option.note ?? names) : "The table"}</small>
          </button>
        ))}
      </div>
      {query.trim() ? (
        <div class="unfound">
          {tools(query)}
          {hasAll && found.length === 0 && (
            <p class="faint" role="status">
              No ruling has that word.
            </p>
          )}
        </div>
      ) : (
        children
      )}
    </>
  );
}
