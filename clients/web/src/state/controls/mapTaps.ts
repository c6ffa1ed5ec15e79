/** Decides what a tap on the map means. The first tap proposes, and a second on the same spot sends. */

import { sameJson } from "../../lib/json";
import { isOut } from "../../model/combatants";
import { CommandDraft } from "../../model/commandDraft";
import { doorUnder } from "../../model/doors";
import { allowsValue, isDoorOption, singleChoices, withTarget } from "../../model/options";
import type { Tile } from "../../model/tiles";
import { covers, toggleTile } from "../../model/tiles";
import type { Field, Option, Token } from "../../wire/types";
import type { Controls } from "./controls";
import { goThrough, tapsAtOnce, walkTo } from "./exploringTaps";
import { attackObstacle, basicAttack } from "./oneClickTurn";

/** Handles a tap on a tile. A `careful` one only proposes, even on a foe's turn, where a plain one attacks at once. */
export async function tapTile(controls: Controls, tile: Tile, careful = false): Promise<void> {
  if (controls.pointing.value) return controls.point(tile);
  if (controls.busy.value) return;
  const draft = controls.draft.value;
  const field = draft?.mapField;
  if (draft && field) {
    const value = await valueFor(controls, draft, field, tile);
    if (value !== undefined) {
      pick(controls, draft, field, value);
      return;
    }
  }
  if (!mayBeReplaced(draft)) return;
  const { standing, everybody } = whoIsOn(controls, tile);
  if (standing) await tapCombatant(controls, standing, careful || !!draft);
  else if (!careful && tapsAtOnce(controls)) await walkTo(controls, tile);
  else if (controls.nextMove.walker) await controls.nextMove.to(tile);
  else if (!(await proposeOnGround(controls, tile))) select(controls, everybody[0]);
}

/** A tap on a door stands for the tile that names it, where that door can be worked. Says whether it was taken. */
export function tapDoor(controls: Controls, point: [number, number]): boolean {
  const { at, closed } = doorUnder(controls.table.view, point) ?? {};
  if (!at || controls.pointing.value || controls.busy.value) return false;
  if (tapsAtOnce(controls)) {
    if (closed) goThrough(controls, at);
    return !!closed;
  }
  const draft = controls.draft.value;
  const field = draft?.mapField;
  if (draft && field?.kind === "tile" && isDoorOption(draft.option) && allowsValue(field, at)) {
    pick(controls, draft, field, at);
    return true;
  }
  const aiming = field && field.kind !== "path" && !isDoorOption(draft.option);
  return !aiming && mayBeReplaced(draft) && propose(controls, "tile", at, isDoorOption);
}

export function pick(controls: Controls, draft: CommandDraft, field: Field, value: unknown): void {
  if (sameJson(value, draft.values[field.name]) && !draft.isRuling) controls.send(draft);
  else controls.fill(field, value);
}

/** Whether a tap may replace the open draft. That is so only if one tap would bring it back. */
export function mayBeReplaced(draft: CommandDraft | null): boolean {
  const field = draft?.mapField;
  return !draft || (!draft.isRuling && field === draft.fields[0] && field?.kind !== "targets" && !field?.area);
}

/** Lists who is on a tile. At most one stands there, and comes first, but any number may lie there. */
export function whoIsOn({ table }: Controls, tile: Tile): { standing?: string; everybody: string[] } {
  const here = Object.entries(table.view.tokens).filter(([, token]) => covers(token, tile));
  const standing = here.find(([, token]) => !isOut(token))?.[0];
  return { standing, everybody: [standing ?? [], here.map(([id]) => id)].flat() };
}

async function valueFor(controls: Controls, draft: CommandDraft, field: Field, tile: Tile) {
  const { standing, everybody } = whoIsOn(controls, tile);
  if (field.kind === "path" && standing && controls.picksSubjects.value) return undefined;
  if (field.kind === "path") return (await approach(controls, standing)) ?? (await controls.routes.to(tile))?.path;
  if (field.kind === "target") return everybody.find((id) => allowsValue(field, id));
  if (field.kind === "targets") {
    const id = everybody.find((one) => allowsValue(field, one));
    return id && withTarget(field, (draft.values[field.name] ?? []) as string[], id);
  }
  if (!allowsValue(field, tile)) return undefined;
  return field.kind === "tiles" ? toggleTile(draft.values[field.name] as Tile[] | undefined, tile) : tile;
}

/** Opens the most common option that begins with such a field, and fills that in. */
function propose(controls: Controls, kind: Field["kind"], value: unknown, wanted = (_: Option) => true): boolean {
  const menu = controls.menu.value;
  const invites = (field: Field) =>
    kind === "path" || singleChoices(field).some((choice) => sameJson(choice.value, value));
  const fits = ({ refused, fields: [first] = [] }: Option) => !refused && first?.kind === kind && invites(first);
  const option = menu?.options.filter(wanted).find(fits);
  const field = option?.fields?.[0];
  if (menu && option && field) controls.open(new CommandDraft(menu.by, option).with(field, value));
  return !!option;
}

/** The one who is to act and the tapped combatant, if they are fighting on different sides. */
function opponents({ table, menu }: Controls, id = ""): [Token, Token] | undefined {
  const { tokens, phase } = table.view;
  const [actor, other] = [tokens[menu.value?.by ?? ""], tokens[id]];
  return phase === "fighting" && actor && other && actor.side !== other.side ? [actor, other] : undefined;
}

async function approach(controls: Controls, id: string | undefined): Promise<Tile[] | undefined> {
  const pair = opponents(controls, id);
  return pair && (await controls.routes.toward(...pair))?.path;
}

export async function tapCombatant(controls: Controls, id: string, careful: boolean): Promise<void> {
  controls.cancel();
  const pair = controls.picksSubjects.value ? undefined : opponents(controls, id);
  if (pair && (await engage(controls, id, pair, careful))) return;
  if (careful) controls.selected.value = id;
  else select(controls, id);
}

/** The GM's tap on the token that is selected already opens its menu. */
function select({ table, selected, subjects }: Controls, id: string | undefined): void {
  const token = id && document.querySelector(`.field .token[data-id="${CSS.escape(id)}"]`);
  if (token && table.isGm && selected.value === id) subjects.openOn(id, token);
  else selected.value = id ?? null;
}

/** Attacks an enemy, or proposes that, or else whatever must come first. Resolves to whether anything fits. */
async function engage(controls: Controls, id: string, pair: [Token, Token], careful: boolean): Promise<boolean> {
  if (!careful && (await controls.oneClickTurn.against(id))) return true;
  if (propose(controls, "target", id) || proposeRemedy(controls, pair)) return true;
  const path = !controls.table.view.no_map && (await approach(controls, id));
  return !!path && propose(controls, "path", path);
}

function proposeRemedy(controls: Controls, pair: [Token, Token]): boolean {
  const menu = controls.menu.value;
  const attack = menu && basicAttack(menu);
  const remedy = attack && attackObstacle(menu, attack, ...pair)?.remedy;
  if (remedy) controls.open(new CommandDraft(menu.by, remedy));
  return !!remedy;
}

async function proposeOnGround(controls: Controls, tile: Tile): Promise<boolean> {
  const route = await controls.routes.to(tile);
  return route ? propose(controls, "path", route.path) : propose(controls, "tile", tile);
}
