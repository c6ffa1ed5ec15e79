/** Imports files into the draft, and exports it as one. A file that is refused leaves the draft as it was. */

import { encounterFile, mergeDefinitions, saveFoes, saveToLibrary, uploadFile } from "../../api/preparing";
import { underPicture } from "../../features/mapEditor/gridFitting";
import { unlessNameIsTaken } from "../../forms/unlessNameIsTaken";
import { download } from "../../lib/download";
import { rulesName } from "../../lib/text";
import { countThings, withDrawing } from "../../model/dungeon";
import type { EncounterDraft } from "../../model/encounterDraft";
import { nameOf, overlayDefinitions, withCombatantsAdded, withMap } from "../../model/encounterDraft";
import type { MapDrawing } from "../../model/mapDrawing";
import { isEmptyMap } from "../../model/mapDrawing";
import type { EditorState } from "./editorState";

const LARGEST_MB = 64;
const ROSTER = /\.(csv|tsv|tab|txt|xls[xm]?|ods)$/i;

/** Runs a task on a file, unless it is too large to be worth sending. */
function withFile(editor: EditorState, file: File, task: () => Promise<unknown>): Promise<void> {
  return editor.attempt(`${file.name} cannot be used`, () => {
    if (file.size > LARGEST_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MB} MB`);
    return task();
  });
}

export function importFile(editor: EditorState, file: File): Promise<void> {
  return ROSTER.test(file.name) ? importRoster(editor, file) : withFile(editor, file, () => applyUpload(editor, file));
}

async function applyUpload(editor: EditorState, file: File): Promise<string> {
  const upload = await uploadFile(editor.key, file);
  const { encounter, character, bestiary, map, lights, picture, pixels, pictures, remarks } = upload;
  if (bestiary)
    return `${file.name} is read. ${await keepBestiary(editor, bestiary as unknown as EncounterDraft, remarks)}`;
  if (character) {
    const outcome = await applyCharacter(editor, { ...(character as unknown as EncounterDraft), pictures });
    return `${file.name} is read. ${outcome}`;
  }
  await editor.addPictures(pictures);
  editor.editing.tool.value = "move";
  const stem = file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ");
  const titled = (draft: EncounterDraft) => ({ ...draft, title: draft.title || stem });
  if (encounter) editor.replace(() => encounter as unknown as EncounterDraft, `loading ${file.name}`);
  if (map)
    changeMap(editor, file.name, (draft) =>
      titled(withMap(draft, { map: map as unknown as MapDrawing, dungeon: { lights } })),
    );
  if (picture && pixels) {
    const laid = (draft: EncounterDraft) =>
      titled(withDrawing({ ...draft, no_map: false }, underPicture(draft.map, picture, pixels, file.name)));
    if (editor.draft.value.map.picture) changeMap(editor, file.name, laid);
    else editor.change(laid);
    editor.tab.value = "map";
  }
  const { width, height, doors = [] } = editor.draft.value.map;
  const found = picture ? "Now fit the grid to it" : `It has ${width} × ${height} tiles and ${doors.length} doors`;
  return [`${file.name} is read. ${found}.`, ...remarks].join(" ");
}

/** Keeps each of a bestiary's creatures in the library, and shows them there. An empty draft takes their rules. */
async function keepBestiary(editor: EditorState, all: EncounterDraft, remarks: readonly string[]): Promise<string> {
  const kept = await unlessNameIsTaken((ifTaken) => saveFoes(editor.key, all, all.combatants, ifTaken));
  if (!kept) return "The library is as it was.";
  const { combatants, definitions, house_rules } = editor.draft.value;
  const held = [combatants, house_rules, ...Object.values(definitions)].some((it) => Object.keys(it).length > 0);
  if (!held) editor.change((draft) => ({ ...draft, rules: all.rules }));
  editor.libraryChanges.value++;
  editor.tab.value = "library";
  const count = kept.length === 1 ? `${kept[0]?.name} is` : `Its ${kept.length} creatures are`;
  return [`${count} in the library, under the rules ${rulesName(all.rules)}.`, ...remarks].join(" ");
}

/** Adds the one character of `alone` to the party, or keeps it in the library while that tab is open. */
async function applyCharacter(editor: EditorState, alone: EncounterDraft): Promise<string> {
  const name = alone.combatants.map((one) => nameOf(one, one.id)).join();
  if (editor.tab.value === "library") {
    const kept = await unlessNameIsTaken((ifTaken) => saveToLibrary(editor.key, "foe", name, alone, ifTaken));
    editor.libraryChanges.value++;
    return kept ? `${kept.name} is in the library.` : "The library is as it was.";
  }
  const { rules, definitions: held } = editor.draft.value;
  if (alone.rules !== rules)
    throw new Error(`it is for the rules ${rulesName(alone.rules)}, and this encounter is for ${rulesName(rules)}`);
  const { definitions, combatants } = await mergeDefinitions(editor.key, held, alone);
  await editor.addPictures(alone.pictures);
  editor.change((draft) =>
    withCombatantsAdded({ ...draft, definitions: overlayDefinitions(definitions, draft.definitions) }, combatants),
  );
  editor.tab.value = "combatants";
  return `${name} is in the draft, with the party.`;
}

/** Puts the map that has this name in place of the draft's, which is set aside unless it is blank. */
export function changeMap(editor: EditorState, name: string, changed: (draft: EncounterDraft) => EncounterDraft): void {
  const { map, dungeon } = editor.draft.value;
  if (isEmptyMap(map) && countThings(dungeon) === 0) editor.change(changed);
  else editor.replace(changed, `the map ${name}`);
  if (countThings({ traps: dungeon?.traps, chests: dungeon?.chests }) > 0)
    editor.addNotice("Your traps and chests are still on their tiles, and the Dungeon tab lists them.");
}

export function importRoster(editor: EditorState, file: File): Promise<void> {
  editor.tab.value = "roster";
  return withFile(editor, file, async () => {
    editor.rosterFile.value = { name: file.name, file: await inBase64(file) };
  });
}

export function importTokenPicture(
  editor: EditorState,
  file: File,
  use: (digest: string | undefined) => void,
): Promise<void> {
  return withFile(editor, file, async () => {
    const { picture, pictures } = await uploadFile(editor.key, file, true);
    await editor.addPictures(pictures);
    use(picture ?? undefined);
  });
}

export function exportEncounter(editor: EditorState): Promise<void> {
  return editor.attempt("The encounter cannot be saved", async () => {
    download(
      await encounterFile(editor.key, editor.withPictures),
      `${editor.draft.value.title.trim() || "encounter"}.toml`,
    );
  });
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
