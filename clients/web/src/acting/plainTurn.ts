import { gap } from "../map/tiles";
import { PARTY } from "../table/sides";
import type { Menu, Option } from "../wire/types";
import type { Controls } from "./controls";
import { Draft, hasBlank, keyOf, listed } from "./draft";

const FEET_A_TILE = 5;

const isAttack = ({ hint }: Option) => hint?.purpose === "attack";

/** A foe's plain turn, from one click on its enemy: it closes in, and repeats its last attack. */
export class PlainTurn {
  private readonly lastAttacks = new Map<string, Draft>();
  /** The attack that is to follow a move, once whatever interrupts that is over. */
  private owed: { by: string; target: string } | null = null;

  constructor(private readonly controls: Controls) {}

  /** The menu of the foe whose turn it is, if the GM runs it. */
  get menu(): Menu | undefined {
    const { table, menu } = this.controls;
    const { tokens, turn } = table.view;
    const runsFoe = table.isGm && turn !== null && tokens[turn]?.side !== PARTY && table.runs(turn);
    return runsFoe && menu.value?.by === turn && !menu.value.prompt ? menu.value : undefined;
  }

  note(sent: Draft): void {
    if (sent.by === "gm") this.owed = null;
    if (this.menu && isAttack(sent.option) && hasBlank(sent.option, "target")) this.lastAttacks.set(sent.by, sent);
  }

  /** Resolves to whether anything was sent. */
  async against(target: string): Promise<boolean> {
    const { controls, menu } = this;
    const usual = menu && this.usualAttack(menu);
    if (!menu || !usual) return false;
    if (this.strike(menu, target)) return true;

    const { [menu.by]: foe, [target]: enemy } = controls.table.view.tokens;
    const reach = Math.max(1, (usual.hint?.reach ?? 0) / FEET_A_TILE);
    const walk = menu.options.find((option) => !option.refused && hasBlank(option, "path"));
    const blank = walk?.fields?.[0];
    if (!foe || !enemy) return false;
    if (gap(foe, enemy) <= reach) controls.table.notice.value = usual.refused ?? null;
    const route = await controls.routes.within(reach, foe, enemy);
    if (!walk || !blank || !route || this.menu !== menu) return false;
    controls.send(new Draft(menu.by, walk).with(blank, route.path));
    this.owed = { by: menu.by, target };
    return true;
  }

  /** Called whenever the seat is free to send. */
  goOn(): void {
    const { owed, menu } = this;
    if (!owed || this.controls.table.view.waiting) return;
    this.owed = null;
    if (menu?.by === owed.by) this.strike(menu, owed.target);
  }

  private usualAttack({ by, options }: Menu): Option | undefined {
    const last = this.lastAttacks.get(by)?.option;
    const again = last && options.find((option) => keyOf(option) === keyOf(last));
    return again ?? options.find((option) => isAttack(option) && !option.hint?.limited);
  }

  private strike(menu: Menu, target: string): boolean {
    const option = this.usualAttack(menu);
    const before = this.lastAttacks.get(menu.by)?.values ?? {};
    if (!option || option.refused) return false;
    let draft = new Draft(menu.by, option);
    for (const field of option.fields ?? []) {
      const wanted = field.kind === "target" ? target : before[field.name];
      if (listed(field).some(({ value }) => value === wanted)) draft = draft.with(field, wanted);
    }
    const ready = Object.values(draft.values).includes(target) && draft.missing.length === 0;
    if (ready) this.controls.send(draft);
    return ready;
  }
}
