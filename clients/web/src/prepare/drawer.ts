/** Where a draft outlasts a reload: its text in local storage, which is written at once, and its pictures in IndexedDB. */
import type { Draft } from "./draft";

export const DRAFT = "counterturn.draft";
const FORMAT = 1;
const PICTURES = "pictures";

export function storedDraft(): Draft | null {
  try {
    const { format, draft } = JSON.parse(localStorage.getItem(DRAFT) ?? "{}");
    return format === FORMAT ? draft : null;
  } catch {
    return null;
  }
}

export function storeDraft(draft: Draft): void {
  localStorage.setItem(DRAFT, JSON.stringify({ format: FORMAT, draft }));
}

/** Gives the work's result once it is all written. */
function withPictures<Result>(work: (pictures: IDBObjectStore) => Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DRAFT, FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore(PICTURES);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(PICTURES, "readwrite");
      const result = work(transaction.objectStore(PICTURES));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export function storePictures(pictures: Record<string, string>): Promise<void> {
  return withPictures((stored) => {
    for (const [digest, webp] of Object.entries(pictures)) stored.put(webp, digest);
  });
}

export function storedPictures(digests: string[]): Promise<Record<string, string>> {
  return withPictures((stored) => {
    const found: Record<string, string> = {};
    for (const digest of digests) {
      const reading = stored.get(digest);
      reading.onsuccess = () => reading.result && Object.assign(found, { [digest]: reading.result });
    }
    return found;
  });
}

export function dropPicturesBut(digests: string[]): Promise<void> {
  return withPictures((stored) => {
    const listing = stored.getAllKeys();
    listing.onsuccess = () => {
      for (const digest of listing.result) if (!digests.includes(String(digest))) stored.delete(digest);
    };
  });
}
