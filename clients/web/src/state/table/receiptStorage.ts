/** Stores this browser's receipts across reloads. They are in IndexedDB, since a log can be long. */
import { ObjectStore, resultOf } from "../../lib/indexedDb";
import type { Receipts } from "../../wire/types";

/** `Receipt` records what this browser was shown of one entry, the first time. Its field names are a stored format. */
export interface Receipt {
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

export async function loadReceipts(table: string): Promise<Receipt[]> {
  const ofTable = IDBKeyRange.bound([table, 0], [table, Infinity]);
  return RECEIPTS.transact("readonly", (store) => resultOf(store.getAll(ofTable)));
}

/**
 * `storeReceipt` keeps the first receipt of an entry, also against another tab's. Only a fault, missing rolls or `ends`
 * can be added later.
 */
export async function storeReceipt(receipt: Receipt): Promise<void> {
  await RECEIPTS.transact("readwrite", async (store) => {
    const first: Receipt | undefined = await resultOf(store.get([receipt.table, receipt.n]));
    const fuller = first?.hash === receipt.hash && first.rolls.length < receipt.rolls.length;
    const added = { fault: first?.fault ?? receipt.fault, ends: first?.ends ?? receipt.ends };
    store.put({ ...(first && !fuller ? first : receipt), ...added });
  });
}

/** `receiptsFile` gives the receipts in the format that `counterturn verify --receipts` reads. */
export function receiptsFile(table: string, receipts: Receipt[]): Receipts {
  return {
    table,
    heads: receipts.map(({ n, hash }) => ({ n, hash })),
    rolls: receipts.flatMap(({ n, rolls }) => rolls.map((roll) => ({ entry: n, ...roll }))),
    ends: receipts.filter(({ ends }) => ends).map(({ n, hash }) => ({ n, hash })),
  };
}
