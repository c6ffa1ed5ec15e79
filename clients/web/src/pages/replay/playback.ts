import { batch, computed, signal } from "@preact/signals";
import type { HistorySource, LineRef, Moment } from "../../api/history";
import { LAST_LINE } from "../../state/replayAddress";
import type { Outline } from "../../wire/types";
import type { ReplayFrame } from "./frameCache";
import { FrameCache } from "./frameCache";
import type { Row } from "./linePages";
import { compareMoments, LinePages } from "./linePages";

export const PACES_MS = { event: 900, turn: 1400, round: 2000 };
export type StepUnit = keyof typeof PACES_MS;

/** How often a live replay polls for new entries. With a socket, it would count as somebody at the table. */
const POLL_MS = 1500;
/** How many lines are listed on each side of the current one. */
export const LINES_AROUND = 150;

/** Where a replay opens, and how it is filtered. */
interface PlaybackStart {
  moment?: Moment;
  /** Whether the link named a line that this viewer was not told, so that it opens at that entry's end instead. */
  missed?: boolean;
  who?: string;
  kind?: string;
}

/**
 * `Playback` holds the state of a replay: the current moment, its filter, and whether it is playing or following the
 * live table.
 */
export class Playback {
  readonly outline;
  /** Where it was last sent. `frame` follows, once that has been fetched. */
  readonly moment;
  readonly filter;
  readonly frame = signal<ReplayFrame | null>(null);
  readonly unit = signal<StepUnit>("event");
  readonly playing = signal(false);
  /** Whether it keeps to the newest entry of a table in play. */
  readonly following = signal(false);
  readonly problem = signal<string | null>(null);

  /** Whether the current moment was reached by a step, and not by seeking. */
  stepped = false;

  private readonly lines: LinePages;
  private readonly frames: FrameCache;
  private readonly page = computed(() => this.lines.pageOf(this.moment.value.entry));
  private showing: Promise<void> | null = null;
  private stepping = Promise.resolve();
  private reading = 0;
  private pace?: number;
  private poll?: number;

  /** The entry that a link led to, if this viewer was not told the line that it named. */
  readonly missed?: number;

  /** The current line, as any other viewer can find it. */
  readonly lineRef = computed((): LineRef => {
    const [{ entry }, frame] = [this.moment.value, this.frame.value];
    return { entry, event: frame?.moment.entry === entry ? frame.replayLine?.line.event : undefined };
  });

  /** The fetched lines that pass the filter. */
  readonly listing = computed(() => {
    const { rows, earlier, later } = this.lines.around(this.page.value);
    return { rows: rows.filter((row) => this.passes(row)), earlier, later };
  });

  /** The latest lines up to the frame, as far as they are fetched. */
  readonly story = computed(() => {
    const moment = this.frame.value?.moment;
    const { rows } = this.lines.around(this.lines.pageOf(moment?.entry ?? 0));
    const told = rows.filter((row) => moment && compareMoments(row, moment) <= 0);
    return told.slice(-LINES_AROUND).map(({ content }) => content);
  });

  constructor(
    readonly source: HistorySource,
    outline: Outline,
    { moment, missed, who = "", kind = "" }: PlaybackStart,
  ) {
    this.missed = missed ? moment?.entry : undefined;
    this.outline = signal(outline);
    this.filter = signal({ who, kind });
    this.lines = new LinePages(source, () => this.outline.peek());
    this.frames = new FrameCache(source, outline.first);
    this.following.value = !moment && this.isLive;
    this.moment = signal(moment ?? (this.isLive ? this.end : { entry: outline.first, line: LAST_LINE }));
  }

  /** Whether entries can still be added to this encounter's log. */
  get isCurrent(): boolean {
    const { first, volumes } = this.outline.value;
    return volumes.at(-1)?.first === first;
  }

  get isLive(): boolean {
    return this.isCurrent && !this.outline.value.finished;
  }

  /** Returns the way to switch it off. */
  start(): () => void {
    this.show(this.moment.value);
    this.poll = setTimeout(() => this.catchUp(), POLL_MS);
    return () => {
      clearTimeout(this.poll);
      this.poll = undefined;
      this.reading++;
      this.pause();
    };
  }

  seek(moment: Moment): void {
    this.pause();
    this.following.value = false;
    this.show(moment);
  }

  toStart(): void {
    this.seek({ entry: this.outline.value.first, line: 0 });
  }

  toEnd(): void {
    this.seek(this.end);
    this.following.value = this.isLive;
  }

