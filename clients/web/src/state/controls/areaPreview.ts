import type { ReadonlySignal } from "@preact/signals";
import { computed, effect, signal } from "@preact/signals";
import type { AimedArea, CommandDraft } from "../../model/commandDraft";
import type { Tile } from "../../model/tiles";
import { covers } from "../../model/tiles";
import type { TableState } from "../table/tableState";

/** `AreaPreview` holds what the open draft's area would cover, as the server has it, and who stands there. */
export class AreaPreview {
  /** Null while there is no area, or no answer yet. */
  readonly tiles = signal<Tile[] | null>(null);

  /** Those in sight who are in it. An area that starts from its owner leaves the owner out. */
  readonly inside = computed((): string[] => {
    const [tiles, area] = [this.tiles.value ?? [], this.draft.value?.area];
    const spared = area?.shape === "burst" || area?.shape === "square" ? undefined : this.draft.value?.by;
    return Object.entries(this.table.view.tokens).flatMap(([id, token]) =>
      id !== spared && token.health !== "dead" && tiles.some((tile) => covers(token, tile)) ? [id] : [],
    );
  });

  constructor(
    private readonly table: TableState,
    private readonly draft: ReadonlySignal<CommandDraft | null>,
  ) {
    // As text, so that a new draft or view that asks the same thing does not ask it again.
    const question = computed(() => {
      const { by = "", area } = draft.value ?? {};
      const from = area && table.view.tokens[by]?.at;
      return area && from && table.online.value
        ? JSON.stringify([{ at: from, ...area, by }, from, table.view.doors])
        : null;
    });
    effect(() => {
      const asked = question.value;
      this.tiles.value = null;
      if (!asked) return;
      const [area]: [Required<AimedArea> & { by: string }] = JSON.parse(asked);
      queueMicrotask(async () => {
        const reply = await table.ask({ type: "area", ...area });
        if (reply?.type === "area" && question.peek() === asked) this.tiles.value = reply.tiles;
      });
    });
  }
}
