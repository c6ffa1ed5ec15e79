/** The API behind the editor of definitions. */

import { queryString } from "../lib/queryString";
import type { DefinitionDraft, DefinitionReview, Phrasebook, Trial } from "../wire/types";
import { requestJson } from "./http";

/** Who asks, and where: with the host key while preparing, or with a seat's secret at its `table`. */
export interface EditorAccess {
  key: string;
  rules: string;
  table?: string;
}

export type Written = Omit<DefinitionDraft, "rules">;

const pathOf = ({ table }: EditorAccess) => (table ? `tables/${table}/editor` : "preparing/editor");

export const fetchPhrasebook = (access: EditorAccess) =>
  requestJson<Phrasebook>(access.key, "GET", pathOf(access) + queryString({ rules: access.rules }));
export const reviewDefinition = (access: EditorAccess, written: Written) =>
  requestJson<DefinitionReview>(access.key, "POST", `${pathOf(access)}/review`, { ...written, rules: access.rules });
export const tryDefinition = (access: EditorAccess, written: Written) =>
  requestJson<Trial>(access.key, "POST", `${pathOf(access)}/trial`, { ...written, rules: access.rules });
