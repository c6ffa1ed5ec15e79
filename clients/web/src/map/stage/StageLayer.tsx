import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { sideClass } from "../../model/combatants";
import type { Marks, Scene } from "../../model/stage/scene";
import { castOf, isFrozen, marksOf } from "../../model/stage/scene";
import { outlinePath, tilesOfZone, tilesPath } from "../../model/tiles";
import type { View } from "../../wire/types";
import { Arrow } from "./Arrows";
import { InterruptStack } from "./InterruptStack";
import { gistOf, Plate, Result } from "./Plate";
import type { Box, Obstacle } from "./placing";
import { around, middleOf, overlap, placeBeside, within } from "./placing";

/** When more than so many take part, each gets one word. */
const MOST_PLATES = 5;

/** What to show, and how. */
export interface Showing {
  view: View;
  scene: Scene;
  /** Whether the scene has just come about, so that its parts move into place. */
  moving: boolean;
  /** Whether the scene has reached the view's prompt. */
  caughtUp: boolean;
  /** `roomy` keeps the last blow at full size. `aiming` leaves out all that could hide a target or a tile. */
  manner: "plain" | "roomy" | "aiming";
}

interface Props extends Showing {
  /** Where each combatant is drawn. */
  boxes: Record<string, Box>;
  /** From tiles to pixels, where there is a map. */
  tiles?: string;
}

/** `StageLayer` draws a scene over the map or the cards. Taps go through it, and the story says the same in words. */
export function StageLayer({ view, scene, moving, caughtUp, manner, boxes, tiles }: Props) {
  const waiting = caughtUp ? view.waiting : null;
  const frozen = isFrozen(scene, !!waiting);
  const marks = marksOf(scene, !moving);
  const isFresh = marks === scene.now && (moving || frozen);
  const notes = Object.entries(marks.notes).filter(([id]) => boxes[id]);
  const full = manner !== "aiming" && (isFresh || manner === "roomy") && notes.length <= MOST_PLATES;
  const cast = [...castOf({ ...scene, now: marks }), ...(frozen && waiting ? [waiting.on] : [])];
  const taking = cast.flatMap((id) => boxes[id] ?? []);
  const { root, unit } = useLabels(boxes, cast, [scene, view, full, frozen, manner], isFresh || frozen);
  const looks = ["stage-layer on-table", moving && isFresh && "moving", frozen && "frozen", !isFresh && "past"];

  return (
    <div ref={root} class={looks.filter(Boolean).join(" ")} aria-hidden="true" data-drawing>
      {frozen && manner !== "aiming" && <div class="veil" style={veilAround(taking)} />}
      <svg aria-hidden="true">
        {tiles && <Areas marks={marks} tiles={tiles} />}
        {marks.swings.flatMap((swing) => {
          const targets = swing.line.area && tiles ? [] : (swing.line.whom ?? []);
          return targets.map((id) => {
            const [from, to] = [boxes[swing.line.who ?? ""], boxes[id]];
            const size = Math.min(unit * 1.9, Math.max(unit * 0.8, (to?.height ?? 0) * 0.42));
            return to && <Arrow key={`${swing.line.event} ${id}`} {...{ swing, from, to, size }} target={id} />;
          });
        })}
      </svg>
      {notes.map(([id, lines]) => {
        const token = view.tokens[id];
        const gist = gistOf(lines);
        if (full && token) {
          return (
            <div key={id} class={`plate ${sideClass(view, token.side)}`} data-beside={id}>
              <Plate name={token.name} lines={lines} />
            </div>
          );
        }
        return (
          gist && (
            <div key={`gist ${id}`} class="gist" data-on={id}>
              <Result key={gist.event} line={gist} />
            </div>
          )
        );
      })}
      {frozen && manner !== "aiming" && (
        <div key="stack" class="stacked-up" data-beside="">
          <InterruptStack view={view} open={scene.open} waiting={waiting} />
        </div>
      )}
    </div>
  );
}

function Areas({ marks, tiles }: { marks: Marks; tiles: string }) {
  const areas = marks.swings.filter(({ line }) => line.area);
  return (
    <g transform={tiles}>
      {areas.map(({ line, landed }) => {
        const covered = tilesOfZone({ strips: line.area ?? [] });
        return (
          <g key={line.event} class={landed ? "blast landed" : "blast"}>
            <path class="covers" d={tilesPath(covered)} />
            <path class="edge" d={outlinePath(covered)} />
          </g>
        );
      })}
    </g>
  );
}

/** The veil dims all but those who take part. */
function veilAround(boxes: Box[]) {
  if (boxes.length === 0) return undefined;
  const all = around(boxes);
  const [x, y] = middleOf(all);
  return { "--at": `${x}px ${y}px`, "--clear": `${Math.hypot(all.width, all.height) / 2}px` };
}

/**
 * Places the layer's labels after each drawing. They are measured only when `content` has changed, so panning makes the
 * browser lay nothing out. The label of somebody off the screen stays at its edge while the news is `fresh`.
 */
function useLabels(boxes: Record<string, Box>, cast: string[], content: unknown[], fresh: boolean) {
  const root = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ x: 0, y: 0, width: 0, height: 0, unit: 16 });
  const labels = useRef<{ element: HTMLElement; width: number; height: number }[]>([]);
  const sides = useRef(new WeakMap<Element, number>());

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { width, height } = entry.contentRect;
      setRoom({ x: 0, y: 0, width, height, unit: Number.parseFloat(getComputedStyle(entry.target).fontSize) });
    });
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const elements = [...(root.current?.querySelectorAll<HTMLElement>("[data-beside], [data-on]") ?? [])];
    labels.current = elements.map((element) => ({ element, width: element.offsetWidth, height: element.offsetHeight }));
  }, [...content, room]);

  useLayoutEffect(() => {
    const obstacles: Obstacle[] = Object.entries(boxes).map(([id, box]) => ({
      ...box,
      weight: cast.includes(id) ? 8 : 1,
    }));
    const taken = cast.flatMap((id) => boxes[id] ?? []);
    for (const { element, width, height } of labels.current) {
      const { beside, on } = element.dataset;
      const anchor = boxes[on ?? beside ?? ""] ?? (taken.length > 0 ? around(taken) : { ...room, height: 0 });
      let box = { x: middleOf(anchor)[0] - width / 2, y: anchor.y - height * 0.6, width, height };
      if (on === undefined) {
        const place = placeBeside(anchor, { width, height }, room, obstacles, sides.current.get(element));
        sides.current.set(element, place.side);
        box = place.box;
      } else if (overlap(anchor, room) > 0) box = within(box, room);
      obstacles.push({ ...box, weight: 8 });
      taken.push(box);
      element.style.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
      element.style.visibility = fresh || overlap(anchor, room) > 0 ? "" : "hidden";
    }
  });

  return { root, unit: room.unit };
}
