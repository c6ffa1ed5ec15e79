import { signal } from "@preact/signals";
import { select } from "d3-selection";
import type { D3ZoomEvent } from "d3-zoom";
import { zoom, zoomIdentity } from "d3-zoom";
import type { Tile } from "../model/tiles";

/** These sizes are in pixels a tile. A map that would fit only below `SMALLEST_TO_TAP` is panned instead. */
const SMALLEST_TO_TAP = 24;
const COMFORTABLE = 34;
const LARGEST_FITTED = 72;
const MARGIN = 0.3;

/** `Camera` pans and zooms a map, and keeps whoever acts in view. It frames the map by itself until somebody zooms. */
export class Camera {
  readonly transform = signal(zoomIdentity);
  /** The pointer is dragging something else. */
  held = false;
  private svg: SVGSVGElement | null = null;
  private size: Tile = [1, 1];
  private action: Tile | null = null;
  private zoomedByHand = false;
  private pinned: Tile | null = null;
  private readonly gestures = zoom<SVGSVGElement, unknown>()
    .scaleExtent([3, 160])
    .clickDistance(6)
    .filter(({ type, button, ctrlKey }: MouseEvent) => type === "wheel" || !(this.held || button || ctrlKey))
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent && transform.k !== this.transform.value.k) this.zoomedByHand = true;
      this.transform.value = transform;
    });

  /** Returns the way to detach it. */
  attach(svg: SVGSVGElement, [width, height]: Tile): () => void {
    this.svg = svg;
    this.size = [width, height];
    this.zoomedByHand = false;
    this.gestures.translateExtent([
      [-MARGIN, -MARGIN],
      [width + MARGIN, height + MARGIN],
    ]);
    select(svg).call(this.gestures).on("dblclick.zoom", null);
    const resizing = new ResizeObserver(() => this.frame());
    resizing.observe(svg);
    return () => resizing.disconnect();
  }

  /** In tiles, with their fractions. */
  pointAt({ clientX, clientY }: MouseEvent): [number, number] {
    const { left = 0, top = 0 } = this.svg?.getBoundingClientRect() ?? {};
    return this.transform.value.invert([clientX - left, clientY - top]);
  }

  tileAt(event: MouseEvent): Tile {
    const [x, y] = this.pointAt(event);
    return [Math.floor(x), Math.floor(y)];
  }

  follow(tile: Tile): void {
    this.action = tile;
    this.reveal(tile, 1.5);
  }

  /** Holds a tapped tile under the finger for a second tap, while the form that it opened resizes the map. */
  pin(tile: Tile | null): void {
    const released = this.pinned && !tile;
    this.pinned = tile;
    if (released) this.frame();
  }

  zoomBy(factor: number): void {
    this.zoomedByHand = true;
    if (this.svg) this.gestures.scaleBy(select(this.svg), factor);
  }

  showAll(): void {
    this.zoomedByHand = this.fitting() < SMALLEST_TO_TAP;
    if (this.svg) this.gestures.scaleTo(select(this.svg), this.fitting());
  }

  /** Pans to a tile, unless it is in view with so many around it. */
  reveal(tile: Tile, tilesAround: number): void {
    if (!this.svg?.clientWidth) return;
    const center: Tile = [tile[0] + 0.5, tile[1] + 0.5];
    const [x, y] = this.transform.value.apply(center);
    const room = tilesAround * this.transform.value.k;
    const inView = x > room && y > room && x < this.svg.clientWidth - room && y < this.svg.clientHeight - room;
    if (!inView) this.gestures.translateTo(select(this.svg), ...center);
  }

  private fitting(): number {
    const { clientWidth = 0, clientHeight = 0 } = this.svg ?? {};
    const [width, height] = this.size;
    return Math.min(clientWidth / (width + 2 * MARGIN), clientHeight / (height + 2 * MARGIN), LARGEST_FITTED);
  }

  private frame(): void {
    if (!this.svg?.clientHeight) return;
    if (this.pinned) {
      this.reveal(this.pinned, 0);
      return;
    }
    const fitting = this.fitting();
    const scale = this.zoomedByHand ? this.transform.value.k : fitting < SMALLEST_TO_TAP ? COMFORTABLE : fitting;
    const rescaled = scale !== this.transform.value.k;
    this.gestures.scaleTo(select(this.svg), scale);
    if (this.action && rescaled) this.gestures.translateTo(select(this.svg), ...this.action);
    if (this.action) this.follow(this.action);
  }
}
