import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { servedPieces } from "../../api/pieces";
import { CameraView } from "../../map/CameraView";
import { Camera } from "../../map/camera";
import { MapBackground } from "../../map/MapBackground";
import { Rulers } from "../../map/Rulers";
import { describeTrap } from "../../map/Traps";
import { conditionName } from "../../model/cards";
import { describeToken } from "../../model/combatants";
import { knownBounds } from "../../model/explored";
import { nearestFoeMet } from "../../model/exploring";
import { describeChest } from "../../model/loot";
import type { Tile } from "../../model/tiles";
import { covers, isInsideMap, sameTile, tilesOfZone } from "../../model/tiles";
import { useControls } from "../../state/context";
import { endsOnEnter } from "../../state/controls/keyboardShortcuts";
import { tapDoor, tapTile } from "../../state/controls/mapTaps";
import { Icon } from "../../ui/Icon";
import type { View } from "../../wire/types";
import { DragHandler } from "./dragging";
import { Fog } from "./Fog";
import { BrushStroke, FogButton, FogTools } from "./FogTools";
import { FogBrush } from "./fogBrush";
import { LiveStage } from "./LiveStage";
import { LiveTokens } from "./LiveTokens";
import { PointedTiles, RoutePreview, TileHighlights } from "./overlays";
import { SubjectMarks } from "./SubjectMarks";

const ARROWS: Record<string, Tile> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `Battlemap` is the live table's map. It turns taps, drags and keys into calls on `Controls`. */
export function Battlemap() {
  const controls = useControls();
  const { view, id, secret, seat } = controls.table;
  const { width, height } = view.map;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const dragging = useMemo(() => new DragHandler(controls, camera), [controls, camera]);
  const brush = useMemo(() => new FogBrush(controls.table, camera), [controls, camera]);
  const pointer = brush.active ? brush : dragging;
  const pieces = useMemo(() => servedPieces(id, secret, { as: seat.id }), [id, secret, seat.id]);
  const [cursor, setCursor] = useState<Tile | null>(null);
  const picked = useRef<Tile | null>(null);
  const action = view.tokens[controls.center.value ?? ""]?.at;
  const onMap = (tile: Tile) => isInsideMap(view.map, tile);
  const pointed = controls.table.unlogged.pointedTiles.value.at(-1);

  useEffect(() => (svg.current ? camera.attach(svg.current, [width, height]) : undefined), [camera, width, height]);
  useEffect(() => camera.know(knownBounds(view.explored)), [camera, view.explored]);
  useEffect(() => {
    setCursor(null);
    if (action) camera.follow(action);
  }, [camera, String(action)]);

  // A fight keeps its tiles large enough to tap, so there the camera only pans to the foe.
  const exploring = view.phase === "exploring";
  const looksForFoes = !controls.table.isGm && (exploring || (!!view.turn && controls.table.runs(view.turn)));
  const met = looksForFoes ? nearestFoeMet(view, action) : undefined;
  useEffect(() => camera.watch(met, exploring), [camera, String(met), exploring]);

  useEffect(() => controls.mapField.subscribe((field) => field || camera.pin(null)), [controls, camera]);

  async function click(event: MouseEvent) {
    if (brush.active) return brush.tap(camera.tileAt(event));
    if (dragging.moved) return;
    setCursor(null);
    const [tile, point] = [camera.tileAt(event), camera.pointAt(event)];
    if (!(await controls.prepareForTap())) return;
    if (onMap(tile) && !tapDoor(controls, point)) await tapTile(controls, tile, event.shiftKey);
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

  async function pickWithKey(tile: Tile, careful: boolean) {
    if (await controls.prepareForTap()) await tapTile(controls, tile, careful);
  }

  function press(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    const [x, y] = cursor ?? action ?? [0, 0];
    if (arrow) {
      const next: Tile = [x + arrow[0], y + arrow[1]];
      if (onMap(next)) setCursor(next);
      camera.follow(next);
    } else if (brush.active && event.key === "Escape") brush.tool.value = null;
    else if (event.key === " " || (event.key === "Enter" && enterPicksTile())) {
      picked.current = cursor;
      if (!event.repeat) pickWithKey([x, y], event.shiftKey);
    } else return;
    event.preventDefault();
  }

  return (
    <div class={view.explored?.own ? "map fogged" : brush.active ? "map brushing" : "map"} data-repeats>
      <svg
        ref={svg}
        role="application"
        aria-label="Map. Arrow keys move the cursor, and Enter picks its tile."
        tabindex={0}
        data-meaning={`${controls.table.offer.value.cue} ${controls.table.pending.count.value}`}
        onClick={click}
        onKeyDown={press}
        onContextMenu={point}
        onPointerDown={(event) => pointer.begin(event)}
        onPointerMove={(event) => pointer.move(event)}
        onPointerUp={() => pointer.end()}
        onPointerCancel={() => pointer.cancel()}
      >
        <CameraView camera={camera}>
          <MapBackground view={view} pieces={pieces} />
          <Fog />
          <TileHighlights />
          <LiveTokens />
          <SubjectMarks />
          <RoutePreview />
          <DragPreview dragging={dragging} />
          <BrushStroke brush={brush} />
          <PointedTiles />
          {cursor && <rect class="cursor" x={cursor[0]} y={cursor[1]} width="1" height="1" />}
        </CameraView>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      <LiveStage camera={camera} />
      <p class="unseen" role="status">
        {cursor && describeTile(view, cursor)}
      </p>
      <p class="unseen" role="status">
        {pointed && `${pointed.by} points at ${describeTile(view, pointed.at)}`}
      </p>
      <FogTools brush={brush} />
      <MapButtons camera={camera} brush={brush} />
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

function MapButtons({ camera, brush }: { camera: Camera; brush: FogBrush }) {
  const { pointing, table } = useControls();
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
      {table.isGm && table.view.explored && <FogButton brush={brush} />}
    </div>
  );
}

function describeTile(view: View, tile: Tile): string {
  const { map, doors, ground, tokens, explored, zones = [], traps = [] } = view;
  const here = (at: Tile) => sameTile(at, tile);
  const holds = ([x, y, count]: [number, number, number]) => y === tile[1] && x <= tile[0] && tile[0] < x + count;
  return [
    tile.join(", "),
    ...(explored && !explored.tiles.some(holds) && !explored.squares.some(holds) ? ["unexplored"] : []),
    ...map.solid.filter(here).map(() => "wall"),
    ...map.difficult.filter(here).map(() => "difficult ground"),
    ...zones.filter((zone) => tilesOfZone(zone).some(here)).map(({ condition }) => conditionName(view, condition)),
    ...traps.filter((trap) => tilesOfZone(trap).some(here)).map(describeTrap),
    ...doors.filter(({ at }) => here(at)).map(({ closed }) => (closed ? "closed door" : "open door")),
    ...Object.values(tokens).flatMap((token) => (covers(token, tile) ? [describeToken(token)] : [])),
    ...(view.fallen ?? []).filter(({ at }) => here(at)).map(({ name, fate }) => `${name}, last seen ${fate}`),
    ...(view.chests ?? []).filter(({ at }) => at && here(at)).map(describeChest),
    ...(view.rooms ?? []).flatMap(({ at, name = "note", notes = "" }) => (here(at) ? [`${name}: ${notes}`] : [])),
    ...ground.filter(({ at }) => sameTile(at, tile)).map(({ name }) => name),
  ].join(". ");
}
