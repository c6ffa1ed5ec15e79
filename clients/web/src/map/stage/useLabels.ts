import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box, Obstacle } from "./placing";
import { around, middleOf, overlap, padded, placeBeside, within } from "./placing";

/** How much worse it is to cover somebody who takes part, or another label, than a bystander. */
const IN_THE_WAY = 10;
/** The stack is given this much height from the start, in em, so that it grows and shrinks in one place. */
const STACK_ROOM = 7.6;
/** The height of the name under a token, in em. */
const NAME = 0.8;

/** `useRoom` gives the size of an element and of its text, in pixels. */
export function useRoom() {
  const root = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ x: 0, y: 0, width: 0, height: 0, em: 16 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { width, height } = entry.contentRect;
      setRoom({ x: 0, y: 0, width, height, em: Number.parseFloat(getComputedStyle(entry.target).fontSize) });
    });
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, []);
  return { root, room };
}

interface Layout extends ReturnType<typeof useRoom> {
  boxes: Record<string, Box>;
  /** Those who take part. */
  cast: string[];
  /** Whether the label of somebody off the screen stays at its edge. */
  fresh: boolean;
  /** A label lies at a token's head, but within a card's far end. */
  onCards: boolean;
}

/**
 * `useLabels` places an element's labels after each drawing: `data-on` a combatant, `data-beside` one, or with neither
 * beside the whole cast. They are measured only when `content` has changed, so panning lays nothing out.
 */
export function useLabels({ root, room, boxes, cast, fresh, onCards }: Layout, content: unknown[]): void {
  const labels = useRef<{ element: HTMLElement; width: number; height: number }[]>([]);
  const sides = useRef(new WeakMap<Element, number>());

  useLayoutEffect(() => {
    const elements = [...(root.current?.querySelectorAll<HTMLElement>(".stage-label") ?? [])];
    labels.current = elements.map((element) => ({ element, width: element.offsetWidth, height: element.offsetHeight }));
  }, [...content, room]);

  useLayoutEffect(() => {
    const all = around(cast.flatMap((id) => boxes[id] ?? [])) ?? { ...room, height: 0 };
    const named = (box: Box): Box => ({ ...box, height: box.height + NAME * room.em });
    const obstacles = Object.entries(boxes).map(
      ([id, box]): Obstacle => ({ ...named(box), weight: cast.includes(id) ? IN_THE_WAY : 1 }),
    );
    obstacles.push({ ...all, weight: 0.5 });

    for (const { element, width, height } of labels.current) {
      const { beside, on } = element.dataset;
      const own = boxes[on ?? beside ?? ""];
      const isInSight = overlap(own ?? all, room) > 0;
      let box = { x: middleOf(own ?? all)[0] - width / 2, y: (own ?? all).y - height * 0.6, width, height };
      if (onCards && own)
        box = { ...box, x: own.x + own.width - width - room.em / 3, y: middleOf(own)[1] - height / 2 };
      if (on === undefined) {
        const size = {
          width,
          height: own ? height : Math.max(height, Math.min(STACK_ROOM * room.em, room.height / 2)),
        };
        const inTheWay = own ? [...obstacles, { ...own, weight: 3 * IN_THE_WAY }] : obstacles;
        // Cards leave no room between them, so the stack may also stand clear of them all.
        const anchors = [own ?? all, ...(onCards && !own ? [around(Object.values(boxes)) ?? all] : [])];
        const place = anchors
          .map((box) => padded(named(box), room.em * (own ? 0.4 : 0.7)))
          .map((anchor) => ({ anchor, ...placeBeside(anchor, size, room, inTheWay, sides.current.get(element)) }))
          .reduce((best, other) => (other.cost < best.cost ? other : best));
        sides.current.set(element, place.side);
        obstacles.push({ ...padded(place.box, room.em / 8), weight: IN_THE_WAY });
        const isBelow = place.box.y >= middleOf(place.anchor)[1];
        box = { ...box, x: place.box.x, y: place.box.y + (isBelow ? 0 : size.height - height) };
      } else if (isInSight || fresh) box = within(box, room);
      element.style.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
      element.style.visibility = isInSight || fresh ? "" : "hidden";
    }
  });
}
