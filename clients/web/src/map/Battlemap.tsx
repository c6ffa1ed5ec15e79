import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { endsOnEnter } from "../acting/shortcuts";
import { tapDoor, tapTile } from "../acting/tapping";
import { useControls } from "../table/context";
import { isTv } from "../table/screen";
import { Icon } from "../widgets/Icon";
import type { View } from "../wire/types";
import { Camera } from "./camera";
import { Dragging } from "./dragging";
import { Fog, Ground } from "./Ground";
import { Lens } from "./Lens";
import { Marks, Pointings, RoutePreview } from "./Marks";
import { Rulers } from "./Rulers";
import { describe, Tokens } from "./Tokens";
import { covers, isOnFloorplan, sameTile, type Tile } from "./tiles";

const ARROWS: Record<string, Tile> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function Battlemap() {
  const controls = useControls();
  const { view } = controls.table;
  const { width, height } = view.map;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const dragging = useMemo(() => new Dragging(controls, camera), [controls, camera]);
  const [cursor, setCursor] = useState<Tile | null>(null);
  const picked = useRef<Tile | null>(null);
  const action = view.tokens[controls.center.value ?? ""]?.at;
  const onMap = (tile: Tile) => isOnFloorplan(view.map, tile);
  const pointed = controls.table.asides.pointings.value.at(-1);

  useEffect(() => (svg.current ? camera.attach(svg.current, [width, height]) : undefined), [camera, width, height]);
  useEffect(() => {
    setCursor(null);
    if (action) camera.follow(action);
  }, [camera, String(action)]);

  useEffect(() => controls.mapBlank.subscribe((blank) => blank || camera.pin(null)), [controls, camera]);

  async function click(event: MouseEvent) {
    if (dragging.moved) return;
    setCursor(null);
    const tile = camera.tileAt(event);
    if (onMap(tile) && !tapDoor(controls, camera.pointAt(event))) await tapTile(controls, tile, event.shiftKey);
    if (controls.mapBlank.value) camera.pin(tile);
  }

  function point(event: MouseEvent) {
    event.preventDefault();
    const tile = camera.tileAt(event);
    if (onMap(tile) && !dragging.moved) controls.point(tile);
  }

  /** Enter picks the tile that the cursor has moved to. Otherwise it sends the draft or ends the turn, as anywhere. */
  function enterPicksTile(): boolean {
    const draft = controls.draft.value;
    if (draft?.awaitsConfirmation && draft.missing.length === 0) return !!cursor && cursor !== picked.current;
    return !!cursor || !(draft || endsOnEnter(controls));
  }

  function press(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    const [x, y] = cursor ?? action ?? [0, 0];
    if (arrow) {
      const next: Tile = [x + arrow[0], y + arrow[1]];
      if (onMap(next)) setCursor(next);
      camera.follow(next);
    } else if (event.key === " " || (event.key === "Enter" && enterPicksTile())) {
      picked.current = cursor;
      if (!event.repeat) tapTile(controls, [x, y], event.shiftKey);
    } else return;
    event.preventDefault();
  }

  return (
    <div class="map" data-repeats>
      <svg
        ref={svg}
        role="application"
        aria-label="Map. Arrow keys move the cursor, and Enter picks its tile."
        tabindex={0}
        data-meaning={`${controls.table.offer.value.cue} ${controls.table.pending.count.value}`}
        onClick={click}
        onKeyDown={press}
        onContextMenu={point}
        onPointerDown={(event) => dragging.begin(event)}
        onPointerMove={(event) => dragging.move(event)}
        onPointerUp={() => dragging.end()}
        onPointerCancel={() => dragging.cancel()}
      >
        <Lens camera={camera}>
          <Ground view={view} />
          <Fog />
          <Marks />
          <Tokens />
          <RoutePreview />
          <Ghost dragging={dragging} />
          <Pointings />
          {cursor && <rect class="cursor" x={cursor[0]} y={cursor[1]} width="1" height="1" />}
        </Lens>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      <p class="unseen" role="status">
        {cursor && describeTile(view, cursor)}
      </p>
      <p class="unseen" role="status">
        {pointed && `${pointed.by} points at ${describeTile(view, pointed.at)}`}
      </p>
      {!isTv && <Tools camera={camera} />}
    </div>
  );
}

function Ghost({ dragging }: { dragging: Dragging }) {
  const ghost = dragging.ghost.value;
  return (
    ghost && <rect class="ghost" x={ghost.at[0]} y={ghost.at[1]} width={ghost.size} height={ghost.size} rx="0.2" />
  );
}

function Tools({ camera }: { camera: Camera }) {
  const { pointing } = useControls();
  const togglePointing = () => {
    pointing.value = !pointing.value;
  };
  return (
    <div class="zoom">
      <button type="button" class="stepwise" aria-label="Zoom in" onClick={() => camera.zoomBy(1.4)}>
        <Icon name="zoomIn" />
      </button>
      <button type="button" class="stepwise" aria-label="Zoom out" onClick={() => camera.zoomBy(1 / 1.4)}>
        <Icon name="zoomOut" />
      </button>
      <button type="button" aria-label="Show the whole map" onClick={() => camera.showAll()}>
        <Icon name="fit" />
      </button>
      <button
        type="button"
        aria-label="Point at a tile"
        aria-pressed={pointing.value}
        aria-keyshortcuts="p"
        onClick={togglePointing}
      >
        <Icon name="point" />
      </button>
    </div>
  );
}

function describeTile({ map, doors, ground, tokens }: View, tile: Tile): string {
  const here = (at: Tile) => sameTile(at, tile);
  return [
    tile.join(", "),
    ...map.solid.filter(here).map(() => "wall"),
    ...map.difficult.filter(here).map(() => "difficult ground"),
    ...doors.filter(({ at }) => here(at)).map(({ closed }) => (closed ? "closed door" : "open door")),
    ...Object.values(tokens).flatMap((token) => (covers(token, tile) ? [describe(token)] : [])),
    ...ground.filter(({ at }) => here(at)).map(({ name }) => name),
  ].join(". ");
}
