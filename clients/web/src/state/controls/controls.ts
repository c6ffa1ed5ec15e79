import { computed, signal } from "@preact/signals";
import { sameJson } from "../../lib/json";
import { isWide } from "../../lib/screen";
import { CommandDraft } from "../../model/commandDraft";
import { hasField, isAllToFetch, optionKey } from "../../model/options";
import type { Tile } from "../../model/tiles";
import type { Field, Menu, Option } from "../../wire/types";
import type { TableState } from "../table/tableState";
import { AreaPreview } from "./areaPreview";
import { NextMovePreview } from "./nextMovePreview";
import { OneClickTurn } from "./oneClickTurn";
import { ReachableRoutes } from "./reachableRoutes";
import { ReactionCardAnswers } from "./reactionCardAnswers";
import { RulingSubjects } from "./rulingSubjects";
import { WholeMenu } from "./wholeMenu";

export type Pane = "map" | "story" | "sheet" | "rulings" | "seats";

const watch = <Value>(read: () => Value, changed: (value: Value) => void) => computed(read).subscribe(changed);

/**
 * `Controls` holds what the user is doing at the table: the open pane, the selection, and the command that is being
 * filled in. Buttons, keys and taps on the map all act through it.
 */
export class Controls {
  readonly pane = signal<Pane>("map");
  readonly selected = signal<string | null>(null);
  readonly draft = signal<CommandDraft | null>(null);
  /** The refused option that was last tapped. */
  readonly refusedDraft = signal<CommandDraft | null>(null);
  /** A command is on its way, so no other can be picked. */
  readonly busy = computed(() => this.table.pending.busy.value);
  /** The next tap on the map shows everybody that tile. */
  readonly pointing = signal(false);
  /** A list is unfolded that has the options which a short menu leaves out. */
  readonly browsing = signal(false);
  /** The GM acts for the player whose turn it is, until that ends. */
  readonly steppedIn = signal(false);
  readonly whole: WholeMenu;
  readonly routes: ReachableRoutes;
  readonly nextMove: NextMovePreview;
  readonly area: AreaPreview;
  readonly oneClickTurn = new OneClickTurn(this);
  readonly cardAnswers = new ReactionCardAnswers(this);
  readonly subjects = new RulingSubjects(this);
  private cue: number | null = null;

  /** The menu on show, as the offer has it: an open prompt's, or else that of whoever can act. */
  private readonly offered = computed((): Menu | undefined => {
    const { menus } = this.table.offer.value;
    const combatants = menus.filter(({ by }) => by !== "gm");
    const undecided = this.table.isGm && this.table.view.phase !== "fighting";
    return (
      menus.find(({ prompt }) => prompt !== null) ??
      combatants.find(({ by }) => by === this.selected.value) ??
      (undecided ? undefined : combatants[0])
    );
  });

  /** The same, with all of its options while those are wanted. */
  readonly menu = computed(() => this.whole.menu.value ?? this.offered.value);

  /** On a player's turn, the GM is shown no options unless that player is offline, or the GM steps in. */
  readonly leftToPlayer = computed(() => {
    const { table, offered, steppedIn } = this;
    const { by, prompt } = offered.value ?? {};
    const isTurn = !!by && !prompt && table.view.phase === "fighting";
    return isTurn && table.isGm && !table.runs(by) && !table.isAway(by) && !steppedIn.value;
  });

  /** The draft is of an option that only the whole menu can vouch for. */
  private readonly draftIsFetched = computed(() => {
    const [draft, short] = [this.draft.value, this.offered.value];
    if (!draft || draft.isRuling || draft.option.refused || draft.by !== short?.by || !short.more) return false;
    const pushed = [short, ...(this.table.offer.value.interjections ?? [])].flatMap(({ options }) => options);
    return !pushed.some((option) => optionKey(option) === optionKey(draft.option));
  });

  /** Whoever can walk, by the menu on show. */
  private readonly walker = computed(() => {
    const menu = this.menu.value;
    return menu?.options.some((option) => !option.refused && hasField(option, "path")) ? menu.by : undefined;
  });

  /** Whether the map shows a dot on each tile that can be walked to. A walk while exploring reaches too far for that. */
  private readonly showsRoutes = computed(() => {
    const { phase, no_map, vitals } = this.table.view;
    const draft = this.draft.value;
    if (no_map || this.busy.value || !(isWide.value || this.pane.value === "map")) return false;
    if (draft?.fields.some(({ name }) => name === "then.path")) return true;
    const walking = draft ? draft.fields.some(({ kind }) => kind === "path") : !vitals[this.walker.value ?? ""]?.bot;
    return walking && phase !== "exploring";
  });

