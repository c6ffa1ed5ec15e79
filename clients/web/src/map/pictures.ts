import { pageTable, serverPath } from "../lib/serverPath";

/** An exported replay has no server, and holds its pictures itself. */
const embedded: Record<string, string> | null = JSON.parse(document.getElementById("pictures")?.textContent ?? "null");

/** How a JPEG file begins, in base64. */
const JPEG_START = "/9j/";

export function pictureAddress(digest: string): string {
  if (!embedded) return serverPath(`t/${pageTable()}/pictures/${digest}`);
  const encoded = embedded[digest];
  return `data:image/${encoded?.startsWith(JPEG_START) ? "jpeg" : "webp"};base64,${encoded}`;
}

export const placeOf = (piece: string) => piece.split(".")[0] ?? "";

/** An exported replay holds one piece for each place, with all that was ever explored there. */
export const embeddedPieces = async (names: string[]) =>
  Object.fromEntries(names.map((name) => [name, pictureAddress(placeOf(name))]));
