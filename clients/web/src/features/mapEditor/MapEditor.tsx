import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { CameraView } from "../../map/CameraView";
import { Camera } from "../../map/camera";
import { Rulers } from "../../map/Rulers";
import { tilesOfThing, withoutThing } from "../../model/dungeon";
import type { Point } from "../../model/mapDrawing";
import { Icon } from "../../ui/Icon";
import type { MapEditing } from "./editing";
import { StrokePreview } from "./layers";
import { Pen } from "./pen";

/** Half a tile, so that the cursor comes to corners, edges and middles. */
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-0.5, 0],
  ArrowRight: [0.5, 0],
  ArrowUp: [0, -0.5],
  ArrowDown: [0, 0.5],
};

/** `MapEditor` is the map on which walls are drawn and things are placed, by pointer or by keys. It draws its children. */
export function MapEditor({ editing, children }: { editing: MapEditing; children: ComponentChildren }) {
  const { width, height } = editing.layout.map;
  const { thing } = editing;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const pen = useMemo(() => new Pen(editing), [editing]);
  const framing = useRef(camera.transform.peek());
  const [cursor, setCursor] = useState<Point | null>(null);

  useEffect(() => {
    const detach = svg.current ? camera.attach(svg.current, [width, height]) : undefined;
    camera.showAll();
    return detach;
  }, [camera, width, height]);

  useEffect(() => {
    const [tile] = thing ? tilesOfThing(thing) : [];
    if (tile) camera.reveal(tile, 0);
  }, [camera, editing.selected.value]);

  function down(event: PointerEvent) {
    setCursor(null);
    if (event.isPrimary && event.button === 0) pen.down(camera.pointAt(event));
    else pen.lift();
    camera.held = pen.engaged;
    framing.current = camera.transform.value;
    svg.current?.setPointerCapture(event.pointerId);
  }

  function up() {
    const [before, now] = [framing.current, camera.transform.value];
    pen.up(!pen.engaged && Math.hypot(now.x - before.x, now.y - before.y) > 4);
    camera.held = false;
  }

  function press(event: KeyboardEvent) {
    const [x, y] = cursor ?? [0.5, 0.5];
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next: Point = [Math.min(Math.max(x + arrow[0], 0), width), Math.min(Math.max(y + arrow[1], 0), height)];
      setCursor(next);
      pen.move(next, false);
      camera.follow([next[0] - 0.5, next[1] - 0.5]);
    } else if (event.key === "Enter" || event.key === " ") {
      const begun = pen.engaged;
      if (!begun) pen.down([x, y]);
      if (begun || !pen.engaged) pen.up();
    } else if (event.key === "Escape") pen.lift();
    else if (thing && ["Delete", "Backspace"].includes(event.key))
      editing.change((whole) => withoutThing(whole, thing));
    else return;
    event.preventDefault();
  }

  return (
    <div class={`map drafting with-${editing.inHand}`}>
      <svg
        ref={svg}
        role="application"
        aria-label="Map. Arrow keys move the cursor. Enter begins a stroke or lifts a token, and Enter again ends it."
        tabindex={0}
        onPointerDown={down}
        onPointerMove={(event) => cursor || pen.move(camera.pointAt(event), event.shiftKey)}
        onPointerUp={up}
        onPointerCancel={() => pen.lift()}
        onKeyDown={press}
      >
        <CameraView camera={camera}>
          {children}
          <StrokePreview pen={pen} editing={editing} />
          {cursor && <circle class="cursor" cx={cursor[0]} cy={cursor[1]} r="0.2" />}
        </CameraView>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      <p class="unseen" role="status">
        {cursor?.join(", ")} {cursor && editing.gripAt(cursor)?.name}
      </p>
      <div class="zoom" data-repeats>
        <button type="button" aria-label="Zoom in" onClick={() => camera.zoomBy(1.4)}>
          <Icon name="zoomIn" />
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => camera.zoomBy(1 / 1.4)}>
          <Icon name="zoomOut" />
        </button>
        <button type="button" aria-label="Show the whole map" onClick={() => camera.showAll()}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}
