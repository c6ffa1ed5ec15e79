import { pageTable, serverPath } from "../lib/serverPath";

/** An exported replay has no server, and holds its pictures itself. */
const embedded: Record<string, string> | null = JSON.parse(document.getElementById("pictures")?.textContent ?? "null");

export function pictureAddress(digest: string): string {
  return embedded ? `data:image/webp;base64,${embedded[digest]}` : serverPath(`t/${pageTable()}/pictures/${digest}`);
}

export const placeOf = (piece: string) => piece.split(".")[0] ?? "";

/** An exported replay holds one piece for each place, with all that was ever explored there. */
export const embeddedPieces = async (name: string) => pictureAddress(placeOf(name));
