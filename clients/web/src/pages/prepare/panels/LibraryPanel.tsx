import { useEffect, useState } from "preact/hooks";
import {
  deleteLibraryItem,
  fetchLibraryItem,
  listLibrary,
  mergeDefinitions,
  restoreVersion,
} from "../../../api/preparing";
import { formatDateTime, humanize, rulesName } from "../../../lib/text";
import { nounOf } from "../../../model/definitions";
import type { EncounterDraft } from "../../../model/encounterDraft";
import { overlayDefinitions, slug, withCombatantsAdded, withMap } from "../../../model/encounterDraft";
import { askInDialog } from "../../../ui/askInDialog";
import { ErrorMessage } from "../../../ui/ErrorMessage";
import { FileButton } from "../../../ui/FileButton";
import { NumberInput } from "../../../ui/NumberInput";
import { RemoveButton } from "../../../ui/RemoveButton";
import { SendButton } from "../../../ui/SendButton";
import type { LibraryItem } from "../../../wire/types";
import type { EditorState } from "../editorState";
import { useEditor } from "../editorState";
import { changeMap, importFile } from "../importAndExport";
import { COPIES } from "./CombatantsPanel";
import { EarlierDrafts } from "./EarlierDrafts";
import { SaveToLibraryButton } from "./SaveToLibrary";

const SECTIONS: Record<LibraryItem["kind"], { heading: string; verb: string; from: string }> = {
  encounter: { heading: "Prepared encounters", verb: "Load", from: "Keep this one, for the lobby or a table’s next." },
  foe: {
    heading: "Foes and characters",
    verb: "Add",
    from: "Keep one from its sheet, or many from a roster or a bestiary.",
  },
  definition: { heading: "Gear, spells and abilities", verb: "Add", from: "Keep one from the Armory tab." },
  map: { heading: "Maps", verb: "Use", from: "Keep one from the Map tab." },
  house_rules: { heading: "House rules", verb: "Use", from: "Keep a set from the Rules tab." },
};
/** A section shows at most this many items. The rest are found by searching. */
const MOST_SHOWN = 30;

/** Puts a library item in the draft, and returns the notice that says so. */
async function addToDraft(
  editor: EditorState,
  { id, kind, name, definition }: LibraryItem,
  copies: number,
  version?: number,
): Promise<string> {
  const taken = await fetchLibraryItem(editor.key, id, version);
  await editor.addPictures(taken.pictures);
  if (kind === "encounter") editor.replace(() => taken, `loading ${name}`);
  if (kind === "map") {
    // Its only definitions are its doors' keys. The draft's own item counts, if it has one with the same id.
    const keyed = (draft: EncounterDraft) => ({
      ...draft,
      definitions: overlayDefinitions(taken.definitions, draft.definitions),
    });
    changeMap(editor, name, (draft) => withMap(keyed(draft), taken));
  }
  if (kind === "house_rules")
    editor.replace((draft) => ({ ...draft, house_rules: taken.house_rules }), `the house rules ${name}`);
  if (kind === "foe") {
    const { definitions, combatants } = await mergeDefinitions(editor.key, editor.draft.value.definitions, taken);
    const foes = combatants.map((one) => ({ ...one, id: slug(name) || one.id }));
    editor.change((draft) =>
      withCombatantsAdded({ ...draft, definitions: overlayDefinitions(definitions, draft.definitions) }, foes, copies),
    );
  }
  if (definition) {
    const { definitions } = await mergeDefinitions(editor.key, editor.draft.value.definitions, taken, [definition]);
    if (Object.keys(definitions).length === 0) return `${name} is in the Armory already.`;
    editor.change((draft) => ({ ...draft, definitions: overlayDefinitions(definitions, draft.definitions) }));
    return `${name} is in the Armory, under ${humanize(definition[0])}.`;
  }
  return `${name} is in the draft.`;
}

/** `LibraryPanel` lists what the server's library holds, to put in the draft, restore or delete. */
export function LibraryPanel() {
  const editor = useEditor();
  const [listing, setListing] = useState<LibraryItem[] | Error | null>(null);
  const list = () => listLibrary(editor.key).then(setListing, setListing);
  useEffect(() => void list(), [editor.libraryChanges.value]);
  return (
    <>
      {listing === null && <p class="faint">Looking in the library…</p>}
      {listing instanceof Error && (
        <div class="passage">
          <ErrorMessage text={`The library cannot be read. ${listing.message}`} />
          <SendButton send={list}>Try again</SendButton>
        </div>
      )}
      {Array.isArray(listing) && <LibrarySections listing={listing} />}
      {listing !== null && <EarlierDrafts />}
    </>
  );
}

