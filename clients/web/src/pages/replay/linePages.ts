import { signal } from "@preact/signals";
import type { HistorySource, Moment } from "../../api/history";
import type { Line, Outline } from "../../wire/types";

/** The most entries that the server gives at once. */
const PAGE = 200;

export interface Row extends Moment {
  content: Line;
  who: string[];
}

interface Page {
  rows: Row[];
  /** The entry that comes next. The last page grows while the table plays. */
  next: number;
}

export function compareMoments(one: Moment, other: Moment): number {
  return one.entry - other.entry || one.line - other.line;
}

/** `LinePages` holds the story's lines, and fetches them a page at a time as they are wanted. */
export class LinePages {
  private readonly pages = signal<Record<number, Page>>({});
  private fetching: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly source: HistorySource,
    private readonly outline: () => Outline,
  ) {}

  pageOf(entry: number): number {
    return Math.floor((entry - this.outline().first) / PAGE);
  }

  has(page: number): boolean {
    return page >= 0 && page <= this.pageOf(this.outline().last);
  }

  /** The unbroken run of fetched pages around one, and whether the encounter goes on beyond it. */
  around(page: number): { rows: Row[]; earlier: boolean; later: boolean } {
    const pages = this.pages.value;
    let [low, high] = [page, page];
    while (pages[low - 1]) low--;
    while (pages[high + 1]) high++;
    const rows = Array.from({ length: high - low + 1 }, (_, index) => pages[low + index]?.rows ?? []).flat();
    return { rows, earlier: this.has(low - 1), later: this.has(high + 1) };
  }

  async rowsOf(page: number): Promise<Row[]> {
    if (this.missing(page)) {
      // One request at a time, so that a replay never crowds the server.
      const fetched = this.fetching.then(() => this.fetch(page));
      this.fetching = fetched.catch(() => undefined);
      await fetched;
    }
    return this.pages.peek()[page]?.rows ?? [];
  }

  private missing(page: number): { from: number; count: number } | null {
    const { first, last } = this.outline();
    const from = this.pages.peek()[page]?.next ?? first + page * PAGE;
    const count = Math.min(last + 1, first + (page + 1) * PAGE) - from;
    return page >= 0 && count > 0 ? { from, count } : null;
  }

  private async fetch(page: number): Promise<void> {
    const missing = this.missing(page);
    if (!missing) return;
    const { chapters } = await this.source.readSlice(missing.from, missing.count, false);
    const rows = chapters.flatMap(({ n, beats }) =>
      beats.map(({ line: content, who }, line) => ({ entry: n, line, content, who })),
    );
    const pages = this.pages.peek();
    const grown = { rows: [...(pages[page]?.rows ?? []), ...rows], next: missing.from + chapters.length };
    this.pages.value = { ...pages, [page]: grown };
  }
}
