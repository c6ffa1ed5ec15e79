import type { HistorySource, Moment } from "../../api/history";
import { viewAfter } from "../../wire/patching";
import type { ReplayEntry, ReplayLine, ReplaySlice, View } from "../../wire/types";

/** How many entries are fetched at once. They are few, so that a seek is answered quickly. */
const SLICE_LENGTH = 16;
const MOST_CACHED = 64;

/**
 * `ReplayFrame` is the table at one moment. `replayLine` is missing for an entry that the viewer perceived nothing of.
 */
export interface ReplayFrame {
  moment: Moment;
  replayEntry: ReplayEntry;
  replayLine?: ReplayLine;
  before: View;
  view: View;
}

/** `FrameCache` fetches the slice of views around a moment, and keeps the most recently used slices. */
export class FrameCache {
  private readonly slices = new Map<number, ReplaySlice>();

  constructor(
    private readonly source: HistorySource,
    private readonly first: number,
  ) {}

  /** A line past an entry's last is its last. */
  async at({ entry, line }: Moment): Promise<ReplayFrame> {
    const { view, chapters } = await this.sliceWith(entry);
    const before = chapters.filter(({ n }) => n < entry).reduce(viewAfter, view);
    const replayEntry = chapters.find(({ n }) => n === entry);
    if (!replayEntry) throw new Error(`The log no longer holds entry ${entry}.`);
    const beats = replayEntry.beats.slice(0, line + 1);
    const patch = beats.length === replayEntry.beats.length ? replayEntry.patch : {};
    const moment = { entry, line: Math.max(0, beats.length - 1) };
    return {
      moment,
      replayEntry,
      replayLine: beats.at(-1),
      before,
      view: viewAfter(before, { ...replayEntry, beats, patch }),
    };
  }

  private async sliceWith(entry: number): Promise<ReplaySlice> {
    const start = entry - ((entry - this.first) % SLICE_LENGTH);
    const cached = this.slices.get(start);
    const slice = cached?.chapters[entry - start] ? cached : await this.source.readSlice(start, SLICE_LENGTH, true);
    this.slices.delete(start);
    this.slices.set(start, slice);
    for (const oldest of [...this.slices.keys()].slice(0, -MOST_CACHED)) this.slices.delete(oldest);
    return slice;
  }
}
