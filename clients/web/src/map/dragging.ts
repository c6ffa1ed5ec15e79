import { signal } from "@preact/signals";
import type { Controls } from "../acting/controls";
import { allows, whoIsOn } from "../acting/tapping";
import type { Camera } from "./camera";
import { isOnFloorplan, sameTile, type Tile } from "./tiles";

const SLIP_PIXELS = 10;

interface Grip {
  start: PointerEvent;
  from: Tile;
  /** The combatant that is held. With none, it paints. */
  who?: string;
}

/** Drags that do not pan: the GM's on a token places it, and any paints while a form asks for tiles. */
export class Dragging {
  readonly ghost = signal<{ who: string; at: Tile; size: number } | null>(null);
  /** Whether the last press was a drag, whose click means nothing. */
  moved = false;
  private grip: Grip | null = null;

  constructor(
    private readonly controls: Controls,
    private readonly camera: Camera,
  ) {}

  begin(event: PointerEvent): void {
    this.cancel();
    this.moved = false;
    if (!event.isPrimary || event.button !== 0) return;
    const { table, draft, mapBlank } = this.controls;
    const from = this.camera.tileAt(event);
    const who = table.isGm && !draft.value ? whoIsOn(this.controls, from).everybody[0] : undefined;
    if (who || mapBlank.value?.kind === "tiles") this.grip = { start: event, from, who };
    this.camera.held = !!this.grip;
  }

  move(event: PointerEvent): void {
    if (!this.grip) return;
    const { start, from, who } = this.grip;
    const tile = this.camera.tileAt(event);
    const far = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP_PIXELS;
    this.moved ||= far && !sameTile(tile, from);
    if (!this.moved) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const token = this.controls.table.view.tokens[who ?? ""];
    if (who && token) {
      const at: Tile = [token.at[0] + tile[0] - from[0], token.at[1] + tile[1] - from[1]];
      this.ghost.value = sameTile(at, token.at) ? null : { who, at, size: token.size };
    } else for (const painted of [from, tile]) this.paint(painted);
  }

  end(): void {
    const ghost = this.ghost.value;
    if (ghost) this.controls.table.act({ by: "gm", step: { do: "place", target: ghost.who, at: ghost.at } });
    this.cancel();
  }

  cancel(): void {
    this.grip = this.ghost.value = null;
    this.camera.held = false;
  }

  private paint(tile: Tile): void {
    const { draft, mapBlank, table } = this.controls;
    const blank = mapBlank.value;
    if (blank?.kind !== "tiles" || !isOnFloorplan(table.view.map, tile)) return;
    const painted = (draft.value?.values[blank.name] ?? []) as Tile[];
    if (allows(blank, tile) && !painted.some((other) => sameTile(other, tile)))
      this.controls.fill(blank, [...painted, tile]);
  }
}
