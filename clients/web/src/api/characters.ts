/** The API for a character's sheet at a table. Each call takes the secret of the GM, or of the seat that plays it. */

import type { CharacterDraft, CharacterReview, EditableSheet, StoredPortrait } from "../wire/types";
import { requestJson, sendRequest } from "./http";

interface Seated {
  id: string;
  secret: string;
}

const LARGEST_MB = { portrait: 20, file: 2 };

const pathOf = (table: Seated, who: string) => `tables/${table.id}/sheets/${encodeURIComponent(who)}`;

async function upload<Answer>(table: Seated, who: string, what: keyof typeof LARGEST_MB, file: File) {
  if (file.size > LARGEST_MB[what] * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MB[what]} MB`);
  return requestJson<Answer>(table.secret, "POST", `${pathOf(table, who)}/${what}`, file);
}

export const fetchEditableSheet = (table: Seated, who: string) =>
  requestJson<EditableSheet>(table.secret, "GET", pathOf(table, who));
export const reviewCharacter = (table: Seated, who: string, draft: CharacterDraft) =>
  requestJson<CharacterReview>(table.secret, "POST", `${pathOf(table, who)}/review`, draft);
export const uploadPortrait = (table: Seated, who: string, file: File) =>
  upload<StoredPortrait>(table, who, "portrait", file);
export const readCharacterFile = (table: Seated, who: string, file: File) =>
  upload<CharacterDraft>(table, who, "file", file);
export const characterFile = async (table: Seated, who: string) =>
  (await sendRequest(table.secret, "GET", `${pathOf(table, who)}/file`)).blob();
