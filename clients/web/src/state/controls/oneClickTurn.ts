import { PARTY } from "../../model/combatants";
import { CommandDraft } from "../../model/commandDraft";
import { hasField, optionKey, singleChoices } from "../../model/options";
import { tilesBetween } from "../../model/tiles";
import type { Menu, Option, Token } from "../../wire/types";
import type { Controls } from "./controls";

const FEET_A_TILE = 5;

const isAttack = ({ hint }: Option) => hint?.purpose === "attack";
const isWalk = (option: Option) => hasField(option, "path");
const tilesOfReach = ({ hint }: Option) => Math.max(1, (hint?.reach ?? 0) / FEET_A_TILE);

/** `basicAttack` finds the attack that spends nothing which the next turn does not bring back. */
export const basicAttack = ({ options }: Menu) =>
  options.find((option) => isAttack(option) && !option.hint?.limited && !option.front);

/**
 * What keeps an attack from an enemy, if something else has to be done first: loading, or standing up to walk there.
 * Gives the refused option, and the one that clears the way if there is one.
 */
export function attackObstacle({ options }: Menu, attack: Option, actor: Token, enemy: Token) {
  const walks = tilesBetween(actor, enemy) > tilesOfReach(attack) ? options.filter(isWalk) : [];
  const blocked = [attack, ...walks].find(({ hint }) => hint?.needs);
  const remedy = options.find(({ hint, refused }) => !refused && hint && hint.purpose === blocked?.hint?.needs);
  return blocked && { blocked, remedy };
}

/**
 * `OneClickTurn` plays a foe's turn from the GM's one click on its enemy: it stands or loads if it must, closes in, and
 * repeats its last attack.
 */
export class OneClickTurn {
  private readonly lastAttacks = new Map<string, CommandDraft>();
  /** What is left of the turn, to be done once whatever interrupts it is over. */
  private remaining: { by: string; rest(menu: Menu): void } | null = null;

  constructor(private readonly controls: Controls) {}

  /** The menu of the foe whose turn it is, if the GM runs it. */
  get menu(): Menu | undefined {
    const { table, menu } = this.controls;
    const { tokens, turn } = table.view;
    const runsFoe = table.isGm && turn !== null && tokens[turn]?.side !== PARTY && table.runs(turn);
    return runsFoe && menu.value?.by === turn && !menu.value.prompt ? menu.value : undefined;
  }

  recordSent(sent: CommandDraft): void {
    const { by, option } = sent;
    if (by === "gm") this.remaining = null;
    if (this.menu && isAttack(option) && !option.front && hasField(option, "target")) this.lastAttacks.set(by, sent);
  }

  /** Resolves to whether the click was dealt with. `done` holds the remedies that it has tried, each once at most. */
  async against(target: string, done: string[] = []): Promise<boolean> {
    const { controls, menu } = this;
    const { [menu?.by ?? ""]: foe, [target]: enemy } = controls.table.view.tokens;
    const usual = menu && this.usualAttack(menu);
    if (!menu || !usual || !foe || !enemy) return false;
    if (this.strike(menu, target)) return true;

    const { blocked, remedy } = attackObstacle(menu, usual, foe, enemy) ?? {};
    if (remedy && !done.includes(optionKey(remedy))) {
      this.begin(new CommandDraft(menu.by, remedy), () => this.against(target, [...done, optionKey(remedy)]));
      return true;
    }
    if (blocked || tilesBetween(foe, enemy) <= tilesOfReach(usual)) {
      controls.table.notice.value = (blocked ?? usual).refused ?? null;
      return !!blocked;
    }

    const walk = menu.options.find((option) => !option.refused && isWalk(option));
    const field = walk?.fields?.[0];
    const route = await controls.routes.within(tilesOfReach(usual), foe, enemy);
    if (!walk || !field || !route || this.menu !== menu) return false;
    this.begin(new CommandDraft(menu.by, walk).with(field, route.path), (menu) => this.strike(menu, target));
    return true;
  }

  /** Called whenever the seat is free to send. */
  resume(): void {
    const { remaining, menu } = this;
    if (!remaining || this.controls.table.view.waiting) return;
    this.remaining = null;
    if (menu?.by === remaining.by) remaining.rest(menu);
  }

  /** Sends one step of the turn. The rest follows only if that was taken. */
  private async begin(step: CommandDraft, rest: (menu: Menu) => void): Promise<void> {
    if (!(await this.controls.send(step))) return;
    this.remaining = { by: step.by, rest };
    if (!this.controls.busy.value) this.resume();
  }

  private usualAttack(menu: Menu): Option | undefined {
    const last = this.lastAttacks.get(menu.by)?.option;
    return (last && menu.options.find((option) => optionKey(option) === optionKey(last))) ?? basicAttack(menu);
  }

  /** An attack whose chance is about to pass, such as a free one with the off hand, comes before the usual one. */
  private strike(menu: Menu, target: string): boolean {
    const attacks = [
      ...menu.options.filter((option) => option.front && isAttack(option)),
      this.usualAttack(menu) ?? [],
    ];
    const aimed = attacks.flat().flatMap((option) => this.aimed(menu.by, option, target) ?? [])[0];
    if (aimed) this.controls.send(aimed);
    return !!aimed;
  }

  private aimed(by: string, option: Option, target: string): CommandDraft | undefined {
    const before = this.lastAttacks.get(by)?.values ?? {};
    let draft = new CommandDraft(by, option);
    for (const field of option.fields ?? []) {
      const wanted = field.kind === "target" ? target : before[field.name];
      if (singleChoices(field).some(({ value }) => value === wanted)) draft = draft.with(field, wanted);
    }
    const isReady = !option.refused && Object.values(draft.values).includes(target) && draft.missing.length === 0;
    return isReady ? draft : undefined;
  }
}