  readonly gmMenu = computed(() => this.table.offer.value.menus.find(({ by, prompt }) => by === "gm" && !prompt));
  /** A ruling's form can be long, so it takes the side pane where there is one. */
  readonly draftInPane = computed(() => (isWide.value && this.draft.value?.isRuling ? this.draft.value : null));
  /** While the Rulings pane is open, a click on a token says whom to rule on. */
  readonly picksSubjects = computed(() => this.pane.value === "rulings");
  readonly mapField = computed(() => this.draft.value?.mapField);

  /** With no map, the target that is all that a plain attack still lacks. Picking it sends the attack. */
  readonly finalTarget = computed(() => {
    const draft = this.draft.value;
    const [field, another] = draft?.missing ?? [];
    const isPlain = draft?.option.hint?.purpose === "attack" && !draft.fields.some(({ prices }) => prices?.length);
    return this.table.view.no_map && isPlain && field?.kind === "target" && !another ? field : undefined;
  });

  /** The combatant to keep in view. */
  readonly center = computed(() => {
    const { view, seat } = this.table;
    const exploring = view.phase === "exploring";
    const walker = exploring && !this.table.isGm ? (this.menu.value?.by ?? this.table.stage.leader.value) : null;
    const candidates = [view.waiting?.on, view.turn, walker, this.selected.value, ...seat.combatants];
    return [...candidates, ...Object.keys(view.tokens)].find((id) => id && id in view.tokens);
  });

  /** The combatant whose sheet is on show. */
  readonly subject = computed(() => {
    const { view, seat } = this.table;
    const candidates = [this.selected.value, this.menu.value?.by, ...seat.combatants, this.center.value];
    return candidates.find((id) => id && id in view.tokens);
  });

  /** The route that the draft has picked. */
  readonly route = computed(() => {
    const draft = this.draft.value;
    const picked = draft?.values[draft.fields.find(({ kind }) => kind === "path")?.name ?? ""];
    const known = [this.routes.via.value ?? [], this.routes.found.value].flat();
    return picked ? known.find(({ path }) => sameJson(path, picked)) : undefined;
  });

  constructor(readonly table: TableState) {
    const readiedFeet = computed(
      () => this.draft.value?.fields.find(({ name }) => name === "then.path")?.most ?? undefined,
    );
    this.whole = new WholeMenu(table, () => {
      const short = this.offered.value;
      const showsNone = short && isAllToFetch(short) && !this.leftToPlayer.value;
      return showsNone || this.browsing.value || this.draftIsFetched.value ? short : undefined;
    });
    this.routes = new ReachableRoutes(table, () => readiedFeet.peek(), this.showsRoutes);
    this.nextMove = new NextMovePreview(table);
    this.area = new AreaPreview(table, this.draft);
    this.offered.subscribe((menu) => this.follow(menu));
    this.whole.menu.subscribe((menu) => menu && this.draftIsFetched.value && this.keepDraftIfIn(menu));
    this.whole.follow();
    this.walker.subscribe(() => this.refreshRoutes());
    this.busy.subscribe(() => queueMicrotask(() => this.resume()));
    // Others moving and doors opening change where one can walk, even if the offer is the same.
    watch(
      () => table.view.tokens,
      () => this.refreshRoutes(),
    );
    watch(
      () => readiedFeet.value,
      () => this.refreshRoutes(),
    );
    watch(
      () => table.view.doors,
      () => this.refreshRoutes(),
    );
    watch(
      () => table.view.turn,
      () => {
        this.selected.value = null;
        this.steppedIn.value = false;
      },
    );
    watch(
      () => table.view.phase,
      (phase) => {
        if (table.isGm && isWide.value && phase === "staging") this.pane.value = "seats";
        else if (this.pane.value === "seats") this.pane.value = "map";
      },
    );
  }

  /** Selects a combatant and shows its sheet, unless this seat is picking whom to move or to rule on. */
  inspect(id: string): void {
    const again = this.selected.value === id;
    const withoutTurns = ["staging", "exploring"].includes(this.table.view.phase);
    const pickingMover = !again && this.pane.value === "map" && withoutTurns && this.table.runs(id);
    this.selected.value = again && isWide.value ? null : id;
    if (!pickingMover && !this.picksSubjects.value) this.pane.value = "sheet";
  }

  /** Has the options fetched that a tap on the map or on a card may mean. Resolves to whether the tap still stands. */
  prepareForTap(): Promise<boolean> {
    const isForAForm = this.pointing.value || !!this.draft.value;
    if (this.leftToPlayer.value && !isForAForm) this.steppedIn.value = true;
    return this.whole.arrived();
  }

  choose(by: string, option: Option, isRuling = false): void {
    if (this.busy.value) return;
    this.refusedDraft.value = option.refused ? new CommandDraft(by, option) : null;
    if (option.refused) return;
    const draft = new CommandDraft(by, option, isRuling);
    const { tokens } = this.table.view;
    const atFriend = draft.fields.some(
      ({ kind, name }) => kind === "target" && tokens[String(draft.values[name])]?.side === tokens[by]?.side,
    );
    if (!isRuling && !atFriend && !draft.area && draft.open.length === 0) this.send(draft);
    else this.open(draft);
  }

