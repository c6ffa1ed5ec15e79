import { signal } from "@preact/signals";
import type { Camera } from "../../map/camera";
import { allowsValue } from "../../model/options";
import type { Tile } from "../../model/tiles";
import { isInsideMap, sameTile } from "../../model/tiles";
import type { Controls } from "../../state/controls/controls";
import { whoIsOn } from "../../state/controls/mapTaps";

const DRAG_THRESHOLD_PIXELS = 10;

interface Drag {
  start: PointerEvent;
  from: Tile;
  /** The combatant that is held. With none, it paints. */
  who?: string;
}

/**
 * `DragHandler` handles the drags that do not pan: the GM's drag places a token, and anybody's paints while a form asks
 * for tiles.
 */
export class DragHandler {
  readonly preview = signal<{ who: string; at: Tile; size: number } | null>(null);
  /** Whether the last press was a drag, whose click means nothing. */
  moved = false;
  private grip: Drag | null = null;

  constructor(
    private readonly controls: Controls,
    private readonly camera: Camera,
  ) {}

  begin(event: PointerEvent): void {
    this.cancel();
    this.moved = false;
    if (!event.isPrimary || event.button !== 0) return;
    const { table, draft, mapField } = this.controls;
    const from = this.camera.tileAt(event);
    const who = table.isGm && !draft.value ? whoIsOn(this.controls, from).everybody[0] : undefined;
    if (who || mapField.value?.kind === "tiles") this.grip = { start: event, from, who };
    this.camera.held = !!this.grip;
  }

  move(event: PointerEvent): void {
    if (!this.grip) return;
    const { start, from, who } = this.grip;
    const tile = this.camera.tileAt(event);
    const far = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_THRESHOLD_PIXELS;
    this.moved ||= far && !sameTile(tile, from);
    if (!this.moved) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const token = this.controls.table.view.tokens[who ?? ""];
    if (who && token?.at) {
      const at: Tile = [token.at[0] + tile[0] - from[0], token.at[1] + tile[1] - from[1]];
      this.preview.value = sameTile(at, token.at) ? null : { who, at, size: token.size };
    } else for (const painted of [from, tile]) this.paint(painted);
  }

  end(): void {
    const preview = this.preview.value;
    if (preview) this.controls.table.act({ by: "gm", step: { do: "place", target: preview.who, at: preview.at } });
    this.cancel();
  }

  cancel(): void {
    this.grip = this.preview.value = null;
    this.camera.held = false;
  }

  private paint(tile: Tile): void {
    const { draft, mapField, table } = this.controls;
    const field = mapField.value;
    if (field?.kind !== "tiles" || !isInsideMap(table.view.map, tile)) return;
    const painted = (draft.value?.values[field.name] ?? []) as Tile[];
    if (allowsValue(field, tile) && !painted.some((other) => sameTile(other, tile)))
      this.controls.fill(field, [...painted, tile]);
  }
}
