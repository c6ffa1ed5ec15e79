import { computed, signal } from "@preact/signals";
import { sameJson } from "../../lib/json";
import { isWide } from "../../lib/screen";
import { CommandDraft } from "../../model/commandDraft";
import { hasField, optionKey } from "../../model/options";
import type { Tile } from "../../model/tiles";
import type { Field, Menu, Option } from "../../wire/types";
import type { TableState } from "../table/tableState";
import { AreaPreview } from "./areaPreview";
import { NextMovePreview } from "./nextMovePreview";
import { OneClickTurn } from "./oneClickTurn";
import { ReachableRoutes } from "./reachableRoutes";
import { ReactionCardAnswers } from "./reactionCardAnswers";
import { RulingSubjects } from "./rulingSubjects";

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
  readonly routes: ReachableRoutes;
  readonly nextMove: NextMovePreview;
  readonly area: AreaPreview;
  readonly oneClickTurn = new OneClickTurn(this);
  readonly cardAnswers = new ReactionCardAnswers(this);
  readonly subjects = new RulingSubjects(this);
  private cue: number | null = null;

  /** The menu on show: an open prompt's, or else that of whoever can act. */
  readonly menu = computed((): Menu | undefined => {
    const { menus } = this.table.offer.value;
    const combatants = menus.filter(({ by }) => by !== "gm");
    const undecided = this.table.isGm && this.table.view.phase !== "fighting";
    return (
      menus.find(({ prompt }) => prompt !== null) ??
      combatants.find(({ by }) => by === this.selected.value) ??
      (undecided ? undefined : combatants[0])
    );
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
    this.routes = new ReachableRoutes(table, () => readiedFeet.peek());
    this.nextMove = new NextMovePreview(table);
    this.area = new AreaPreview(table, this.draft);
    this.menu.subscribe((menu) => this.follow(menu));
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
    if (this.table.view.phase === "exploring") this.renewDraft();
    const draft = this.draft.value;
    const { menus, cue, interjections = [] } = this.table.offer.value;
    const offered = menus.some(({ by, options }) => by === draft?.by && options.some((o) => sameJson(o, draft.option)));
    // Play goes on while somebody interjects. Only a new question to this seat comes before that.
    const interjects = interjections.some(({ options }) => options.some((o) => sameJson(o.step, draft?.option.step)));
    if (interjects ? menu?.prompt && cue !== this.cue : !draft?.isRuling && (cue !== this.cue || !offered))
      this.cancel();
    this.cue = cue;

    const dice = menu?.prompt ? menu.options.find((option) => hasField(option, "faces")) : undefined;
    if (menu && dice && this.table.runs(menu.by)) this.draft.value ??= new CommandDraft(menu.by, dice);
    this.refreshRoutes();
    this.resume();
  }

  /** Others move at any time while exploring, which changes an option's choices but must not close its form. */
  private renewDraft(): void {
    const draft = this.draft.value;
    if (!draft || draft.isRuling || draft.option.refused || this.busy.value) return;
    const { options = [] } = this.table.offer.value.menus.find(({ by }) => by === draft.by) ?? {};
    const now = options.find((option) => !option.refused && optionKey(option) === optionKey(draft.option));
    if (now && !sameJson(now, draft.option)) this.draft.value = draft.on(now);
  }

  private refreshRoutes(): void {
    this.nextMove.clear();
    const menu = this.menu.value;
    const walks = menu?.options.some((option) => !option.refused && hasField(option, "path"));
    this.routes.refresh(walks ? menu?.by : undefined, this.routes.via.value);
  }
}
