/** Reads and writes JSON values in local storage. */
import type { Signal } from "@preact/signals";
import { signal } from "@preact/signals";

export function readStored<Value>(key: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Stores a value, or deletes the key for null. Gives false if the browser has no room, or allows no storage. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A signal that starts with the value it last had. */
export function storedSignal<Value>(key: string, first: Value): Signal<Value> {
  const value = signal(readStored<Value>(key) ?? first);
  value.subscribe((now) => void writeStored(key, now));
  return value;
}
