import { signal } from "@preact/signals";
import { select } from "d3-selection";
import type { D3ZoomEvent } from "d3-zoom";
import { zoom, zoomIdentity } from "d3-zoom";
import type { Bounds } from "../model/explored";
import type { Tile } from "../model/tiles";

/** These sizes are in pixels a tile. A map that would fit only below `SMALLEST_TO_TAP` is panned instead. */
const SMALLEST_TO_TAP = 24;
const COMFORTABLE = 34;
const LARGEST_FITTED = 72;
const MARGIN = 0.3;
/** A large screen may be fitted with tiles so large that this many fill its height. */
const FEWEST_FITTED = 15;
/** Under fog, this many tiles are framed around what is known: room to tap, and to explore before the frame moves. */
const SURROUND = 2;
/** When a prompt resizes a map that is panned, so many tiles around whoever acts are kept for dice and interrupts. */
const STAGE_ROOM = 3.5;

/** `Camera` pans and zooms a map, and keeps whoever acts in view. It frames the map by itself until somebody zooms. */
export class Camera {
  readonly transform = signal(zoomIdentity);
  /** The pointer is dragging something else. */
  held = false;
  private svg: SVGSVGElement | null = null;
  private size: Tile = [1, 1];
  /** Under fog, the part of the map that is framed. */
  private known: Bounds | null = null;
  private action: Tile | null = null;
  private zoomedByHand = false;
  private watched: Tile | undefined;
  private zoomsToWatch = false;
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
    this.limitPanning();
    select(svg).call(this.gestures).on("dblclick.zoom", null);
    const resizing = new ResizeObserver(() => this.frame());
    resizing.observe(svg);
    return () => resizing.disconnect();
  }

  /** Frames what has been explored, or with null the whole map. The frame stays put for as long as it fits. */
  know(bounds: Bounds | null): void {
    const old = this.known;
    const fits = (edge: number, side: number) => {
      const room = (edge - (old?.[side] ?? 0)) * (side < 2 ? 1 : -1);
      return room >= 1 && room <= 3 * SURROUND;
    };
    if (bounds ? old && bounds.every(fits) : !old) return;
    this.known = bounds && (bounds.map((edge, side) => edge + (side < 2 ? -SURROUND : SURROUND)) as Bounds);
    this.limitPanning();
    this.frame();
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
    this.showWatched();
  }

  /**
   * Keeps a second tile in view beside the one that is followed, unless the map has been zoomed by hand. Without
   * `mayZoom`, it does so only if both fit as the map is.
   */
  watch(tile: Tile | undefined, mayZoom: boolean): void {
    this.watched = tile;
    this.zoomsToWatch = mayZoom;
    this.showWatched();
  }

  private showWatched(): void {
    const { svg, action, watched } = this;
    if (!svg?.clientHeight || !action || !watched || this.zoomedByHand || this.pinned) return;
    if (this.isInView(watched, 0.5)) return;
    const [across, down] = [Math.abs(action[0] - watched[0]) + 3, Math.abs(action[1] - watched[1]) + 3];
    const scale = Math.min(this.transform.value.k, svg.clientWidth / across, svg.clientHeight / down);
    if (scale < this.transform.value.k && !this.zoomsToWatch) return;
    this.gestures.scaleTo(select(svg), scale);
    this.gestures.translateTo(select(svg), (action[0] + watched[0] + 1) / 2, (action[1] + watched[1] + 1) / 2);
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
    this.center();
  }

  private get framed(): Bounds {
    return this.known ?? [-MARGIN, -MARGIN, this.size[0] + MARGIN, this.size[1] + MARGIN];
  }

  /** Under fog the map's edge does not show, so what is known may be brought to the middle wherever it lies. */
  private limitPanning(): void {
    const margin = this.known ? FEWEST_FITTED : MARGIN;
    this.gestures.translateExtent([
      [-margin, -margin],
      [this.size[0] + margin, this.size[1] + margin],
    ]);
  }

  private center(): void {
    const [left, top, right, bottom] = this.framed;
    if (this.svg) this.gestures.translateTo(select(this.svg), (left + right) / 2, (top + bottom) / 2);
  }

  /** Pans to a tile, unless it is in view with so many around it. */
  reveal(tile: Tile, tilesAround: number): void {
    if (!this.svg?.clientWidth || this.isInView(tile, tilesAround)) return;
    this.gestures.translateTo(select(this.svg), tile[0] + 0.5, tile[1] + 0.5);
  }

  /** Brings a tile toward the middle, but no further than would show what lies beyond the frame. */
  private makeRoomAround(tile: Tile): void {
    if (!this.svg || this.isInView(tile, STAGE_ROOM)) return;
    const [left, top, right, bottom] = this.framed;
    const { k } = this.transform.value;
    const middle = (wanted: number, from: number, to: number, pixels: number) => {
      const half = Math.min(pixels / k, to - from) / 2;
      return Math.max(from + half, Math.min(wanted + 0.5, to - half));
    };
    const { clientWidth, clientHeight } = this.svg;
    this.gestures.translateTo(
      select(this.svg),
      middle(tile[0], left, right, clientWidth),
      middle(tile[1], top, bottom, clientHeight),
    );
  }

  private isInView(tile: Tile, tilesAround: number): boolean {
    const { clientWidth = 0, clientHeight = 0 } = this.svg ?? {};
    const [x, y] = this.transform.value.apply([tile[0] + 0.5, tile[1] + 0.5]);
    const room = tilesAround * this.transform.value.k;
    return x > room && y > room && x < clientWidth - room && y < clientHeight - room;
  }

  private fitting(): number {
    const { clientWidth = 0, clientHeight = 0 } = this.svg ?? {};
    const [left, top, right, bottom] = this.framed;
    const largest = Math.max(LARGEST_FITTED, clientHeight / FEWEST_FITTED);
    return Math.min(clientWidth / (right - left), clientHeight / (bottom - top), largest);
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
    if (scale <= fitting && !this.zoomedByHand) this.center();
    else if (this.action && rescaled) this.gestures.translateTo(select(this.svg), ...this.action);
    else if (this.action && !this.zoomedByHand) this.makeRoomAround(this.action);
    if (this.action) this.follow(this.action);
  }
}
