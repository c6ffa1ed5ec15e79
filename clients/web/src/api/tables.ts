/** The HTTP calls of the lobby and of seats. Each takes the host key, or a seat's or an invitation's secret. */

import type {
  Admission,
  Example,
  Hosted,
  Lesson,
  Listed,
  OwnSeat,
  Source,
  Thumbnail,
  Welcome,
  Wish,
} from "../wire/types";
import { requestJson, sendRequest } from "./http";

export const listExamples = (key: string) => requestJson<Example[]>(key, "GET", "examples");
export const listNextExamples = (key: string, id: string) =>
  requestJson<Example[]>(key, "GET", `tables/${id}/examples`);
export const listTables = (key: string) => requestJson<Listed[]>(key, "GET", "tables");
export const hostTable = (key: string, source: Source) => requestJson<Hosted>(key, "POST", "tables", source);
export const fightAlone = (key: string, source: Source) => requestJson<Hosted>(key, "POST", "solo", source);
export const readLesson = (key: string) => requestJson<Lesson>(key, "GET", "lesson");
export const openLesson = (key: string) => requestJson<Hosted>(key, "POST", "lesson");
export const readThumbnail = (key: string, id: string) => requestJson<Thumbnail>(key, "GET", `tables/${id}/thumbnail`);
export const reopenTable = (key: string, id: string, device: string) =>
  requestJson<Hosted>(key, "POST", `tables/${id}/reopen`, { device });
export const readSeat = (secret: string, id: string) => requestJson<OwnSeat>(secret, "GET", `tables/${id}/seat`);
export const beginEncounter = (key: string, id: string, source: Source) =>
  requestJson<Listed>(key, "POST", `tables/${id}/encounters`, source);
export const fetchLog = async (key: string, id: string) => (await sendRequest(key, "GET", `tables/${id}/log`)).blob();
export const archiveTable = (key: string, id: string, archived: boolean) =>
  requestJson<Listed>(key, archived ? "PUT" : "DELETE", `tables/${id}/archived`);
export const deleteTable = (key: string, id: string) => requestJson<Listed>(key, "DELETE", `tables/${id}`);
export const readInvitation = (secret: string, id: string) =>
  requestJson<Welcome>(secret, "GET", `tables/${id}/invitation`);
export const sendWish = (secret: string, id: string, wish: Wish) =>
  requestJson<Admission>(secret, "POST", `tables/${id}/invitation`, wish);
