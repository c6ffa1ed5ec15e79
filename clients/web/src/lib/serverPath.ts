/**
 * The one way to name anything on the server. A proxy may serve it under a path, so no other file writes a path that
 * starts with a slash. Every script is in the server's `static/`, so its own address says where the server is.
 */

/** `serverPath("api/tables")` is `/api/tables`, or `/games/api/tables` if the server is under `/games`. */
export function serverPath(path = ""): string {
  return new URL("..", import.meta.url).pathname + path;
}

/** The path of a file of the build. It names the same version as the page's script, so browsers may keep it for good. */
export function staticPath(name: string): string {
  const script = document.querySelector<HTMLScriptElement>('script[src*=".js?v="]');
  return serverPath(`static/${name}${script ? new URL(script.src).search : ""}`);
}

/** This page's path as `serverPath` takes it, such as `t/abc/replay`. */
export function pagePath(): string {
  return location.pathname.slice(serverPath().length);
}

/** The id of the table that this page belongs to, if it does. */
export function pageTable(): string | undefined {
  return pagePath().match(/^t\/([\w-]+)/)?.[1];
}
