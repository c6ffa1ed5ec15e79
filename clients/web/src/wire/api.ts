/** The HTTP API. Each call takes the host key, or a seat's or an invitation's secret where that serves. */
import type { Admission, Example, Held, Hosted, Listed, Problem, Source, Welcome, Wish } from "./types";

/** The server has answered, and said no. */
export class Refused extends Error {
  constructor(
    text: string,
    readonly status: number,
  ) {
    super(text);
  }
}

type Method = "GET" | "POST" | "PUT" | "DELETE";

export async function call(
  key: string,
  method: Method,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const problem: Problem = await response.json().catch(() => ({ text: `The server answered ${response.status}.` }));
  throw response.status < 500 && response.status !== 429
    ? new Refused(problem.text, response.status)
    : new Error(problem.text);
}

export const json = async <Body>(...request: Parameters<typeof call>): Promise<Body> => (await call(...request)).json();

export const listExamples = (key: string) => json<Example[]>(key, "GET", "examples");
export const listSequels = (key: string, id: string) => json<Example[]>(key, "GET", `tables/${id}/examples`);
export const listTables = (key: string) => json<Listed[]>(key, "GET", "tables");
export const hostTable = (key: string, source: Source) => json<Hosted>(key, "POST", "tables", source);
export const fightAlone = (key: string, source: Source) => json<Hosted>(key, "POST", "solo", source);
export const reopenTable = (key: string, id: string, device: string) =>
  json<Hosted>(key, "POST", `tables/${id}/reopen`, { device });
export const readSeat = (secret: string, id: string) => json<Held>(secret, "GET", `tables/${id}/seat`);
export const beginEncounter = (key: string, id: string, source: Source) =>
  json<Listed>(key, "POST", `tables/${id}/encounters`, source);
export const fetchLog = async (key: string, id: string) => (await call(key, "GET", `tables/${id}/log`)).blob();
export const archiveTable = (key: string, id: string, archived: boolean) =>
  json<Listed>(key, archived ? "PUT" : "DELETE", `tables/${id}/archived`);
export const deleteTable = (key: string, id: string) => json<Listed>(key, "DELETE", `tables/${id}`);
export const readInvitation = (secret: string, id: string) => json<Welcome>(secret, "GET", `tables/${id}/invitation`);
export const sendWish = (secret: string, id: string, wish: Wish) =>
  json<Admission>(secret, "POST", `tables/${id}/invitation`, wish);
