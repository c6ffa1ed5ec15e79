/** What the stage shows at one moment. It follows from the story's lines alone, so every page shows the same. */
import type { Line } from "../../wire/types";

/** An action with a target or an area, and the line that says how it came out for each target. */
export interface Swing {
  line: Line;
  outcomes: Record<string, Line>;
  /** Whether it has been let go. Until then it hangs in mid-air. */
  landed: boolean;
}

/** One action with all its reactions: the swings, and for each combatant the lines to show beside it. */
export interface Marks {
  swings: Swing[];
  notes: Record<string, Line[]>;
}

export interface Scene {
  /** The actions in progress, outermost first. */
  open: Line[];
  now: Marks;
  /** The last blow before `now`. */
  before: Marks;
  /** The line that made this scene, if a line did. */
  latest?: Line;
}

const NO_MARKS: Marks = { swings: [], notes: {} };
export const EMPTY_SCENE: Scene = { open: [], now: NO_MARKS, before: NO_MARKS };

type Deeds = Line["deed"][];
const FAILURES: Deeds = ["miss", "block", "evade"];
const OUTCOMES: Deeds = ["hit", "heavy", ...FAILURES];
const WOUNDS: Deeds = ["harm", "heal", "fall", "rise", "trap"];
const LANDINGS: Deeds = ["harm", "heal", "gain", "success", "failure"];

export const isOutcome = ({ deed }: Line) => OUTCOMES.includes(deed);
const isAimed = ({ deed, whom, area }: Line) => deed !== "defend" && deed !== "move" && !!(whom || area);
const isEmpty = ({ swings, notes }: Marks) => swings.length === 0 && Object.keys(notes).length === 0;

function isBlow({ swings, notes }: Marks): boolean {
  return swings.length > 0 || Object.values(notes).some((lines) => lines.some(({ deed }) => WOUNDS.includes(deed)));
}

/** The marks to draw. Once all is `still`, anything less than a blow gives way to the last blow. */
export function marksOf({ open, now, before }: Scene, still: boolean): Marks {
  return isEmpty(now) || (still && open.length === 0 && !isBlow(now)) ? before : now;
}

/** How many of the open actions a line happens within. Chat and rulings come in the middle of anything. */
export function depthOf({ open }: Scene, line: Line): number {
  if (line.of) return open.findLastIndex(({ act }) => act === line.of) + 1 || open.length;
  return line.act || line.kind === "turn" ? 0 : open.length;
}

/** Closes all but the outermost `depth` actions. */
export function closed(scene: Scene, depth: number): Scene {
  if (depth >= scene.open.length) return scene;
  const open = scene.open.slice(0, depth);
  const swings = scene.now.swings.map((swing) => (open.includes(swing.line) ? swing : { ...swing, landed: true }));
  return { ...scene, open, now: { ...scene.now, swings }, latest: undefined };
}

export function sceneAfter(earlier: Scene, line: Line): Scene {
  const scene = closed(earlier, depthOf(earlier, line));
  if (!line.deed && !line.roll && !line.act && line.kind !== "turn") return scene;
  const goesOn = !line.act && line.kind !== "turn" && line.entry === earlier.latest?.entry;
  const { now, before } = scene.open.length > 0 || goesOn ? scene : cleared(scene);
  return {
    open: line.act ? [...scene.open, line] : scene.open,
    now: { swings: swingsAfter(now.swings, line), notes: notesAfter(now.notes, line) },
    before: line.deed === "move" ? withoutSwingsOf(before, line.who) : before,
    latest: line,
  };
}

/** The scene at the end of some lines. `acts` are the actions that are open then. */
export function sceneOf(lines: Line[], acts: string[]): Scene {
  let scene = EMPTY_SCENE;
  const lastWithin = new Map(lines.map(({ of }, index) => [of, index]));
  for (const [index, line] of lines.entries()) {
    // An action outlasts its entry only if more is to happen within it.
    const lasts = ({ act = "" }: Line) => acts.includes(act) || (lastWithin.get(act) ?? -1) >= index;
    if (line.entry !== lines[index - 1]?.entry) scene = closed(scene, scene.open.findLastIndex(lasts) + 1);
    scene = sceneAfter(scene, line);
  }
  return withOpen(scene, acts, lines);
}

