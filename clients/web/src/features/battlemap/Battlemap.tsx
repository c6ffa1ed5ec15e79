import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { isTv } from "../../lib/screen";
import { CameraView } from "../../map/CameraView";
import { Camera } from "../../map/camera";
import { MapBackground } from "../../map/MapBackground";
import { Rulers } from "../../map/Rulers";
import { describeTrap } from "../../map/Traps";
import { conditionName } from "../../model/cards";
import { describeToken } from "../../model/combatants";
import type { Tile } from "../../model/tiles";
import { covers, isInsideMap, sameTile, tilesOfZone } from "../../model/tiles";
import { useControls } from "../../state/context";
import { endsOnEnter } from "../../state/controls/keyboardShortcuts";
import { tapDoor, tapTile } from "../../state/controls/mapTaps";
import { Icon } from "../../ui/Icon";
import type { View } from "../../wire/types";
import { DragHandler } from "./dragging";
import { Fog } from "./Fog";
import { LiveTokens } from "./LiveTokens";
import { PointedTiles, RoutePreview, TileHighlights } from "./overlays";

const ARROWS: Record<string, Tile> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `Battlemap` is the live table's map. It turns taps, drags and keys into calls on `Controls`. */
export function Battlemap() {
  const controls = useControls();
  const { view } = controls.table;
  const { width, height } = view.map;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const dragging = useMemo(() => new DragHandler(controls, camera), [controls, camera]);
  const [cursor, setCursor] = useState<Tile | null>(null);
  const picked = useRef<Tile | null>(null);
  const action = view.tokens[controls.center.value ?? ""]?.at;
  const onMap = (tile: Tile) => isInsideMap(view.map, tile);
  const pointed = controls.table.unlogged.pointedTiles.value.at(-1);

  useEffect(() => (svg.current ? camera.attach(svg.current, [width, height]) : undefined), [camera, width, height]);
  useEffect(() => {
    setCursor(null);
    if (action) camera.follow(action);
  }, [camera, String(action)]);

  useEffect(() => controls.mapField.subscribe((field) => field || camera.pin(null)), [controls, camera]);

  async function click(event: MouseEvent) {
    if (dragging.moved) return;
    setCursor(null);
    const tile = camera.tileAt(event);
    if (onMap(tile) && !tapDoor(controls, camera.pointAt(event))) await tapTile(controls, tile, event.shiftKey);
    if (controls.mapField.value) camera.pin(tile);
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
        <CameraView camera={camera}>
          <MapBackground view={view} />
          <Fog />
          <TileHighlights />
          <LiveTokens />
          <RoutePreview />
          <DragPreview dragging={dragging} />
          <PointedTiles />
          {cursor && <rect class="cursor" x={cursor[0]} y={cursor[1]} width="1" height="1" />}
        </CameraView>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      <p class="unseen" role="status">
        {cursor && describeTile(view, cursor)}
      </p>
      <p class="unseen" role="status">
        {pointed && `${pointed.by} points at ${describeTile(view, pointed.at)}`}
      </p>
      {!isTv && <MapButtons camera={camera} />}
    </div>
  );
}

function DragPreview({ dragging }: { dragging: DragHandler }) {
  const preview = dragging.preview.value;
  return (
    preview && (
      <rect class="ghost" x={preview.at[0]} y={preview.at[1]} width={preview.size} height={preview.size} rx="0.2" />
    )
  );
}

function MapButtons({ camera }: { camera: Camera }) {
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

function describeTile(view: View, tile: Tile): string {
  const { map, doors, ground, tokens, zones = [], traps = [] } = view;
  const here = (at: Tile) => sameTile(at, tile);
  return [
    tile.join(", "),
    ...map.solid.filter(here).map(() => "wall"),
    ...map.difficult.filter(here).map(() => "difficult ground"),
    ...zones.filter((zone) => tilesOfZone(zone).some(here)).map(({ condition }) => conditionName(view, condition)),
    ...traps.filter((trap) => tilesOfZone(trap).some(here)).map(describeTrap),
    ...doors.filter(({ at }) => here(at)).map(({ closed }) => (closed ? "closed door" : "open door")),
    ...Object.values(tokens).flatMap((token) => (covers(token, tile) ? [describeToken(token)] : [])),
    ...ground.filter(({ at }) => here(at)).map(({ name }) => name),
  ].join(". ");
}
