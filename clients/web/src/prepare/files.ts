/** Files in and out. One that is refused leaves the draft as it was. */
import { download } from "../widgets/download";
import { encounterFile, upload } from "./api";
import type { Desk } from "./desk";
import { type Draft, withMap } from "./draft";
import { type Drawing, isBlank } from "./drafting/drawing";
import { underPicture } from "./drafting/fitting";

const LARGEST_MB = 64;
const ROSTER = /\.(csv|tsv|tab|txt|xls[xm]?|ods)$/i;

/** Runs an errand on a file, unless it is too large to be worth sending. */
function withFile(desk: Desk, file: File, errand: () => Promise<unknown>): Promise<void> {
  return desk.attempt(`${file.name} cannot be used`, () => {
    if (file.size > LARGEST_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MB} MB`);
    return errand();
  });
}

export function bring(desk: Desk, file: File): Promise<void> {
  return ROSTER.test(file.name) ? bringRoster(desk, file) : withFile(desk, file, () => takeIn(desk, file));
}

async function takeIn(desk: Desk, file: File): Promise<string> {
  const { encounter, map, picture, pixels, pictures, remarks } = await upload(desk.key, file);
  await desk.hold(pictures);
  desk.tool.value = "move";
  const stem = file.name.replace(/\.\w+$/, "").replace(/[_-]+/g, " ");
  const titled = (draft: Draft) => ({ ...draft, title: draft.title || stem });
  if (encounter) desk.replace(() => encounter as unknown as Draft, `loading ${file.name}`);
  if (map) changeMap(desk, file.name, (draft) => titled(withMap(draft, map as unknown as Drawing)));
  if (picture && pixels) {
    const laid = (draft: Draft) => titled({ ...draft, map: underPicture(draft.map, picture, pixels, file.name) });
    if (desk.draft.value.map.picture) changeMap(desk, file.name, laid);
    else desk.change(laid);
    desk.tab.value = "map";
  }
  const { width, height, doors = [] } = desk.draft.value.map;
  const found = picture ? "Now fit the grid to it" : `It has ${width} × ${height} tiles and ${doors.length} doors`;
  return [`${file.name} is read. ${found}.`, ...remarks].join(" ");
}

/** Puts the map that has this name in place of the draft's, which is set aside unless it is blank. */
export function changeMap(desk: Desk, name: string, changed: (draft: Draft) => Draft): void {
  if (isBlank(desk.draft.value.map)) desk.change(changed);
  else desk.replace(changed, `the map ${name}`);
}

export function bringRoster(desk: Desk, file: File): Promise<void> {
  desk.tab.value = "roster";
  return withFile(desk, file, async () => {
    desk.rosterFile.value = { name: file.name, file: await inBase64(file) };
  });
}

export function bringToken(desk: Desk, file: File, use: (digest: string | undefined) => void): Promise<void> {
  return withFile(desk, file, async () => {
    const { picture, pictures } = await upload(desk.key, file, true);
    await desk.hold(pictures);
    use(picture ?? undefined);
  });
}

export function save(desk: Desk): Promise<void> {
  return desk.attempt("The encounter cannot be saved", async () => {
    download(await encounterFile(desk.key, desk.whole), `${desk.draft.value.title.trim() || "encounter"}.toml`);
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