/** Makes the open actions those that the view names. */
export function withOpen(scene: Scene, acts: string[], lines: Line[]): Scene {
  const open = acts.flatMap((key) => lines.findLast(({ act }) => act === key) ?? []);
  const kept = scene.open.findIndex((line, depth) => line.act !== open[depth]?.act);
  const base = kept < 0 ? scene : closed(scene, kept);
  return base.open.length === open.length ? base : { ...base, open };
}

function cleared(scene: Scene): Scene {
  return { ...scene, now: NO_MARKS, before: isBlow(scene.now) ? scene.now : scene.before };
}

/** An arrow would point wrongly once either of its ends has walked away. */
function withoutSwingsOf({ swings, notes }: Marks, who: Line["who"]): Marks {
  return { notes, swings: swings.filter(({ line }) => line.who !== who && !line.whom?.includes(who ?? "")) };
}

function swingsAfter(swings: Swing[], line: Line): Swing[] {
  if (line.act || line.deed === "trap") {
    return isAimed(line) ? [...swings, { line, outcomes: {}, landed: !line.act }] : swings;
  }
  if (!isOutcome(line)) {
    if (!LANDINGS.includes(line.deed)) return swings;
    const felt = WOUNDS.includes(line.deed) && line.who ? { [line.who]: line } : {};
    return swings.map((it) =>
      it.line.act === line.of ? { ...it, outcomes: { ...felt, ...it.outcomes }, landed: true } : it,
    );
  }
  const outcomes = Object.fromEntries((line.whom ?? []).map((id) => [id, line]));
  const own = swings.findLast((swing) => swing.line.who === line.who);
  if (!own) return [...swings, { line, outcomes, landed: true }];
  return swings.map((it) => (it === own ? { ...it, outcomes: { ...it.outcomes, ...outcomes }, landed: true } : it));
}

/** An outcome is shown at its target, and anything else at whoever the line is about, as is a miss. */
function notesAfter(notes: Marks["notes"], line: Line): Marks["notes"] {
  const id = (isOutcome(line) && !(line.deed === "miss" && line.who) ? line.whom?.[0] : undefined) ?? line.who;
  if (!id || line.kind === "turn" || line.deed === "move") return notes;
  const isNewSwing = line.act && isAimed(line);
  const kept = Object.entries(notes).map(([one, lines]) => [one, lines.filter(({ roll }) => !(isNewSwing && roll))]);
  const all: Marks["notes"] = Object.fromEntries(kept);
  return { ...all, [id]: [...(all[id] ?? []), line] };
}

/** Whether an action is held up by a reaction or a question. */
export function isFrozen({ open }: Scene, asked: boolean): boolean {
  return open.length > (asked ? 0 : 1);
}

/** Whether an open action is still to have its effect. Once none is, the reactions only unwind. */
export function isInSuspense({ open, now }: Scene): boolean {
  const hasLanded = (line: Line) => now.swings.some((swing) => swing.line === line && swing.landed);
  return open.some((line) => line.deed !== "defend" && !hasLanded(line));
}

/** Whether an open action has come to nothing: it was stopped, or has failed against all of its targets. */
export function isFoiled({ now }: Scene, action: Line): boolean {
  const outcomes = Object.values(now.swings.find(({ line }) => line === action)?.outcomes ?? {});
  if (outcomes.length > 0 && outcomes.length === action.whom?.length)
    return outcomes.every(({ deed }) => FAILURES.includes(deed));
  return !!now.notes[action.who ?? ""]?.some(({ deed, of }) => deed === "fizzle" && of === action.act);
}

/** Everybody who takes part in what a scene shows now. */
export function castOf({ open, now }: Scene): string[] {
  const lines = [...open, ...now.swings.map(({ line }) => line)];
  return [...new Set([...lines.flatMap(({ who, whom = [] }) => [who ?? [], whom].flat()), ...Object.keys(now.notes)])];
}
