import type { Tile } from "../model/tiles";
import { isUndone } from "../model/undone";
import { viewAfter } from "../wire/patching";
import type { ReplayExport, View } from "../wire/types";
import type { HistorySource, LineRef } from "./history";

/** `ExportedHistory` reads an encounter's history from the data inside an exported replay, with no server. */
export class ExportedHistory implements HistorySource {
  readonly server = null;
  private readonly viewsBefore: View[] = [];

  constructor(private readonly data: ReplayExport) {
    let view = data.reel.view;
    for (const replayEntry of data.reel.chapters) {
      this.viewsBefore.push(view);
      view = viewAfter(view, replayEntry);
    }
  }

  outline = async () => this.data.outline;
  report = async () => this.data.report;
  recaps = async () => this.data.recaps ?? [];

  async readSlice(at: number, count: number) {
    const { outline, reel } = this.data;
    const start = at - outline.first;
    return { view: this.viewsBefore[start] ?? reel.view, chapters: reel.chapters.slice(start, start + count) };
  }

  async sight(at: number) {
    const strips = this.data.sights.findLast(({ entry }) => entry <= at)?.strips ?? [];
    return strips.flatMap(([x, y, length]) => Array.from({ length }, (_, step): Tile => [x + step, y]));
  }

  async why({ entry, event }: LineRef) {
    const { outline, reel, whys, explained } = this.data;
    const line = reel.chapters[entry - outline.first]?.beats.find(
      (replayLine) => replayLine.line.event === event,
    )?.line;
    const why = whys[explained[event ?? ""] ?? -1];
    if (!line || !why) throw new Error(`Entry ${entry} has no such line.`);
    return { ...why, text: line.text, event: line.event ?? "", undone: isUndone(line, outline.rewinds) };
  }
}
