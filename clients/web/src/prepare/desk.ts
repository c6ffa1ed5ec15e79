import { batch, computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Catalog, Review, RosterPreview } from "../wire/types";
import { reviewDraft } from "./api";
import { blankDraft, type Draft, overlaid, picturesOf, underRules } from "./draft";
import type { Tool } from "./drafting/tools";
import { DRAFT, dropPicturesBut, storeDraft, storedDraft, storedPictures, storePictures } from "./drawer";

export type Tab = "map" | "combatants" | "roster" | "armory" | "rules" | "library" | "play";

const MOST_UNDONE = 100;
const TYPING_PAUSE = 150;

/** The draft, its history, and what the server makes of it. */
export class Desk {
  readonly draft: Signal<Draft>;
  readonly past = signal<Draft[]>([]);
  readonly future = signal<Draft[]>([]);
  readonly pictures = signal<Record<string, string>>({});
  readonly review = signal<Review>({ faults: [], remarks: [], sheets: {}, places: {} });
  readonly reviewing = signal(true);
  readonly notice = signal<{ text: string; failed: boolean } | null>(null);
  readonly busy = signal(false);
  readonly tab = signal<Tab>("map");
  readonly tool = signal<Tool>("move");
  readonly selected = signal<string | null>(null);
  /** Pasted cells, which outlast a visit to the armory to mend what they name. */
  readonly cells = signal("");
  readonly roster = signal<RosterPreview | null>(null);
  readonly catalog = computed(() => this.catalogFor(this.draft.value.rules));
  /** The starter set, under the draft's own. */
  readonly definitions = computed(() => overlaid(this.catalog.value.definitions, this.draft.value.definitions));

  private typingIn: Element | null = null;
  private pause = 0;

  constructor(
    readonly key: string,
    readonly catalogs: Catalog[],
  ) {
    this.draft = signal(storedDraft() ?? blankDraft(this.catalogFor("").rules));
    const { rules, combatants } = this.draft.value;
    const wanted = this.catalogFor(new URLSearchParams(location.search).get("rules") ?? rules).rules;
    if (wanted !== rules && combatants.length === 0) this.change((draft) => underRules(draft, wanted));
    this.draft.subscribe(() => this.reviewSoon());
    this.recallPictures().then(() => dropPicturesBut(picturesOf(this.draft.value)));
    addEventListener("storage", ({ key }) => key === DRAFT && this.followOtherTab());
  }

  /** The draft with its pictures, as it leaves the page. */
  get whole(): Draft {
    const held = picturesOf(this.draft.value).map((digest) => [digest, this.pictures.value[digest]]);
    return { ...this.draft.value, pictures: Object.fromEntries(held) };
  }

  /** All that is typed into one box is undone together. */
  change(changed: (draft: Draft) => Draft): void {
    const before = this.draft.value;
    const box = document.activeElement?.matches("textarea, [type=text], [type=number]") ? document.activeElement : null;
    batch(() => {
      if (!box || box !== this.typingIn) this.past.value = [...this.past.value.slice(-MOST_UNDONE), before];
      this.future.value = [];
      this.notice.value = null;
      this.put({ ...changed(before), pictures: undefined });
    });
    this.typingIn = box;
  }

  travel(way: "back" | "forth"): void {
    const [from, to] = way === "back" ? [this.past, this.future] : [this.future, this.past];
    const draft = from.value.at(-1);
    if (!draft) return;
    this.typingIn = null;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.draft.value];
      this.notice.value = null;
      this.put(draft);
    });
  }

  async hold(pictures: Record<string, string> = {}): Promise<void> {
    this.typingIn = null;
    await storePictures(pictures);
    this.pictures.value = { ...this.pictures.value, ...pictures };
  }

  addressOf(digest: string | undefined): string | undefined {
    const webp = this.pictures.value[digest ?? ""];
    return webp && `data:image/webp;base64,${webp}`;
  }

  /** Shows what the errand has to say, or why it failed, after the words `unless`. */
  async attempt(unless: string, errand: () => Promise<unknown>): Promise<void> {
    this.notice.value = null;
    this.busy.value = true;
    try {
      const text = await errand();
      if (text && typeof text === "string") this.notice.value = { text, failed: false };
    } catch (error) {
      this.fail(unless, error);
    }
    this.busy.value = false;
  }

  fail(what: string, error: unknown): void {
    this.notice.value = { text: `${what}: ${(error as Error).message}`, failed: true };
  }

  private catalogFor(rules: string): Catalog {
    const catalog = this.catalogs.find((one) => one.rules === rules) ?? this.catalogs[0];
    if (!catalog) throw new Error("The server knows no rules.");
    return catalog;
  }

  private put(draft: Draft): void {
    this.draft.value = draft;
    try {
      storeDraft(draft);
    } catch (error) {
      this.fail("This browser cannot keep the draft, so save it as a file", error);
    }
  }

  private followOtherTab(): void {
    this.draft.value = storedDraft() ?? this.draft.value;
    this.recallPictures();
  }

  private async recallPictures(): Promise<void> {
    const recalled = await storedPictures(picturesOf(this.draft.value));
    this.pictures.value = { ...this.pictures.value, ...recalled };
  }

  private reviewSoon(): void {
    this.reviewing.value = true;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.reviewNow(this.draft.value), TYPING_PAUSE);
  }

  private async reviewNow(draft: Draft): Promise<void> {
    const review = await reviewDraft(this.key, draft).catch((error) => this.fail("The draft is unchecked", error));
    if (draft !== this.draft.value) return;
    this.reviewing.value = false;
    if (!review) return;
    this.review.value = review;
    const places = new Map(Object.entries(review.places));
    if (places.size === 0) return;
    this.put({ ...draft, combatants: draft.combatants.map((one) => ({ ...one, at: one.at ?? places.get(one.id) })) });
  }
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("This belongs on the preparation page.");
  return desk;
}
