import type { ZoomTransform } from "d3-zoom";
import { useLayoutEffect } from "preact/hooks";
import { sideClass } from "../../model/combatants";
import { onlyExplored } from "../../model/explored";
import { hasSecretTotals } from "../../model/plainWords";
import type { Marks, Scene } from "../../model/stage/scene";
import { castOf, isFrozen, isInSuspense, marksOf } from "../../model/stage/scene";
import { outlinePath, tilesOfZone, tilesPath } from "../../model/tiles";
import type { Showing } from "../../state/table/stage";
import type { Line, View } from "../../wire/types";
import { Arrow, Link } from "./Arrow";
import { InterruptStack } from "./InterruptStack";
import { Brief, Plate } from "./Plate";
import type { Box } from "./placing";
import { around, middleOf, overlap, padded } from "./placing";
import { useLabels, useRoom } from "./useLabels";

/** A plate wants about so much of the stage to itself, in square em, and so does a row of the stack. Else each gets a word. */
const PLATE_ROOM = 95;
const MOST_PLATES = 6;
const MOST_ON_A_CARD = 3;
/** In a stage that is lower than these, in em, the stack is small; and it is narrow, to stand beside the tokens. */
const SNUG = 24;
const LOW = 15;

interface Props extends Showing {
  /** Where each combatant is drawn. */
  boxes: Record<string, Box>;
  /** From tiles to pixels, where there is a map. */
  tiles?: ZoomTransform;
}

/** `StageLayer` draws a scene over the map or the cards. Taps go through it, and the story says the same in words. */
export function StageLayer({ view, scene, moving, caughtUp, manner, boxes, tiles }: Props) {
  const { root, room } = useRoom();
  const waiting = caughtUp ? view.waiting : null;
  const frozen = isFrozen(scene, !!waiting);
  const stacked = frozen && manner !== "aiming";
  const marks = marksOf(scene, !moving);
  const fresh = marks === scene.now && (moving || frozen);
  const notes = Object.entries(marks.notes).filter(([id]) => boxes[id]);
  const plates = Math.min(
    MOST_PLATES,
    (room.width * room.height) / room.em ** 2 / PLATE_ROOM - (stacked ? scene.open.length + 1 : 0),
  );
  const detailed = manner !== "aiming" && (fresh || (manner === "roomy" && marks === scene.now));
  // One side's total never stands beside another's bare dice.
  const totals = !hasSecretTotals(notes.flatMap(([, lines]) => lines));
  const full = detailed && !!tiles && notes.length <= plates;
  const latest = tiles ? Number(detailed && moving) : detailed ? MOST_ON_A_CARD : 0;
  const cast = [...castOf({ ...scene, now: marks }), ...(frozen && waiting ? [waiting.on] : [])];
  useLabels({ root, room, boxes, cast, fresh: fresh || frozen, onCards: !tiles }, [
    scene,
    marks,
    waiting,
    full,
    latest,
    stacked,
    notes.length,
  ]);
  // Each part moves as it is first drawn. What is not news, such as the scene after a reload, is in place at once.
  useLayoutEffect(() => {
    if (moving && fresh) return;
    for (const animation of root.current?.getAnimations({ subtree: true }) ?? []) animation.finish();
  }, [scene, moving, fresh, full, stacked, room, notes.length]);
  const [snug, low] = [room.height < SNUG * room.em, room.height < LOW * room.em];
  const states = { moving: moving && fresh, frozen, past: !fresh, snug, low };
  const classes = Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : []));

  return (
    <div ref={root} class={["stage-layer on-table", ...classes].join(" ")} aria-hidden="true" data-drawing>
      {stacked && (waiting || isInSuspense(scene)) && (
        <div class="veil" style={veilAround(cast.flatMap((id) => boxes[id] ?? []))} />
      )}
      <svg aria-hidden="true">
        {tiles && <Areas marks={marks} tiles={tiles} explored={view.explored} />}
        {linksOf(scene, boxes).map(({ act, from, to }) => (
          <Link key={act} from={from} to={to} em={room.em} />
        ))}
        {marks.swings.flatMap((swing) =>
          aimsOf(swing.line, boxes, tiles).map(([target, to]) => {
            const from = boxes[swing.line.who ?? ""];
            return <Arrow key={`${swing.line.event} ${target}`} {...{ swing, target, from, to }} em={room.em} />;
          }),
        )}
      </svg>
      {stacked && (
        <div class="stage-label stacked-up">
          <InterruptStack view={view} scene={scene} waiting={waiting} most={snug ? 4 : 6} />
        </div>
      )}
      {notes.map(([id, lines]) => {
        const token = view.tokens[id];
        if (!full || !token) return <Brief key={`brief ${id}`} id={id} lines={lines} latest={latest} />;
        return (
          <Plate key={id} id={id} name={token.name} side={sideClass(view, token.side)} lines={lines} totals={totals} />
        );
      })}
    </div>
  );
}

export function Areas({ marks, tiles, explored }: { marks: Marks; tiles: ZoomTransform; explored: View["explored"] }) {
  const areas = marks.swings.filter(({ line }) => line.area);
  return (
    <g transform={tiles.toString()}>
      {areas.map(({ line, landed }) => {
        const covered = onlyExplored(tilesOfZone({ strips: line.area ?? [] }), explored);
        return (
          <g key={line.event} class={landed ? "blast landed" : "blast"}>
            <path class="covers" d={tilesPath(covered)} />
            <path class="rim" d={outlinePath(covered)} />
            <path class="edge" d={outlinePath(covered)} />
          </g>
        );
      })}
    </g>
  );
}

/** Where an action is aimed: at each of its targets, or else at its area, unless that begins at whoever acts. */
export function aimsOf(
  { who, whom, area = [] }: Line,
  boxes: Record<string, Box>,
  tiles?: ZoomTransform,
): [string, Box][] {
  if (whom) return whom.flatMap((id) => (boxes[id] ? [[id, boxes[id]] as [string, Box]] : []));
  const bounds = around(area.map(([x, y, width]) => ({ x, y, width, height: 1 })));
  if (!bounds || !tiles) return [];
  const [x, y] = tiles.apply([bounds.x, bounds.y]);
  const covered = { x, y, width: bounds.width * tiles.k, height: bounds.height * tiles.k };
  const own = boxes[who ?? ""];
  return own && overlap(padded(own, tiles.k / 2), covered) > 0 ? [] : [["", covered]];
}

/** Joins each reaction that is aimed at nobody to whomever it interrupts. */
function linksOf({ open }: Scene, boxes: Record<string, Box>) {
  return open.flatMap(({ act, who, whom, area }, depth) => {
    const [from, to] = [boxes[who ?? ""], boxes[open[depth - 1]?.who ?? ""]];
    return from && to && !whom && !area ? [{ act, from, to }] : [];
  });
}

/** The veil dims all but those who take part. */
function veilAround(boxes: Box[]) {
  const all = around(boxes);
  if (!all) return undefined;
  const [x, y] = middleOf(all);
  return { "--at": `${x}px ${y}px`, "--clear": `${Math.hypot(all.width, all.height) / 2}px` };
}
