/** Moves a TV's camera after the action. */
import { zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { lessMotion } from "../../../lib/motion";
import { Camera } from "../../../map/camera";
import { isOut, PARTY } from "../../../model/combatants";
import { knownBounds } from "../../../model/explored";
import type { Shot, Subject } from "../../../model/shots";
import { between, boundsOf, nextShot } from "../../../model/shots";
import type { Tile } from "../../../model/tiles";
import { tileOf } from "../../../model/tiles";
import type { TableState } from "../../../state/table/tableState";

const GLIDE_MS = 650;

/** The camera, and the size of a tile in the shot that it is moving to. */
export function useFollowing(table: TableState, svg: RefObject<SVGSVGElement | null>) {
  const camera = useMemo(() => new Camera(), []);
  const [screen, setScreen] = useState<Tile | null>(null);
  const [shot, shown] = [useRef<Shot | null>(null), useRef<Shot | null>(null)];
  const subject = subjectOf(table);
  if (screen && (subject || !shot.current)) shot.current = nextShot(shot.current, subject ?? wholeOf(table), screen);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      shot.current = shown.current = null;
      setScreen(entry?.contentRect.height ? [entry.contentRect.width, entry.contentRect.height] : null);
    });
    if (svg.current) observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const [from, to, began] = [shown.current, shot.current, performance.now()];
    if (!to || !screen) return;
    let frame = 0;
    const move = () => {
      const part = from && !lessMotion.matches ? Math.min(1, (performance.now() - began) / GLIDE_MS) : 1;
      shown.current = between(from ?? to, to, Math.sin((part * Math.PI) / 2));
      const { x, y, scale } = shown.current;
      camera.transform.value = zoomIdentity
        .translate(screen[0] / 2 - x * scale, screen[1] / 2 - y * scale)
        .scale(scale);
      if (part < 1) frame = requestAnimationFrame(move);
    };
    move();
    return () => cancelAnimationFrame(frame);
  }, [shot.current?.x, shot.current?.y, shot.current?.scale, screen]);

  return { camera, scale: shot.current?.scale ?? 0 };
}

/**
 * What is being played, or else whoever is to act. While that is somebody unseen it is null, and the camera stays where
 * it is.
 */
function subjectOf(table: TableState): Subject | null {
  const { view, stage } = table;
  const tilesOf = (id: string | null | undefined): Tile[] => {
    const token = view.tokens[id ?? ""];
    if (!token) return [];
    const [x, y] = stage.walking.value[id ?? ""] ?? tileOf(token);
    return [
      [x, y],
      [x + token.size - 1, y + token.size - 1],
    ];
  };
  const asked = stage.caughtUp.value ? tilesOf(view.waiting?.on) : [];
  const played = [...stage.focus.value, ...asked];
  const action =
    played.length > 0 ? played : tilesOf(view.phase === "fighting" ? stage.shown(view).turn : stage.leader.value);
  if (action.length > 0) return { ...wholeOf(table), action: boundsOf(action) };
  return view.phase === "fighting" ? null : wholeOf(table);
}

/** With nobody acting, the camera looks at somebody of the party, and at whoever is near. */
function wholeOf({ view }: TableState): Subject {
  const standing = Object.values(view.tokens).filter((token) => !isOut(token));
  const first = standing.find(({ side }) => side === PARTY) ?? Object.values(view.tokens)[0];
  const ground = knownBounds(view.explored);
  return {
    action: boundsOf([first ? tileOf(first) : [0, 0]]),
    others: standing.map(tileOf),
    ground: ground
      ? [ground[0] - 1, ground[1] - 1, ground[2] + 1, ground[3] + 1]
      : [0, 0, view.map.width, view.map.height],
  };
}
