/** An exported replay has no server, and holds its pictures itself. */
const embedded: Record<string, string> | null = JSON.parse(document.getElementById("pictures")?.textContent ?? "null");
const tablePath = location.pathname.match(/^\/t\/[\w-]+/)?.[0];

export function pictureAddress(digest: string): string {
  return embedded ? `data:image/webp;base64,${embedded[digest]}` : `${tablePath}/pictures/${digest}`;
}

export const placeOf = (piece: string) => piece.split(".")[0] ?? "";

/** An exported replay holds one piece for each place, with all that was ever explored there. */
export const embeddedPieces = async (name: string) => pictureAddress(placeOf(name));
