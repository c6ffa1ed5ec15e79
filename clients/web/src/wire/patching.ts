import type { Patch, ReplayEntry, View } from "./types";

export function patched(view: View, patch: Patch): View {
  return {
    ...view,
    ...patch.set,
    tokens: merged(view.tokens, patch.tokens),
    vitals: merged(view.vitals, patch.vitals),
    sheets: merged(view.sheets, patch.sheets),
    cards: merged(view.cards ?? {}, patch.cards),
    bearings: merged(view.bearings ?? {}, patch.bearings),
  };
}

function merged<Part>(parts: Record<string, Part>, changes?: Record<string, Part | null>): Record<string, Part> {
  if (!changes) return parts;
  const entries = Object.entries({ ...parts, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, Part] => entry[1] !== null));
}

export function viewAfter(before: View, { beats, patch }: ReplayEntry): View {
  return [...beats.map((replayLine) => replayLine.patch), patch].reduce(patched, before);
}
