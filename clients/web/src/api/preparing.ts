/** The preparation API. Each call takes the host key. */

import type { Query } from "../lib/queryString";
import { queryString } from "../lib/queryString";
import type { Reference } from "../model/definitions";
import type { Definitions, DraftCombatant, EncounterDraft } from "../model/encounterDraft";
import { asSent } from "../model/encounterDraft";
import type * as wire from "../wire/types";
import { requestJson, sendRequest } from "./http";

const pathTo = (path: string, query: Query = {}) => `preparing/${path}${queryString(query)}`;

export const listCatalogs = (key: string) => requestJson<wire.Catalog[]>(key, "GET", pathTo("catalogs"));
export const reviewDraft = (key: string, draft: EncounterDraft) =>
  requestJson<wire.Review>(key, "POST", pathTo("review"), asSent(draft));
export const uploadFile = (key: string, file: File, token = false) =>
  requestJson<wire.Upload>(key, "POST", pathTo("upload", { name: file.name, token }), file);
export const previewRoster = (key: string, draft: EncounterDraft, source: Omit<wire.RosterSource, "draft">) =>
  requestJson<wire.RosterPreview>(key, "POST", pathTo("roster"), { draft: asSent(draft), ...source });
export const rosterTemplate = async (key: string, rules: string) =>
  (await sendRequest(key, "GET", pathTo("roster-template", { rules }))).blob();
export const encounterFile = async (key: string, draft: EncounterDraft) =>
  (await sendRequest(key, "POST", pathTo("file"), asSent(draft))).blob();
export const openDraft = (
  key: string,
  draft: EncounterDraft,
  how: { table?: string; seated?: boolean; start?: boolean },
) => requestJson<wire.Hosted>(key, "POST", pathTo("open", how), asSent(draft));
export const fetchHandover = (key: string, draft: EncounterDraft, table: string) =>
  requestJson<wire.Handover>(key, "POST", pathTo("handover", { table }), { ...asSent(draft), pictures: {} });
export const fetchParty = (key: string, table: string) =>
  requestJson<EncounterDraft>(key, "GET", pathTo("party", { table }));
/** The brought combatants, and the definitions to add for them, under ids that change nothing among `definitions`. */
export const mergeDefinitions = (
  key: string,
  definitions: Definitions,
  brought: EncounterDraft,
  wanted?: Reference[],
) =>
  requestJson<EncounterDraft>(key, "POST", pathTo("merge"), {
    definitions,
    brought: { ...brought, pictures: {} },
    wanted,
  });

export type IfTaken = NonNullable<wire.SaveRequest["if_taken"]>;

export const listLibrary = (key: string) => requestJson<wire.LibraryItem[]>(key, "GET", pathTo("library"));
export const saveToLibrary = (
  key: string,
  kind: wire.LibraryItem["kind"],
  name: string,
  draft: EncounterDraft,
  if_taken: IfTaken,
  definition?: Reference,
) =>
  requestJson<wire.LibraryItem>(key, "POST", pathTo("library"), {
    kind,
    name,
    draft: asSent(draft),
    if_taken,
    definition,
  });
export const saveFoes = (key: string, draft: EncounterDraft, combatants: DraftCombatant[], if_taken: IfTaken) =>
  requestJson<wire.LibraryItem[]>(key, "POST", pathTo("library/foes"), {
    draft: { ...asSent(draft), combatants },
    if_taken,
  });
export const fetchLibraryItem = (key: string, id: string, version?: number) =>
  requestJson<EncounterDraft>(key, "GET", pathTo(`library/${id}`, { version }));
export const restoreVersion = (key: string, id: string, version: number) =>
  requestJson<wire.LibraryItem[]>(key, "POST", pathTo(`library/${id}/restore`, { version }));
export const deleteLibraryItem = (key: string, id: string) =>
  requestJson<wire.LibraryItem[]>(key, "DELETE", pathTo(`library/${id}`));

export async function* streamForecast(
  key: string,
  draft: EncounterDraft,
  trial: { fights: number; seed?: number },
  signal: AbortSignal,
): AsyncGenerator<wire.ForecastProgress> {
  const response = await sendRequest(key, "POST", pathTo("forecast", trial), asSent(draft), signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
