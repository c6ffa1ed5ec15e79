import type { Query } from "../lib/queryString";
import { queryString } from "../lib/queryString";
import { requestJson } from "./http";

/** `PieceSource` gives addresses for pieces of the map's picture, by name. It leaves out those no longer in view. */
export type PieceSource = (names: string[]) => Promise<Record<string, string | undefined>>;

const MOST_KEPT = 500;
/** A name always means the same pixels, so the replay can go back and forth without asking again. */
const kept = new Map<string, string>();

/** Fetches pieces in one request, with a seat's secret, which an `<image>` could not send. */
export function servedPieces(table: string, secret: string, query: Query): PieceSource {
  return async (names) => {
    const key = (name: string) => `${table} ${name}`;
    const missing = names.filter((name) => !kept.has(key(name)));
    const path = `tables/${table}/pieces/${missing.join()}${queryString(query)}`;
    const fetched = missing.length > 0 ? await requestJson<Record<string, string>>(secret, "GET", path) : {};
    for (const [name, address] of Object.entries(fetched)) kept.set(key(name), address);
    const addresses = Object.fromEntries(names.map((name) => [name, kept.get(key(name))]));
    for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
    return addresses;
  };
}
