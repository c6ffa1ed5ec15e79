import { serverPath } from "../lib/serverPath";
import type { Problem } from "../wire/types";

/** `RequestRefused` is thrown when the server has answered no, so that the same request is not worth repeating. */
export class RequestRefused extends Error {
  constructor(
    text: string,
    readonly status: number,
  ) {
    super(text);
  }
}

type Method = "GET" | "POST" | "PUT" | "DELETE";

/**
 * `sendRequest` calls the HTTP API with the host key or a secret, and throws an error that can be shown to the user.
 */
export async function sendRequest(
  key: string,
  method: Method,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Response> {
  const response = await fetch(serverPath(`api/${path}`), {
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
    ? new RequestRefused(problem.text, response.status)
    : new Error(problem.text);
}

export const requestJson = async <Body>(...request: Parameters<typeof sendRequest>): Promise<Body> =>
  (await sendRequest(...request)).json();
