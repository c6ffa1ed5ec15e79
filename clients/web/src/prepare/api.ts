/** The preparation API. Each call takes the host key, but for the last two, which take a seat's secret. */
import { type Query, queryText } from "../audit/archive";
import { call, json } from "../wire/api";
import type * as wire from "../wire/types";
import { asSent, type Definitions, type Draft, type Newcomer, type Raw } from "./draft";

const at = (path: string, query: Query = {}) => `preparing/${path}${queryText(query)}`;

export const listCatalogs = (key: string) => json<wire.Catalog[]>(key, "GET", at("catalogs"));
export const reviewDraft = (key: string, draft: Draft) => json<wire.Review>(key, "POST", at("review"), asSent(draft));
export const upload = (key: string, file: File, token = false) =>
  json<wire.Upload>(key, "POST", at("upload", { name: file.name, token }), file);
export const previewRoster = (key: string, draft: Draft, source: Omit<wire.RosterSource, "draft">) =>
  json<wire.RosterPreview>(key, "POST", at("roster"), { draft: asSent(draft), ...source });
export const rosterTemplate = async (key: string, rules: string) =>
  (await call(key, "GET", at("roster-template", { rules }))).blob();
export const encounterFile = async (key: string, draft: Draft) =>
  (await call(key, "POST", at("file"), asSent(draft))).blob();
export const openDraft = (key: string, draft: Draft, where: { table?: string; seated?: boolean } = {}) =>
  json<wire.Hosted>(key, "POST", at("open", where), asSent(draft));
export const fetchHandover = (key: string, draft: Draft, table: string) =>
  json<wire.Handover>(key, "POST", at("handover", { table }), { ...asSent(draft), pictures: {} });
export const fetchParty = (key: string, table: string) => json<Draft>(key, "GET", at("party", { table }));
/** The brought combatants, and the definitions to add for them, under ids that change nothing among `definitions`. */
export const merge = (key: string, definitions: Definitions, brought: Draft) =>
  json<Draft>(key, "POST", at("merge"), { definitions, brought: { ...brought, pictures: {} } });

export type IfTaken = NonNullable<wire.Keeping["if_taken"]>;

export const listLibrary = (key: string) => json<wire.Kept[]>(key, "GET", at("library"));
export const keep = (key: string, kind: wire.Kept["kind"], name: string, draft: Draft, if_taken: IfTaken) =>
  json<wire.Kept>(key, "POST", at("library"), { kind, name, draft: asSent(draft), if_taken });
export const keepFoes = (key: string, draft: Draft, combatants: Newcomer[], if_taken: IfTaken) =>
  json<wire.Kept[]>(key, "POST", at("library/foes"), { draft: { ...asSent(draft), combatants }, if_taken });
export const takeOut = (key: string, id: string, version?: number) =>
  json<Draft>(key, "GET", at(`library/${id}`, { version }));
export const restore = (key: string, id: string, version: number) =>
  json<wire.Kept[]>(key, "POST", at(`library/${id}/restore`, { version }));
export const discard = (key: string, id: string) => json<wire.Kept[]>(key, "DELETE", at(`library/${id}`));

export async function* forecast(
  key: string,
  draft: Draft,
  trial: { fights: number; seed?: number },
  signal: AbortSignal,
): AsyncGenerator<wire.Progress> {
  const response = await call(key, "POST", at("forecast", trial), asSent(draft), signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

const sheetAt = (table: string, who: string) => `tables/${table}/sheets/${encodeURIComponent(who)}`;

export const fetchFolio = (secret: string, table: string, who: string) =>
  json<wire.Folio>(secret, "GET", sheetAt(table, who));
export const appraise = (secret: string, table: string, who: string, sheet: Raw) =>
  json<wire.Appraisal>(secret, "POST", sheetAt(table, who), sheet);
