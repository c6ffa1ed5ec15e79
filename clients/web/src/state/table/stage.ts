import { batch, computed, signal } from "@preact/signals";
import { lessMotion } from "../../lib/motion";
import { posesOf } from "../../model/stage/poses";
import type { Scene } from "../../model/stage/scene";
import { castOf, EMPTY_SCENE, sceneOf } from "../../model/stage/scene";
import type { Looks, News, Step } from "../../model/stage/steps";
import { stepsOf, withLooks } from "../../model/stage/steps";
import type { Tile } from "../../model/tiles";
import { tilesOfZone } from "../../model/tiles";
import { isUndone } from "../../model/undone";
import type { Line, View } from "../../wire/types";

/** The longest that one update is played for, to an onlooker and to a seat that is waited for. */
const LONGEST_MS = 5000;
const LONGEST_WHEN_AWAITED_MS = 2500;
/** When an update comes, what is left of the earlier ones gets this long. */
const CATCHING_UP_MS = 900;
/** Steps that would be over sooner than this are played as one. */
const SHORTEST_MS = 50;
/** How long the end of a blow stays at full size. */
const LINGER_MS = 1600;
/** One object for good, so that what reads it is not drawn again at each step. */
const NOBODY = {};

/** What a stage shows, and how. */
export interface Showing {
  view: View;
  scene: Scene;
  /** Whether the scene has just come about, so that its parts move into place. */
  moving: boolean;
  /** Whether the scene has reached the view's prompt. */
  caughtUp: boolean;
  walking: Record<string, Tile>;
  /** `roomy` keeps a blow at full size until play moves on. `aiming` leaves out all that could hide a target or a tile. */
  manner: "plain" | "roomy" | "aiming";
}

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
  /** Told of each line as it is played. Of several that come at once, it hears the last. */
  onPlayed?: (line: Line) => void;
  private readonly queue = signal<Step[]>([]);
  private timer?: number;
  private lingering?: number;

  readonly caughtUp = computed(() => this.queue.value.length === 0);
  /** Where those stand who have steps still to take. */
  readonly walking = computed((): Record<string, Tile> => this.earliest(({ from }) => from));
  /** How those look whom a blow has not reached yet. */
  readonly looks = computed((): Record<string, Looks> => this.earliest(({ looks }) => looks));

  private readonly turn = computed(() => this.queue.value.find(({ turn }) => turn !== undefined)?.turn);
  private readonly nextLine = computed(() => {
    const { latest } = this.scene.value;
    return this.queue.value.find(({ scene }) => scene.latest && scene.latest !== latest)?.scene.latest;
  });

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
    const [shown, turn] = [withLooks(view, this.looks.value), this.turn.value];
    return turn === undefined ? shown : { ...shown, turn };
  }

  /** A story as far as it has been played. */
  told(story: Line[]): Line[] {
    const next = this.nextLine.value;
    return next ? story.slice(0, story.lastIndexOf(next)) : story;
  }

  /** Whether the stage has yet to show how some lines came out. */
  isBehind(lines: Line[]): boolean {
    return this.queue.value.some(({ scene: { latest } }) => {
      return latest && latest !== this.scene.value.latest && !latest.act && lines.includes(latest);
    });
  }

  /** All that is needed to draw it. */
  showing(manner: Showing["manner"]): Showing {
    const [scene, moving, caughtUp] = [this.scene.value, this.playing.value, this.caughtUp.value];
    return { view: this.shown(this.view()), scene, moving, caughtUp, walking: this.walking.value, manner };
  }

  /** Where to draw the tokens that are off their tiles. */
  get poses(): Record<string, Tile> {
    const walking = this.walking.value;
    return lessMotion.matches ? walking : posesOf(this.scene.value, this.shown(this.view()).tokens, walking);
  }

  /** Shows the end of a story at once. */
  reset(story: Line[], { undone, phase, acts = [] }: View): void {
    this.skip();
    const since = phase === "exploring" && acts.length === 0 ? (story.at(-1)?.entry ?? 0) : 0;
    const lines = story.filter((line) => line.entry >= since && !isUndone(line, undone));
    this.scene.value = sceneOf(lines, acts);
  }

  play(news: News, awaited: boolean): void {
    this.leader.value = news.strides[0]?.who ?? this.leader.value;
    if (news.lines.some(({ kind }) => kind === "rewind")) {
      this.reset(news.story, news.after);
      return;
    }
    const steps = stepsOf(this.queue.value.at(-1)?.scene ?? this.scene.value, news);
    if (steps.length === 0) return;
    const longest = awaited ? LONGEST_WHEN_AWAITED_MS : LONGEST_MS;
    this.queue.value = [...fitted(this.queue.value, CATCHING_UP_MS), ...fitted(steps, longest)];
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
    if (scene.latest && scene.latest !== this.scene.value.latest) this.onPlayed?.(scene.latest);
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
    const merged = Object.assign({}, ...this.queue.value.map(part).toReversed());
    return Object.keys(merged).length > 0 ? merged : NOBODY;
  }
}

/** Speeds some steps up so that they take no longer than `ms`. With reduced motion, a walk takes no time. */
function fitted(steps: Step[], ms: number): Step[] {
  const lasts = (step: Step) => (step.from && lessMotion.matches ? 0 : step.ms);
  const haste = Math.max(1, steps.reduce((sum, step) => sum + lasts(step), 0) / ms);
  return steps.map((step) => ({ ...step, ms: lasts(step) / haste }));
}