function LibrarySections({ listing }: { listing: LibraryItem[] }) {
  const editor = useEditor();
  const { rules } = editor.draft.value;
  const [sought, setSought] = useState("");
  const [copies, setCopies] = useState(1);
  const words = slug(sought).split("_");
  const suits = (item: LibraryItem) => item.kind === "encounter" || !item.rules || item.rules === rules;
  const found = (item: LibraryItem) => words.every((word) => !word || slug(item.name).includes(word));
  return (
    <>
      {listing.length > 0 && (
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search by name"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      {Object.entries(SECTIONS).map(([kind, { heading, from }]) => {
        const all = listing.filter((item) => item.kind === kind);
        const [suited, unsuited] = [all.filter(suits), all.filter((item) => !suits(item))];
        const matching = suited.filter(found);
        return (
          <div class="passage" key={kind}>
            <h3>{heading}</h3>
            <div class="errand">
              {kind === "foe" && suited.length > 0 && (
                <NumberInput label="How many" {...COPIES} value={copies} set={setCopies} />
              )}
            </div>
            <ul class="rows">
              {matching.slice(0, MOST_SHOWN).map((item) => (
                <LibraryRow key={item.id} item={item} copies={copies} />
              ))}
            </ul>
            <p class="faint">
              {all.length === 0 && `None yet. ${from}`}
              {suited.length > 0 && matching.length === 0 && "None by that name."}
              {matching.length > MOST_SHOWN && `And ${matching.length - MOST_SHOWN} more: search for them by name.`}
              {unsuited.length > 0 && ` Under the rules ${rulesName(unsuited[0]?.rules ?? "")}: ${unsuited.length}.`}
            </p>
            <div class="errand">{kind === "encounter" && <SaveToLibraryButton kind="encounter" />}</div>
            {kind === "foe" && (
              <div class="chips">
                <FileButton accept=".toml,.json" take={(file) => importFile(editor, file)}>
                  Keep a character file
                </FileButton>
                <FileButton accept=".json" take={(file) => importFile(editor, file)}>
                  Keep a bestiary
                </FileButton>
              </div>
            )}
          </div>
        );
      })}
    </>
  );
}

function LibraryRow({ item, copies }: { item: LibraryItem; copies: number }) {
  const editor = useEditor();
  const { id, kind, name, versions = [] } = item;
  const { verb } = SECTIONS[kind];
  const older = versions.slice(0, -1).reverse();
  const use = (version?: number) =>
    editor.attempt(`${name} cannot be used`, () => addToDraft(editor, item, copies, version));
  const alter = (failurePrefix: string, request: () => Promise<unknown>, done: string) =>
    editor.attempt(failurePrefix, async () => {
      await request();
      editor.libraryChanges.value++;
      return done;
    });
  const bringBack = (version: number) =>
    alter(
      `${name} is as it was`,
      () => restoreVersion(editor.key, id, version),
      `Version ${version} of ${name} is the current one again.`,
    );

  async function remove() {
    const question = `Delete ${name}${older.length > 0 ? `, in all its ${versions.length} versions` : ""}?`;
    if (!(await askInDialog([question, "This cannot be undone."], { delete: "Delete for good" }))) return;
    await alter(`${name} is kept`, () => deleteLibraryItem(editor.key, id), "It is deleted.");
  }

  return (
    <li class="kept">
      <b>
        {name} {item.definition && <small>{humanize(nounOf(item.definition[0]))}</small>}
      </b>
      <SendButton aria-label={`${verb} ${name}`} send={() => use()}>
        {verb}
      </SendButton>
      <RemoveButton what={name} remove={remove} />
      {older.length > 0 && (
        <details>
          <summary class="faint">Older versions ({older.length})</summary>
          <ul class="rows">
            {older.map(({ number, kept_at }) => (
              <li key={number}>
                <span>
                  Version {number} {kept_at && <small>{formatDateTime(kept_at)}</small>}
                </span>
                <SendButton aria-label={`${verb} version ${number} of ${name}`} send={() => use(number)}>
                  {verb}
                </SendButton>
                <SendButton aria-label={`Restore version ${number} of ${name}`} send={() => bringBack(number)}>
                  Restore
                </SendButton>
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
