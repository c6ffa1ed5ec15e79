import { batch, computed, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Catalog, Review } from "../wire/types";
import { reviewDraft } from "./api";
import { blankDraft, type Draft, hasRuleParts, overlaid, picturesOf, underRules } from "./draft";
import { isBlank } from "./drafting/drawing";
import type { Tool } from "./drafting/tools";
import { DRAFT, dropUnusedPictures, setAside, storeDraft, storedDraft, storedPictures, storePictures } from "./drawer";
import { Forecasts } from "./forecasts";
import { fingerprint, remembered } from "./remembered";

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
  /** The section of the armory that is shown, and the definition that is open in it. */
  readonly opened = signal<[string?, string?]>([]);
  /** Pasted cells, which outlast a reload, and a visit to the armory to mend what they name. */
  readonly cells = remembered("counterturn.cells", "");
  /** Rises whenever this page has changed the library, or has set a draft aside. */
  readonly keepings = signal(0);
  readonly forecasts = new Forecasts(this);
  /** A roster that was brought as a file, in base64. */
  readonly rosterFile = signal<{ name: string; file: string } | null>(null);
  readonly catalog = computed(() => this.catalogFor(this.draft.value.rules));
  /** The starter set, under the draft's own. */
  readonly definitions = computed(() => overlaid(this.catalog.value.definitions, this.draft.value.definitions));

  private typingIn: Element | null = null;
  private pause = 0;
  /** Whether the last change came from another tab. */
  private following = false;

  constructor(
    readonly key: string,
    readonly catalogs: Catalog[],
  ) {
    this.draft = signal(storedDraft() ?? blankDraft(this.catalogFor("").rules));
    const { rules, combatants } = this.draft.value;
    const wanted = this.catalogFor(new URLSearchParams(location.search).get("rules") ?? rules).rules;
    if (wanted !== rules && combatants.length === 0) this.change((draft) => underRules(draft, wanted));
    this.draft.subscribe(() => {
      this.reviewSoon();
      this.recallPictures();
    });
    dropUnusedPictures();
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
    this.following = false;
  }

  /** A change that takes the place of much. The draft as it was is set aside, to outlast a reload as Undo does not. */
  replace(changed: (draft: Draft) => Draft, before = "a replacement"): void {
    const old = this.draft.value;
    this.typingIn = null;
    this.change(changed);
    const isEmpty = !hasRuleParts(old) && isBlank(old.map) && !old.shelved;
    if (isEmpty || fingerprint(old) === fingerprint(this.draft.value)) return;
    this.say("Undo brings back the draft as it was, and so does Earlier drafts, in the Library.");
    setAside(old, before).then(
      () => this.keepings.value++,
      (error) => this.fail("This browser cannot keep the draft as it was, so only Undo brings it back", error),
    );
  }

  /** Says this ahead of whatever the same change has said already. */
  say(text: string): void {
    const said = this.notice.value;
    this.notice.value = { text: said ? `${text} ${said.text}` : text, failed: !!said?.failed };
  }

  travel(way: "back" | "forth"): void {
    const [from, to] = way === "back" ? [this.past, this.future] : [this.future, this.past];
    const draft = from.value.at(-1);
    if (!draft) return;
    this.typingIn = null;
    this.following = false;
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
      if (text && typeof text === "string") this.say(text);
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
    if (storeDraft(draft)) return;
    this.notice.value = { text: "This browser has no room to keep the draft, so save it as a file.", failed: true };
  }

  /** All that another tab does in a row is one step to undo here. */
  private followOtherTab(): void {
    const theirs = storedDraft();
    if (!theirs) return;
    batch(() => {
      if (!this.following) this.past.value = [...this.past.value.slice(-MOST_UNDONE), this.draft.value];
      this.future.value = [];
      this.draft.value = theirs;
    });
    [this.following, this.typingIn] = [true, null];
  }

  private async recallPictures(): Promise<void> {
    const lacking = picturesOf(this.draft.peek()).filter((digest) => !this.pictures.peek()[digest]);
    if (lacking.length === 0) return;
    const recalled = await storedPictures(lacking);
    this.pictures.value = { ...this.pictures.value, ...recalled };
    if (lacking.every((digest) => this.pictures.value[digest])) return;
    this.notice.value ??= {
      text: "This browser no longer has a picture of the draft’s. Bring it again, or remove it.",
      failed: true,
    };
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
    // The tab that made the change places them. Two that both did could write over each other's typing.
    if (places.size === 0 || this.following) return;
    const combatants = draft.combatants.map((one) => ({ ...one, at: one.at ?? places.get(one.id) }));
    this.put({ ...draft, combatants, placed: { ...draft.placed, ...review.places } });
  }
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("This belongs on the preparation page.");
  return desk;
}
