import { patched } from "../../wire/patching";
import type { Beat, Chapter, Reel, View } from "../../wire/types";
import type { Archive, Moment } from "../archive";

/** Few enough entries that a seek is answered at once. */
const SPAN = 16;
const MOST_KEPT = 64;

/** The table at one moment. An entry that the viewer perceived nothing of has no beat. */
export interface Frame {
  moment: Moment;
  chapter: Chapter;
  beat?: Beat;
  before: View;
  view: View;
}

export function viewAfter(before: View, { beats, patch }: Chapter): View {
  return [...beats.map((beat) => beat.patch), patch].reduce(patched, before);
}

/** Fetches the views around a moment, and keeps the latest. */
export class Frames {
  private readonly reels = new Map<number, Reel>();

  constructor(
    private readonly archive: Archive,
    private readonly first: number,
  ) {}

  /** A line past an entry's last is its last. */
  async at({ entry, line }: Moment): Promise<Frame> {
    const { view, chapters } = await this.reelWith(entry);
    const before = chapters.filter(({ n }) => n < entry).reduce(viewAfter, view);
    const chapter = chapters.find(({ n }) => n === entry);
    if (!chapter) throw new Error(`The log no longer holds entry ${entry}.`);
    const beats = chapter.beats.slice(0, line + 1);
    const patch = beats.length === chapter.beats.length ? chapter.patch : {};
    const moment = { entry, line: Math.max(0, beats.length - 1) };
    return { moment, chapter, beat: beats.at(-1), before, view: viewAfter(before, { ...chapter, beats, patch }) };
  }

  private async reelWith(entry: number): Promise<Reel> {
    const start = entry - ((entry - this.first) % SPAN);
    const kept = this.reels.get(start);
    const reel = kept?.chapters[entry - start] ? kept : await this.archive.reel(start, SPAN, true);
    this.reels.delete(start);
    this.reels.set(start, reel);
    for (const oldest of [...this.reels.keys()].slice(0, -MOST_KEPT)) this.reels.delete(oldest);
    return reel;
  }
}
