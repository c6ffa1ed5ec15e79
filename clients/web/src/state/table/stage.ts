import { batch, computed, signal } from "@preact/signals";
import { castOf, EMPTY_SCENE, sceneOf } from "../../model/stage/scene";
import type { Looks, News, Step } from "../../model/stage/steps";
import { stepsOf, withLooks } from "../../model/stage/steps";
import type { Tile } from "../../model/tiles";
import { tilesOfZone } from "../../model/tiles";
import { isUndone } from "../../model/undone";
import type { Line, View } from "../../wire/types";

/** The furthest that the stage falls behind the table, for an onlooker and for a seat that is waited for. */
const MOST_BEHIND_MS = 4000;
const MOST_BEHIND_WHEN_AWAITED_MS = 2000;
/** Steps that would be over sooner than this are played as one. */
const SHORTEST_MS = 50;
/** How long the end of a blow stays at full size. */
const LINGER_MS = 1600;

/**
 * `Stage` plays what a seat is told as a queue of timed steps. The view, the options and the prompts never wait for it:
 * it only says what to draw meanwhile. No timer runs once the queue is empty.
 */
export class Stage {
  readonly scene = signal(EMPTY_SCENE);
  /** From the first step until a little after the last. */
  readonly playing = signal(false);
  /** Who began the latest move. */
  readonly leader = signal<string | null>(null);
  private readonly queue = signal<Step[]>([]);
  private timer?: number;
  private lingering?: number;

  readonly caughtUp = computed(() => this.queue.value.length === 0);
  /** Where those stand who have steps still to take. */
  readonly walking = computed((): Record<string, Tile> => this.earliest(({ from }) => from));
  /** How those look whom a blow has not reached yet. */
  readonly looks = computed((): Record<string, Looks> => this.earliest(({ looks }) => looks));

  /** The tiles where the action is: none, unless something is being played or is held up. */
  readonly focus = computed((): Tile[] => {
    const scene = this.scene.value;
    if (!this.playing.value && scene.open.length === 0) return [];
    const { tokens } = this.shown(this.view());
    const places = castOf(scene).map((id) => this.walking.value[id] ?? tokens[id]?.at);
    const areas = scene.now.swings.flatMap(({ line }) => tilesOfZone({ strips: line.area ?? [] }));
    return [...places.filter((tile) => !!tile), ...Object.values(this.queue.value[0]?.from ?? {}), ...areas];
  });

  constructor(private readonly view: () => View) {}

  /** A view as far as it has been played. */
  shown(view: View): View {
    return withLooks(view, this.looks.value);
  }

  /** Shows the end of a story at once. */
  reset(story: Line[], { undone, acts = [] }: View): void {
    this.skip();
    this.scene.value = sceneOf(
      story.filter((line) => !isUndone(line, undone)),
      acts,
    );
  }

  play(news: News, awaited: boolean): void {
    this.leader.value = news.strides[0]?.who ?? this.leader.value;
    if (news.lines.some(({ kind }) => kind === "rewind")) {
      this.reset(news.story, news.after);
      return;
    }
    const steps = [...this.queue.value, ...stepsOf(this.queue.value.at(-1)?.scene ?? this.scene.value, news)];
    if (steps.length === 0) return;
    const total = steps.reduce((sum, { ms }) => sum + ms, 0);
    const haste = Math.max(1, total / (awaited ? MOST_BEHIND_WHEN_AWAITED_MS : MOST_BEHIND_MS));
    this.queue.value = steps.map((step) => ({ ...step, ms: step.ms / haste }));
    if (document.hidden) this.skip();
    else if (this.timer === undefined) this.advance();
  }

  /** Goes to the end of the queue. */
  skip(): void {
    clearTimeout(this.timer);
    clearTimeout(this.lingering);
    this.timer = undefined;
    batch(() => {
      this.scene.value = this.queue.peek().at(-1)?.scene ?? this.scene.peek();
      this.queue.value = [];
      this.playing.value = false;
    });
  }

  private advance(): void {
    clearTimeout(this.lingering);
    const steps = [...this.queue.value];
    let [scene, ms] = [this.scene.value, 0];
    while (ms < SHORTEST_MS) {
      const step = steps.shift();
      if (!step) break;
      [scene, ms] = [step.scene, ms + step.ms];
    }
    batch(() => {
      this.playing.value ||= ms > 0;
      this.scene.value = scene;
      this.queue.value = steps;
    });
    this.timer = ms > 0 ? setTimeout(() => (document.hidden ? this.skip() : this.advance()), ms) : undefined;
    if (ms === 0 && this.playing.value) this.lingering = setTimeout(() => this.skip(), LINGER_MS);
  }

  /** Merges one part of all the steps to come. For each combatant, the first step wins. */
  private earliest<Value>(part: (step: Step) => Record<string, Value> | undefined): Record<string, Value> {
    return Object.assign({}, ...this.queue.value.map(part).toReversed());
  }
}
