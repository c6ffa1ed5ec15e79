import type { Line, Outline } from "../wire/types";

/** Whether a line no longer counts. Each span is the entry that a rewind restored, and the rewind's own. */
export function isUndone({ entry, lasting }: Pick<Line, "entry" | "lasting">, spans: Outline["rewinds"] = []): boolean {
  return !lasting && spans.some(([restored, rewind]) => restored < entry && entry < rewind);
}
