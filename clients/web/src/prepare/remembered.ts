/** Small things that outlast a reload, in local storage. */
import { type Signal, signal } from "@preact/signals";

export function recall<Value>(key: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets it. Gives false if the browser has no room, or allows no storage. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A signal that starts with the value it last had. */
export function remembered<Value>(key: string, first: Value): Signal<Value> {
  const value = signal(recall<Value>(key) ?? first);
  value.subscribe((now) => void remember(key, now));
  return value;
}

/** A number that stands for a value, to tell later whether it is still the same. It is FNV-1a, of the JSON. */
export function fingerprint(value: unknown): number {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(value ?? null)) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return hash;
}
