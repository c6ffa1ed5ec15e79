import { signal } from "@preact/signals";

/** The tiles of the room notes that the GM has open, each as text. */
export const openNotes = signal<string[]>([]);

export function openNote(tile: string): void {
  openNotes.value = [tile, ...openNotes.value.filter((other) => other !== tile)];
}

export function closeNote(tile: string): void {
  openNotes.value = openNotes.value.filter((other) => other !== tile);
}
