/** Where drafts outlast a reload: the present one in local storage, which is written at once, and the rest in IndexedDB. */
import { ObjectStore, resultOf } from "../lib/indexedDb";
import { type Draft, everyPictureOf } from "./draft";
import { fingerprint, recall, remember } from "./remembered";

export const DRAFT = "counterturn.draft";
export const MOST_EARLIER = 30;
const FORMAT = 1;
const PICTURES = new ObjectStore(DRAFT, "pictures");
const EARLIER = new ObjectStore("counterturn.earlier", "drafts");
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

/** The latest first. */
export async function earlierDrafts(): Promise<Earlier[]> {
  const drafts = await EARLIER.transact("readonly", (store) => resultOf<Earlier[]>(store.getAll()));
  return drafts.sort((one, other) => other.until - one.until);
}

export async function setAside(draft: Draft, before: string): Promise<void> {
  await EARLIER.transact("readwrite", (store) => store.put({ draft, until: Date.now(), before }, fingerprint(draft)));
  const oldest = (await earlierDrafts()).slice(MOST_EARLIER);
  await EARLIER.transact("readwrite", (store) => oldest.map((one) => store.delete(fingerprint(one.draft))));
}

export function storePictures(pictures: Record<string, string>): Promise<void> {
  return PICTURES.transact("readwrite", (store) => {
    for (const [digest, webp] of Object.entries(pictures)) store.put(webp, digest);
  });
}

export function storedPictures(digests: string[]): Promise<Record<string, string>> {
  return PICTURES.transact("readonly", async (store) => {
    const webps = await Promise.all(digests.map((digest) => resultOf<string | undefined>(store.get(digest))));
    return Object.fromEntries(digests.flatMap((digest, index) => (webps[index] ? [[digest, webps[index]]] : [])));
  });
}

/** Deletes the pictures that no stored draft has named for a month. Until then, some tab's Undo may want one back. */
export async function dropUnusedPictures(): Promise<void> {
  const digests = await PICTURES.transact("readonly", (store) => resultOf(store.getAllKeys()));
  const drafts = [storedDraft(), ...(await earlierDrafts()).map(({ draft }) => draft)];
  const used = drafts.flatMap((draft) => (draft ? everyPictureOf(draft) : []));
  const [noted, now] = [recall<Record<string, number>>(UNUSED_SINCE), Date.now()];
  const since = (digest: string) => noted?.[digest] ?? now;
  const unused = digests.map(String).filter((digest) => !used.includes(digest));
  const old = unused.filter((digest) => now - since(digest) > A_MONTH);
  remember(UNUSED_SINCE, Object.fromEntries(unused.filter((it) => !old.includes(it)).map((it) => [it, since(it)])));
  await PICTURES.transact("readwrite", (store) => old.map((digest) => store.delete(digest)));
}