  /** Steps queue up, so that each quick press counts. */
  step(way: 1 | -1): void {
    this.pause();
    this.following.value = false;
    this.stepping = this.stepping.then(async () => {
      const next = await this.neighbor(way);
      if (next) await this.show(next, true);
    });
  }

  async togglePlay(): Promise<void> {
    if (this.playing.value) return this.pause();
    if (!(await this.neighbor(1))) this.toStart();
    this.following.value = false;
    this.playing.value = true;
    this.playOn(0);
  }

  setFilter(change: { who?: string; kind?: string }): void {
    this.filter.value = { ...this.filter.value, ...change };
    this.readAround();
  }

  /** Shows only the lines about this combatant, or everybody's again if that is already so. */
  toggleCombatant(who: string): void {
    this.setFilter({ who: this.filter.value.who === who ? "" : who });
  }

  private get end(): Moment {
    return { entry: this.outline.value.last, line: LAST_LINE };
  }

  private passes({ who, content }: Row): boolean {
    const wanted = this.filter.value;
    return (!wanted.who || who.includes(wanted.who)) && (!wanted.kind || content.kind === wanted.kind);
  }

  private pause(): void {
    clearTimeout(this.pace);
    this.playing.value = false;
  }

  private playOn(wait = PACES_MS[this.unit.value]): void {
    clearTimeout(this.pace);
    this.pace = setTimeout(async () => {
      const next = await this.neighbor(1);
      if (!this.playing.value) return;
      if (!next) return this.problem.value ? this.pause() : this.toEnd();
      await this.show(next, true);
      if (this.playing.value) this.playOn();
    }, wait);
  }

  private async neighbor(way: 1 | -1): Promise<Moment | undefined> {
    await this.showing;
    const from = this.moment.value;
    const nearest = (moments: Moment[]) =>
      moments.filter((one) => compareMoments(one, from) * way > 0).at(way > 0 ? 0 : -1);
    const unit = this.unit.value;
    if (unit !== "event") {
      return nearest(this.outline.value.landmarks.filter(({ turn }) => (turn === null) === (unit === "round")));
    }
    for (let page = this.page.value; this.lines.has(page); page += way) {
      const rows = await this.attempt(this.lines.rowsOf(page));
      const found = rows && nearest(rows.filter((row) => this.passes(row)));
      if (found || !rows) return found;
    }
  }

  /** While one frame is being fetched, only the latest of the moments asked for meanwhile is kept. */
  private show({ entry, line }: Moment, stepped = false): Promise<void> {
    this.stepped = stepped;
    this.problem.value = null;
    this.moment.value = { entry, line };
    this.showing ??= this.loadFrames();
    return this.showing;
  }

  private async loadFrames(): Promise<void> {
    let wanted: Moment;
    do {
      wanted = this.moment.value;
      const frame = await this.attempt(this.frames.at(wanted));
      if (frame) this.frame.value = frame;
      if (frame && wanted === this.moment.value) this.moment.value = wanted = frame.moment;
    } while (wanted !== this.moment.value);
    this.showing = null;
    this.readAround();
  }

  /** Fetches lines outward from the current one, until the list is full on both sides. */
  private async readAround(): Promise<void> {
    const reading = ++this.reading;
    const [from, start] = [this.moment.value, this.page.value];
    const ways = [-1, 1].map(async (way) => {
      for (let page = start, found = 0; found < LINES_AROUND && this.lines.has(page); page += way) {
        const rows = await this.attempt(this.lines.rowsOf(page));
        if (!rows || reading !== this.reading) return;
        found += rows.filter((row) => compareMoments(row, from) * way > 0 && this.passes(row)).length;
      }
    });
    await Promise.all(ways);
  }

  private async catchUp(): Promise<void> {
    if (!this.isCurrent) return;
    const known = this.outline.value;
    const hadFailed = this.problem.value !== null;
    const news = document.hidden ? undefined : await this.attempt(this.source.outline(known.first, known.last));
    if (this.poll === undefined) return;
    this.poll = setTimeout(() => this.catchUp(), POLL_MS);
    if (!news || (news.last === known.last && news.volumes.length === known.volumes.length && !hadFailed)) return;
    const newcomers = news.combatants.filter(({ id }) => !known.combatants.some((one) => one.id === id));
    batch(() => {
      const [combatants, landmarks] = [known.combatants.concat(newcomers), known.landmarks.concat(news.landmarks)];
      this.outline.value = { ...news, combatants, landmarks };
      this.show(this.following.value ? this.end : this.moment.value);
    });
  }

  private async attempt<Data>(request: Promise<Data>): Promise<Data | undefined> {
    try {
      return await request;
    } catch (error) {
      this.problem.value = (error as Error).message;
    }
  }
}
