/** The HTTP API. Each call takes the host key, or the GM's secret where that serves. */
import type { Example, Hosted, Listed, Problem, Source } from "./types";

async function call(key: string, method: "GET" | "POST", path: string, source?: Source): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: source && JSON.stringify(source),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const problem: Problem = await response.json().catch(() => ({ text: `The server answered ${response.status}.` }));
  throw new Error(problem.text);
}

const json = async <Body>(...request: Parameters<typeof call>): Promise<Body> => (await call(...request)).json();

export const listExamples = (key: string) => json<Example[]>(key, "GET", "examples");
export const listTables = (key: string) => json<Listed[]>(key, "GET", "tables");
export const hostTable = (key: string, source: Source) => json<Hosted>(key, "POST", "tables", source);
export const reopenTable = (key: string, id: string) => json<Hosted>(key, "POST", `tables/${id}/reopen`);
export const beginEncounter = (key: string, id: string, source: Source) =>
  json<Listed>(key, "POST", `tables/${id}/encounters`, source);
export const fetchLog = async (key: string, id: string) => (await call(key, "GET", `tables/${id}/log`)).blob();
