/** Some browsers read the file only once its download has been confirmed. */
const LINGER_MS = 60_000;

/** Has the browser save `content` as a file. */
export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINGER_MS);
}
