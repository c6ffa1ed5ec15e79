import { signal } from "@preact/signals";
import type { Camera } from "../../map/camera";
import type { Tile } from "../../model/tiles";
import { isInsideMap } from "../../model/tiles";
import type { TableState } from "../../state/table/tableState";

/** How many tiles across each brush is. A room is picked with a tap. */
export const SIZES = { Room: 0, Brush: 3, Tile: 1 };
export const RULINGS = { Reveal: "reveal_map", Cover: "cover_map" };

/** The most that one ruling takes. */
const MOST_TILES = 4000;

interface Tool {
  verb: keyof typeof RULINGS;
  size: keyof typeof SIZES;
}

/** `FogBrush` turns the GM's taps and strokes into rulings that reveal or cover the map. A stroke is one ruling. */
export class FogBrush {
  readonly tool = signal<Tool | null>(null);
  readonly painted = signal<Tile[]>([]);
  private last: Tile | null = null;

  constructor(
    private readonly table: TableState,
    private readonly camera: Camera,
  ) {}

  /** Whether it has the map's taps and drags. */
  get active(): boolean {
    return !!this.tool.value && !!this.table.view.explored;
  }

  tap(tile: Tile): void {
    if (this.tool.value?.size === "Room" && isInsideMap(this.table.view.map, tile)) this.send({ room: tile });
  }

  begin(event: PointerEvent): void {
    this.cancel();
    if (!event.isPrimary || event.button !== 0 || this.tool.value?.size === "Room") return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.camera.held = true;
    this.last = this.camera.tileAt(event);
    this.move(event);
  }

  move(event: PointerEvent): void {
    if (!this.last || !this.tool.value) return;
    const [from, to] = [this.last, this.camera.tileAt(event)];
    const size = SIZES[this.tool.value.size];
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    const tiles = new Map(this.painted.value.map((tile) => [String(tile), tile]));
    for (let step = 0; step <= steps; step++) {
      const corner = (axis: 0 | 1) =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps - (size - 1) / 2);
      for (let index = 0; index < size * size; index++) {
        const tile: Tile = [corner(0) + (index % size), corner(1) + Math.floor(index / size)];
        if (isInsideMap(this.table.view.map, tile) && tiles.size < MOST_TILES) tiles.set(String(tile), tile);
      }
    }
    this.last = to;
    if (tiles.size > this.painted.value.length) this.painted.value = [...tiles.values()];
  }

  end(): void {
    if (this.painted.value.length > 0) this.send({ tiles: this.painted.value });
    this.cancel();
  }

  cancel(): void {
    this.last = null;
    this.painted.value = [];
    this.camera.held = false;
  }

  private send(where: { room: Tile } | { tiles: Tile[] }): void {
    const verb = this.tool.value?.verb;
    if (verb) this.table.act({ by: "gm", step: { do: RULINGS[verb], ...where } }, verb);
  }
}
