/** Turns one update into the timed steps that show it. */
import type { Bearing, Line, Stride, Token, View, Vitals } from "../../wire/types";
import type { Tile } from "../tiles";
import type { Scene } from "./scene";
import { closed, depthOf, EMPTY_SCENE, isOutcome, sceneAfter, withOpen } from "./scene";

const STRIDE_MS = 110;
const CLOSING_MS = 320;

/** How a combatant looked before a blow. */
export interface Looks {
  token: Token;
  vitals?: Vitals;
  bearings?: Bearing[];
}

/** The view already holds where a step leads, so a step says what to show in its place until it is played. */
export interface Step {
  scene: Scene;
  /** How long it lasts. */
  ms: number;
  /** Where those who walk in it stood. */
  from?: Record<string, Tile>;
  looks?: Record<string, Looks>;
  /** Whose turn it was, if it begins another's. */
  turn?: string | null;
}

export interface News {
  lines: Line[];
  strides: Stride[];
  before: View;
  after: View;
  /** The whole story, these lines included. */
  story: Line[];
}

export function stepsOf(start: Scene, { lines, strides, before, after, story }: News): Step[] {
  const steps: Step[] = [];
  const places = new Map<string, Tile>();
  /** They look it from then on, though more may be told of them. */
  const fallen = new Set<Line["who"]>();
  // Between fights, a blow is left behind as the party walks on.
  let scene = before.phase === "exploring" && strides.length > 0 && start.open.length === 0 ? EMPTY_SCENE : start;

  const unwind = (depth: number) => {
    while (scene.open.length > depth) {
      const isReaction = scene.open.length > 1;
      scene = closed(scene, scene.open.length - 1);
      steps.push({ scene, ms: isReaction ? CLOSING_MS : 0 });
    }
  };

  const walk = (linesLeft: number) => {
    const due = strides.filter((stride) => (stride.lines_after ?? 0) === linesLeft);
    for (const group of inStep(due, before.phase === "exploring")) {
      const from = Object.fromEntries(
        group.map(({ who, to }) => [who, places.get(who) ?? before.tokens[who]?.at ?? to]),
      );
      const leaving = group.map(({ who }) => who).filter((who) => !after.tokens[who]);
      for (const { who, to } of group) places.set(who, to);
      steps.push({ scene, ms: STRIDE_MS, from, looks: looksIn(before, leaving) });
    }
  };

  for (const [index, line] of lines.entries()) {
    walk(lines.length - index);
    unwind(depthOf(scene, line));
    const next = sceneAfter(scene, line);
    if (next === scene) continue;
    scene = next;
    const changed = line.who && line.deed && !line.act && !isOutcome(line) && !fallen.has(line.who) ? [line.who] : [];
    if (line.deed === "fall") fallen.add(line.who);
    const turn = line.kind === "turn" ? before.turn : undefined;
    steps.push({ scene, ms: durationOf(line, lines[index + 1]), looks: looksIn(before, changed), turn });
  }
  walk(0);
  const end = withOpen(scene, after.acts ?? [], story);
  unwind(end.open.length);
  if (end.open.some((line, depth) => line !== scene.open[depth])) steps.push({ scene: end, ms: 0 });
  return steps;
}

/** Dice that are thrown one after another land together, and so do the wounds of one burst. */
function durationOf(line: Line, next: Line | undefined): number {
  if (line.kind === "turn") return 0;
  if (line.act) return line.of ? 600 : line.deed === "move" ? 0 : 400;
  if (line.roll) return next?.roll ? 0 : 450;
  if (next?.deed === line.deed && !isOutcome(line)) return 0;
  return line.deed === "gain" || line.deed === "lose" ? 250 : isOutcome(line) ? 450 : 550;
}

/** Those who walk `together` all step at once. Otherwise each step waits for the one before it. */
function inStep(strides: Stride[], together: boolean): Stride[][] {
  if (!together) return strides.map((stride) => [stride]);
  const groups: Stride[][] = [];
  const taken = new Map<string, number>();
  for (const stride of strides) {
    const count = taken.get(stride.who) ?? 0;
    groups[count] = [...(groups[count] ?? []), stride];
    taken.set(stride.who, count + 1);
  }
  return groups;
}

function looksIn({ tokens, vitals, bearings }: View, ids: string[]): Record<string, Looks> {
  return Object.fromEntries(
    ids.flatMap((id) =>
      tokens[id] ? [[id, { token: tokens[id], vitals: vitals[id], bearings: bearings?.[id] }]] : [],
    ),
  );
}

/** A view in which some combatants still look as they did. */
export function withLooks(view: View, looks: Record<string, Looks>): View {
  if (Object.keys(looks).length === 0) return view;
  const [tokens, vitals, bearings] = [{ ...view.tokens }, { ...view.vitals }, { ...view.bearings }];
  for (const [id, { token, vitals: old, bearings: borne = [] }] of Object.entries(looks)) {
    tokens[id] = { ...(tokens[id] ?? token), health: token.health, conditions: token.conditions };
    if (old && vitals[id]) vitals[id] = old;
    bearings[id] = borne;
  }
  return { ...view, tokens, vitals, bearings };
}
