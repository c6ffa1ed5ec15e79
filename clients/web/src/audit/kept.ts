import type { Tile } from "../map/tiles";
import type { Keepsake, View } from "../wire/types";
import type { Archive, LineName } from "./archive";
import { viewAfter } from "./replay/frames";
import { isUndone } from "./undone";

/** The archive inside an exported page. */
export class KeptArchive implements Archive {
  readonly served = null;
  private readonly viewsBefore: View[] = [];

  constructor(private readonly keepsake: Keepsake) {
    let view = keepsake.reel.view;
    for (const chapter of keepsake.reel.chapters) {
      this.viewsBefore.push(view);
      view = viewAfter(view, chapter);
    }
  }

  outline = async () => this.keepsake.outline;
  report = async () => this.keepsake.report;

  async reel(at: number, count: number) {
    const { outline, reel } = this.keepsake;
    const start = at - outline.first;
    return { view: this.viewsBefore[start] ?? reel.view, chapters: reel.chapters.slice(start, start + count) };
  }

  async sight(at: number) {
    const strips = this.keepsake.sights.findLast(({ entry }) => entry <= at)?.strips ?? [];
    return strips.flatMap(([x, y, length]) => Array.from({ length }, (_, step): Tile => [x + step, y]));
  }

  async why({ entry, event }: LineName) {
    const { outline, reel, whys, explained } = this.keepsake;
    const line = reel.chapters[entry - outline.first]?.beats.find((beat) => beat.line.event === event)?.line;
    const why = whys[explained[event ?? ""] ?? -1];
    if (!line || !why) throw new Error(`Entry ${entry} has no such line.`);
    return { ...why, text: line.text, event: line.event ?? "", undone: isUndone(line, outline.rewinds) };
  }
}
