import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { fetchPhrasebook } from "../../api/editor";
import type { ThingEditorProps } from "../../forms/DefinitionEditor";
import { useRequest } from "../../lib/useRequest";
import type { Entry, Thing } from "../../model/dungeon";
import { isPlainDoor, keyOf, thingsOf, tilesOfThing, titleOfThing, withSettings } from "../../model/dungeon";
import { isInsideMap } from "../../model/tiles";
import { Checkbox } from "../../ui/Checkbox";
import { ErrorMessage } from "../../ui/ErrorMessage";
import type { Phrasebook } from "../../wire/types";
import type { MapEditing } from "./editing";
import { Palette } from "./Palette";
import { symbolOf } from "./ThingLayer";
import { ThingPanel } from "./ThingPanel";

interface Props {
  editing: MapEditing;
  /** What is wrong with each thing, by its key. */
  flawed?: Map<string, string>;
  armory?: ThingEditorProps["armory"];
  /** Drawn last, unless a thing is selected. */
  children?(book: Phrasebook): ComponentChildren;
}

/** A list that is longer than this begins folded. */
const MOST_UNFOLDED = 12;
const HEADINGS = {
  rooms: "Notes",
  traps: "Traps and hazards",
  chests: "Chests",
  doors: "Secret doors and keys",
  lights: "Lights",
  darkness: "Dark areas",
};

/** `DungeonTools` holds the tools that place things, and below them the selected thing's panel or else a list of all. */
export function DungeonTools({ editing, flawed, armory, children }: Props) {
  const { response: book, problem } = useRequest(editing.access.rules, () => fetchPhrasebook(editing.access));
  const { thing, trap, layout } = editing;
  useEffect(() => {
    trap.value = book?.ready_traps.find(({ name }) => name === trap.value.name) ?? book?.ready_traps[0] ?? {};
  }, [book]);
  if (problem) return <ErrorMessage text={`The tools cannot open. ${problem}`} />;
  if (!book) return <p class="faint">Opening the tools…</p>;
  return (
    <>
      <Palette editing={editing}>
        {editing.inHand === "trap" && <ReadyTraps editing={editing} traps={book.ready_traps} />}
      </Palette>
      {thing ? (
        <ThingPanel key={keyOf(thing)} {...{ editing, thing, book, armory }} fault={flawed?.get(keyOf(thing))} />
      ) : (
        <>
          <div class="passage">
            <Checkbox
              checked={layout.dungeon?.fog !== false}
              set={(fog) => editing.change((whole) => withSettings(whole, { fog }))}
            >
              Fog: players know only what they have seen
            </Checkbox>
            <Checkbox
              checked={!!layout.dungeon?.dark}
              set={(dark) => editing.change((whole) => withSettings(whole, { dark }))}
            >
              Dark everywhere: only what is lit can be seen
            </Checkbox>
          </div>
          <ThingLists editing={editing} flawed={flawed} />
          {children?.(book)}
        </>
      )}
    </>
  );
}

function ReadyTraps({ editing: { trap }, traps }: { editing: MapEditing; traps: Entry[] }) {
  const take = (one: Entry) => {
    trap.value = one;
  };
  return (
    <fieldset class="chips" aria-label="The trap to lay">
      {traps.map((one) => (
        <button type="button" key={one.name} aria-pressed={one.name === trap.value.name} onClick={() => take(one)}>
          {one.name}
        </button>
      ))}
    </fieldset>
  );
}

function ThingLists({ editing, flawed }: Pick<Props, "editing" | "flawed">) {
  const { layout } = editing;
  const all = thingsOf(layout).filter((thing) => !isPlainDoor(thing));
  const placeOf = (thing: Thing) =>
    tilesOfThing(thing)
      .find((tile) => isInsideMap(layout.map, tile))
      ?.join(", ") ?? "off the grid";
  return Object.entries(HEADINGS).map(([part, heading]) => {
    const things = all.filter((thing) => thing.part === part);
    if (things.length === 0) return null;
    return (
      <details key={part} class="thing-list" open={things.length <= MOST_UNFOLDED}>
        <summary>
          {heading} ({things.length})
        </summary>
        <div class="chips">
          {things.map((thing) => (
            <button
              type="button"
              key={keyOf(thing)}
              class={flawed?.has(keyOf(thing)) ? "flawed" : ""}
              onClick={() => editing.select(keyOf(thing))}
            >
              <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d={symbolOf(thing)} />
              </svg>
              {titleOfThing(thing)} <small>{placeOf(thing)}</small>
            </button>
          ))}
        </div>
      </details>
    );
  });
}
