import type { MapParts, Patch, ReplayEntry, View, Vitals, VitalsChange } from "./types";

export function patched(view: View, patch: Patch): View {
  return {
    ...view,
    ...exploredAfter(view, patch),
    ...patch.set,
    tokens: merged(view.tokens, patch.tokens),
    vitals: merged(changedVitals(view.vitals, patch.vitals_changes), patch.vitals),
    sheets: merged(view.sheets, patch.sheets),
    cards: merged(view.cards ?? {}, patch.cards),
    bearings: merged(view.bearings ?? {}, patch.bearings),
  };
}

function changedVitals(all: Record<string, Vitals>, changes?: Record<string, VitalsChange>): Record<string, Vitals> {
  if (!changes) return all;
  const after = { ...all };
  for (const [who, { values, set }] of Object.entries(changes)) {
    const old = all[who];
    if (!old) continue;
    const gauges = values
      ? old.gauges.map((gauge, at) => ({ ...gauge, value: values[at] ?? gauge.value }))
      : old.gauges;
    after[who] = { ...old, gauges, ...set };
  }
  return after;
}

/** The parts of a view that grow as a side explores. Whatever the patch leaves alone stays the same object. */
function exploredAfter({ map, doors, explored }: View, { removed, added }: Patch): Partial<View> {
  if (!explored || !(removed || added)) return {};
  const touched = (name: keyof MapParts) => Boolean(removed?.[name] || added?.[name]);
  return {
    map: (["solid", "difficult", "walls", "windows"] as const).some(touched)
      ? {
          ...map,
          solid: changed(map.solid, removed?.solid, added?.solid),
          difficult: changed(map.difficult, removed?.difficult, added?.difficult),
          walls: changed(map.walls, removed?.walls, added?.walls),
          windows: changed(map.windows ?? [], removed?.windows, added?.windows),
        }
      : map,
    doors: changed(doors, removed?.doors, added?.doors),
    explored: (["tiles", "squares", "outlines", "pieces"] as const).some(touched)
      ? {
          ...explored,
          tiles: changed(explored.tiles, removed?.tiles, added?.tiles),
          squares: changed(explored.squares, removed?.squares, added?.squares),
          outlines: changed(explored.outlines, removed?.outlines, added?.outlines),
          pieces: changed(explored.pieces ?? [], removed?.pieces, added?.pieces),
        }
      : explored,
  };
}

function changed<Member>(members: Member[], removed?: Member[], added?: Member[]): Member[] {
  if (!removed) return added ? [...members, ...added] : members;
  const gone = new Set(removed.map((member) => JSON.stringify(member)));
  return [...members.filter((member) => !gone.has(JSON.stringify(member))), ...(added ?? [])];
}

function merged<Part>(parts: Record<string, Part>, changes?: Record<string, Part | null>): Record<string, Part> {
  if (!changes) return parts;
  const entries = Object.entries({ ...parts, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, Part] => entry[1] !== null));
}

export function viewAfter(before: View, { beats, patch }: ReplayEntry): View {
  return [...beats.map((replayLine) => replayLine.patch), patch].reduce(patched, before);
}
