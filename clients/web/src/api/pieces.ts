import type { Query } from "../lib/queryString";
import { queryString } from "../lib/queryString";
import { sendRequest } from "./http";

/** `PieceSource` gives an address for a piece of the map's picture, by its name. It rejects if that is not to be had. */
export type PieceSource = (name: string) => Promise<string>;

const MOST_KEPT = 500;
/** A name always means the same pixels, so the replay can go back and forth without asking again. */
const kept = new Map<string, string>();

/** Fetches pieces with a seat's secret, which an `<image>` could not send. */
export function servedPieces(table: string, secret: string, query: Query): PieceSource {
  return async (name) => {
    const path = `tables/${table}/pieces/${name}`;
    const address = kept.get(path) ?? (await dataAddress(await sendRequest(secret, "GET", path + queryString(query))));
    kept.set(path, address);
    const [oldest = ""] = kept.keys();
    if (kept.size > MOST_KEPT) kept.delete(oldest);
    return address;
  };
}

async function dataAddress(response: Response): Promise<string> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes.length === 0) throw new Error("That piece of the picture is no longer in view.");
  return `data:image/webp;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}
