/** Where drafts outlast a reload: the present one in local storage, which is written at once, and the rest in IndexedDB. */
import { type Draft, everyPictureOf } from "./draft";
import { fingerprint, recall, remember } from "./remembered";

export const DRAFT = "counterturn.draft";
export const MOST_EARLIER = 30;
const FORMAT = 1;
const PICTURES = { database: DRAFT, store: "pictures" };
const EARLIER = { database: "counterturn.earlier", store: "drafts" };
const UNUSED_SINCE = "counterturn.unused-pictures";
const A_MONTH = 30 * 24 * 60 * 60 * 1000;

/** A draft as it was just before something took its place. */
export interface Earlier {
  draft: Draft;
  /** In milliseconds since 1970. */
  until: number;
  /** What happened then, as in "a new draft". */
  before: string;
}

export function storedDraft(): Draft | null {
  const stored = recall<{ format: number; draft: Draft }>(DRAFT);
  return stored?.format === FORMAT ? stored.draft : null;
}

export const storeDraft = (draft: Draft) => remember(DRAFT, { format: FORMAT, draft });

/** Gives the work's result once it is all written. */
function within<Result>(
  { database, store }: typeof PICTURES,
  work: (store: IDBObjectStore) => Result,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(database, FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(store, "readwrite");
      const result = work(transaction.objectStore(store));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** The latest first. */
export async function earlierDrafts(): Promise<Earlier[]> {
  const { result } = await within<IDBRequest<Earlier[]>>(EARLIER, (stored) => stored.getAll());
  return result.sort((one, other) => other.until - one.until);
}

export async function setAside(draft: Draft, before: string): Promise<void> {
  await within(EARLIER, (stored) => stored.put({ draft, until: Date.now(), before }, fingerprint(draft)));
  const oldest = (await earlierDrafts()).slice(MOST_EARLIER);
  await within(EARLIER, (stored) => oldest.map((one) => stored.delete(fingerprint(one.draft))));
}

export function storePictures(pictures: Record<string, string>): Promise<void> {
  return within(PICTURES, (stored) => {
    for (const [digest, webp] of Object.entries(pictures)) stored.put(webp, digest);
  });
}

export function storedPictures(digests: string[]): Promise<Record<string, string>> {
  return within(PICTURES, (stored) => {
    const found: Record<string, string> = {};
    for (const digest of digests) {
      const reading = stored.get(digest);
      reading.onsuccess = () => reading.result && Object.assign(found, { [digest]: reading.result });
    }
    return found;
  });
}

/** Deletes the pictures that no stored draft has named for a month. Until then, some tab's Undo may want one back. */
export async function dropUnusedPictures(): Promise<void> {
  const { result: digests } = await within(PICTURES, (stored) => stored.getAllKeys());
  const drafts = [storedDraft(), ...(await earlierDrafts()).map(({ draft }) => draft)];
  const used = drafts.flatMap((draft) => (draft ? everyPictureOf(draft) : []));
  const [noted, now] = [recall<Record<string, number>>(UNUSED_SINCE), Date.now()];
  const since = (digest: string) => noted?.[digest] ?? now;
  const unused = digests.map(String).filter((digest) => !used.includes(digest));
  const old = unused.filter((digest) => now - since(digest) > A_MONTH);
  remember(UNUSED_SINCE, Object.fromEntries(unused.filter((it) => !old.includes(it)).map((it) => [it, since(it)])));
  await within(PICTURES, (stored) => old.map((digest) => stored.delete(digest)));
}
