import type { Signal } from "@preact/signals";
import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { reviewDraft } from "../../api/preparing";
import { fingerprint } from "../../lib/json";
import { storedSignal } from "../../lib/localStorage";
import { countThings } from "../../model/dungeon";
import type { DraftCombatant, EncounterDraft } from "../../model/encounterDraft";
import { emptyDraft, hasRuleParts, overlayDefinitions, picturesOf, underRules } from "../../model/encounterDraft";
import { groupsOf } from "../../model/groups";
import { isEmptyMap } from "../../model/mapDrawing";
import type { Catalog, Review } from "../../wire/types";
import { DraftEditing } from "./draftEditing";
import {
  DRAFT_KEY,
  dropUnusedPictures,
  storeDraft,
  storedDraft,
  storedPictures,
  storeEarlierDraft,
  storePictures,
} from "./draftStorage";
import { Forecasts } from "./forecasts";

export type Tab = "map" | "dungeon" | "combatants" | "roster" | "armory" | "rules" | "library" | "play";

const MOST_UNDONE = 100;
const TYPING_PAUSE = 150;

/**
 * `EditorState` holds the encounter draft, its undo history and the server's review of it. Every edit goes through
 * `change`.
 */
export class EditorState {
  readonly draft: Signal<EncounterDraft>;
  readonly past = signal<EncounterDraft[]>([]);
  readonly future = signal<EncounterDraft[]>([]);
  readonly pictures = signal<Record<string, string>>({});
  readonly review = signal<Review>({ faults: [], remarks: [], sheets: {}, places: {} });
  readonly reviewing = signal(true);
  readonly notice = signal<{ text: string; failed: boolean } | null>(null);
  readonly busy = signal(false);
  readonly tab = signal<Tab>("map");
  readonly editing = new DraftEditing(this);
  readonly selected = signal<string | null>(null);
  /** The section of the armory that is shown, and the definition that is open in it. */
  readonly opened = signal<[string?, string?]>([]);
  /** Pasted cells, which outlast a reload, and a visit to the armory to correct what they name. */
  readonly cells = storedSignal("counterturn.cells", "");
  /** Rises whenever this page has changed the library, or has set a draft aside. */
  readonly libraryChanges = signal(0);
  readonly forecasts = new Forecasts(this);
  /** A roster that was brought as a file, in base64. */
  readonly rosterFile = signal<{ name: string; file: string } | null>(null);
  readonly catalog = computed(() => this.catalogFor(this.draft.value.rules));
  readonly groups = computed(() => groupsOf(this.draft.value, this.review.value.groups));
  /** The starter set, under the draft's own. */
  readonly definitions = computed(() =>
    overlayDefinitions(this.catalog.value.definitions, this.draft.value.definitions),
  );

  private typingIn: Element | null = null;
  private pause = 0;
  /** Whether the last change came from another tab. */
  private following = false;

  constructor(
    readonly key: string,
    readonly catalogs: Catalog[],
  ) {
    this.draft = signal(storedDraft() ?? emptyDraft(this.catalogFor("").rules));
    const { rules, combatants } = this.draft.value;
    const wanted = this.catalogFor(new URLSearchParams(location.search).get("rules") ?? rules).rules;
    if (wanted !== rules && combatants.length === 0) this.change((draft) => underRules(draft, wanted));
    this.draft.subscribe(() => {
      this.reviewSoon();
      this.loadPictures();
    });
    dropUnusedPictures();
    addEventListener("storage", ({ key }) => key === DRAFT_KEY && this.followOtherTab());
  }

  /** The draft with its pictures, as it leaves the page. */
  get withPictures(): EncounterDraft {
    const held = picturesOf(this.draft.value).map((digest) => [digest, this.pictures.value[digest]]);
    return { ...this.draft.value, pictures: Object.fromEntries(held) };
  }

  /** Applies an edit as one step to undo. All that is typed into one box is undone together. */
  change(changed: (draft: EncounterDraft) => EncounterDraft): void {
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

  /** Makes a sweeping change, and stores the draft as it was among the earlier drafts, since a reload loses Undo. */
  replace(changed: (draft: EncounterDraft) => EncounterDraft, before = "a replacement"): void {
    const old = this.draft.value;
    this.typingIn = null;
    this.change(changed);
    const isEmpty = !hasRuleParts(old) && isEmptyMap(old.map) && countThings(old.dungeon) === 0 && !old.shelved;
    if (isEmpty || fingerprint(old) === fingerprint(this.draft.value)) return;
    this.addNotice("Undo brings back the draft as it was, and so does Earlier drafts, in the Library.");
    storeEarlierDraft(old, before).then(
      () => this.libraryChanges.value++,
      (error) => this.fail("This browser cannot keep the draft as it was, so only Undo brings it back", error),
    );
  }

  /** Puts a sentence before whatever notice the same change has already given. */
  addNotice(text: string): void {
    const said = this.notice.value;
    this.notice.value = { text: said ? `${text} ${said.text}` : text, failed: !!said?.failed };
  }

  undoOrRedo(way: "back" | "forth"): void {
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

  async addPictures(pictures: Record<string, string> = {}): Promise<void> {
    this.typingIn = null;
    await storePictures(pictures);
    this.pictures.value = { ...this.pictures.value, ...pictures };
  }

  /** The icon that a combatant of the draft names, or else the default that the server has found for it. */
  iconOf({ id, icon }: DraftCombatant): string | undefined {
    return (icon as string | undefined) || this.review.value.sheets[id]?.icon;
  }

  addressOf(digest: string | undefined): string | undefined {
    const webp = this.pictures.value[digest ?? ""];
    return webp && `data:image/webp;base64,${webp}`;
  }

  /** Runs a task while the page is busy. Shows the text that it returns, or its error after `failurePrefix`. */
  async attempt(failurePrefix: string, task: () => Promise<unknown>): Promise<void> {
    this.notice.value = null;
    this.busy.value = true;
    try {
      const text = await task();
      if (text && typeof text === "string") this.addNotice(text);
    } catch (error) {
      this.fail(failurePrefix, error);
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

  private put(draft: EncounterDraft): void {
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

  private async loadPictures(): Promise<void> {
    const lacking = picturesOf(this.draft.peek()).filter((digest) => !this.pictures.peek()[digest]);
    if (lacking.length === 0) return;
    const loaded = await storedPictures(lacking);
    this.pictures.value = { ...this.pictures.value, ...loaded };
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

  private async reviewNow(draft: EncounterDraft): Promise<void> {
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

export const EditorContext = createContext<EditorState | null>(null);

export function useEditor(): EditorState {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("This belongs on the preparation page.");
  return editor;
}
