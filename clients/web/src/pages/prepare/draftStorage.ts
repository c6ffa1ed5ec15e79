/** Stores drafts across reloads: the current one in local storage, which writes at once, and the rest in IndexedDB. */
import { ObjectStore, resultOf } from "../../lib/indexedDb";
import { fingerprint } from "../../lib/json";
import { readStored, writeStored } from "../../lib/localStorage";
import type { EncounterDraft } from "../../model/encounterDraft";
import { everyPictureOf } from "../../model/encounterDraft";

export const DRAFT_KEY = "counterturn.draft";
export const MOST_EARLIER = 30;
const FORMAT = 1;
const PICTURES = new ObjectStore(DRAFT_KEY, "pictures");
const EARLIER = new ObjectStore("counterturn.earlier", "drafts");
const UNUSED_SINCE = "counterturn.unused-pictures";
const A_MONTH = 30 * 24 * 60 * 60 * 1000;

/** A draft as it was just before something took its place. */
export interface EarlierDraft {
  draft: EncounterDraft;
  /** In milliseconds since 1970. */
  until: number;
  /** What happened then, as in "a new draft". */
  before: string;
}

export function storedDraft(): EncounterDraft | null {
  const stored = readStored<{ format: number; draft: EncounterDraft }>(DRAFT_KEY);
  return stored?.format === FORMAT ? stored.draft : null;
}

export const storeDraft = (draft: EncounterDraft) => writeStored(DRAFT_KEY, { format: FORMAT, draft });

/** Loads the earlier drafts, the latest first. */
export async function earlierDrafts(): Promise<EarlierDraft[]> {
  const drafts = await EARLIER.transact("readonly", (store) => resultOf<EarlierDraft[]>(store.getAll()));
  return drafts.sort((one, other) => other.until - one.until);
}

export async function storeEarlierDraft(draft: EncounterDraft, before: string): Promise<void> {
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
  const [noted, now] = [readStored<Record<string, number>>(UNUSED_SINCE), Date.now()];
  const since = (digest: string) => noted?.[digest] ?? now;
  const unused = digests.map(String).filter((digest) => !used.includes(digest));
  const old = unused.filter((digest) => now - since(digest) > A_MONTH);
  writeStored(UNUSED_SINCE, Object.fromEntries(unused.filter((it) => !old.includes(it)).map((it) => [it, since(it)])));
  await PICTURES.transact("readwrite", (store) => old.map((digest) => store.delete(digest)));
}