  /** Sends what the rules refuse, at any target in sight. The refusal is logged, and the GM may then allow it. */
  askAnyway({ by, option }: CommandDraft): void {
    const anybody = Object.entries(this.table.view.tokens).map(([value, { name }]) => ({ value, label: name }));
    const widened = (field: Field) => ({
      ...field,
      choices: anybody.map((one) => field.choices?.find(({ value }) => value === one.value) ?? one),
    });
    const fields = option.fields?.map((field) =>
      field.kind === "target" || field.kind === "targets" ? widened(field) : field,
    );
    const draft = new CommandDraft(by, { ...option, fields, refused: option.refused ?? "Out of the rules’ reach" });
    this.refusedDraft.value = null;
    if (draft.open.length === 0) this.send(draft);
    else this.open(draft);
  }

  open(draft: CommandDraft): void {
    this.refusedDraft.value = null;
    this.draft.value = draft;
    this.table.notice.value = null;
    if (!isWide.value) this.pane.value = "map";
  }

  fill(field: Field, value: unknown): void {
    if (!this.draft.value || this.busy.value) return;
    const sends = !this.draft.value.awaitsConfirmation || field === this.finalTarget.value;
    const draft = this.draft.value.with(field, value);
    this.draft.value = draft;
    if (sends) this.send(draft);
  }

  async point(at: Tile): Promise<void> {
    this.pointing.value = false;
    const reply = await this.table.ask({ type: "point", at });
    if (reply?.type !== "pong")
      this.table.notice.value = reply?.text ?? "You cannot point while the connection is lost.";
  }

  cancel(): void {
    this.pointing.value = false;
    this.draft.value = this.refusedDraft.value = null;
    if (this.routes.via.value) this.routes.refresh(this.menu.value?.by);
  }

  /** Sends a draft, or opens its form if it lacks an answer or has a warning. Resolves to whether it was taken. */
  async send(draft: CommandDraft): Promise<boolean> {
    if (draft.missing.length === 0 && draft.warnings.length === 0) return this.confirm(draft);
    if (!this.busy.value) this.open(draft);
    return false;
  }

  /** Sends a draft whose warnings have been seen. Only its form's own button comes straight here. */
  async confirm(draft: CommandDraft, reason = ""): Promise<boolean> {
    if (this.busy.value || draft.missing.length > 0) return false;
    this.oneClickTurn.recordSent(draft);
    if (draft.by === "gm") this.cardAnswers.clear();
    const taken = await this.table.act({ by: draft.by, step: draft.step, reason }, draft.option.label);
    if ((taken || draft.option.refused) && this.draft.value === draft) this.cancel();
    return taken;
  }

  /** Sends what the GM has decided ahead, now that its moment may have come. */
  private resume(): void {
    if (!this.busy.value) this.oneClickTurn.resume();
    if (!this.busy.value) this.cardAnswers.resume();
  }

  /** A draft outlives a new offer, such as one that somebody's chat brings, only if that still holds its option. */
  private follow(menu: Menu | undefined): void {
    const draft = this.draft.value;
    const { menus, cue, interjections = [] } = this.table.offer.value;
    // Play goes on while somebody interjects. Only a new question to this seat comes before that.
    const interjects = interjections.some(({ options }) => options.some((o) => sameJson(o.step, draft?.option.step)));
    if (cue !== this.cue && (interjects ? menu?.prompt : !draft?.isRuling)) this.cancel();
    else if (!interjects && !draft?.isRuling && !this.draftIsFetched.value)
      this.keepDraftIfIn(...menus.filter(({ by }) => by === draft?.by));
    this.cue = cue;

    const dice = menu?.prompt ? menu.options.find((option) => hasField(option, "faces")) : undefined;
    if (menu && dice && this.table.runs(menu.by)) this.draft.value ??= new CommandDraft(menu.by, dice);
    this.refreshRoutes();
    this.resume();
  }

  /** Others move at any time while exploring, which changes an option's choices but must not close its form. */
  private keepDraftIfIn(...menus: Menu[]): void {
    const draft = this.draft.value;
    const options = menus.flatMap(({ options }) => options);
    if (draft && options.some((option) => sameJson(option, draft.option))) return;
    const renews = draft && this.table.view.phase === "exploring" && !draft.option.refused && !this.busy.value;
    const now = renews && options.find((option) => !option.refused && optionKey(option) === optionKey(draft.option));
    if (draft && now) this.draft.value = draft.on(now);
    else this.cancel();
  }

  private refreshRoutes(): void {
    this.nextMove.clear();
    this.routes.refresh(this.walker.value, this.routes.via.value);
  }
}
