/** Where this browser keeps what it was shown, across reloads. It is IndexedDB, since a log can be long. */
import { ObjectStore, resultOf } from "../../lib/indexedDb";
import type { Receipts } from "../../wire/types";

/** What was shown of one entry, the first time. */
export interface Stub {
  table: string;
  n: number;
  hash: string;
  /** By this device's clock. */
  shownAt: number;
  rolls: { sides: number[]; faces: number[] }[];
  /** How many of the rolls were worked out again from their key. */
  checked: number;
  rekeyed?: boolean;
  /** The table's next encounter began right after this entry. */
  ends?: boolean;
  fault?: string;
}

const RECEIPTS = new ObjectStore("counterturn.receipts", "stubs", { keyPath: ["table", "n"] });

export async function keptAt(table: string): Promise<Stub[]> {
  const ofTable = IDBKeyRange.bound([table, 0], [table, Infinity]);
  return RECEIPTS.transact("readonly", (store) => resultOf(store.getAll(ofTable)));
}

/** The first showing of an entry stands, also against another tab's. A fault, or that it `ends`, can be added. */
export async function keep(stub: Stub): Promise<void> {
  await RECEIPTS.transact("readwrite", async (store) => {
    const first: Stub | undefined = await resultOf(store.get([stub.table, stub.n]));
    const fuller = first?.hash === stub.hash && first.rolls.length < stub.rolls.length;
    const added = { fault: first?.fault ?? stub.fault, ends: first?.ends ?? stub.ends };
    store.put({ ...(first && !fuller ? first : stub), ...added });
  });
}

export function receiptsOf(table: string, stubs: Stub[]): Receipts {
  return {
    table,
    heads: stubs.map(({ n, hash }) => ({ n, hash })),
    rolls: stubs.flatMap(({ n, rolls }) => rolls.map((roll) => ({ entry: n, ...roll }))),
    ends: stubs.filter(({ ends }) => ends).map(({ n, hash }) => ({ n, hash })),
  };
}
