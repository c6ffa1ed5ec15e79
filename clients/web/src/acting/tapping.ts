/** What a tap on the map means. The first tap proposes, and a second on the same spot sends. */
import { doorUnder } from "../map/doors";
import { covers, sameTile, type Tile } from "../map/tiles";
import { isOut } from "../table/sides";
import type { Field, Option, Token } from "../wire/types";
import type { Controls } from "./controls";
import { Draft, listed, same, worksDoor } from "./draft";
import { obstacle, plainAttack } from "./plainTurn";

/** A `careful` tap proposes even on a foe's turn, where a plain one on an enemy acts at once. */
export async function tapTile(controls: Controls, tile: Tile, careful = false): Promise<void> {
  if (controls.pointing.value) return controls.point(tile);
  if (controls.busy.value) return;
  const draft = controls.draft.value;
  const blank = draft?.mapBlank;
  if (draft && blank) {
    const value = await valueFor(controls, draft, blank, tile);
    if (value !== undefined) {
      pick(controls, draft, blank, value);
      return;
    }
  }
  if (!givesWay(draft)) return;
  const { standing, everybody } = whoIsOn(controls, tile);
  if (standing) await tapCombatant(controls, standing, careful || !!draft);
  else if (controls.lookahead.walker) await controls.lookahead.to(tile);
  else if (!(await proposeOnGround(controls, tile))) controls.selected.value = everybody[0] ?? null;
}

/** A tap on a door stands for the tile that names it, where that door can be worked. Says whether it was taken. */
export function tapDoor(controls: Controls, point: [number, number]): boolean {
  const at = doorUnder(controls.table.view, point)?.at;
  if (!at || controls.pointing.value || controls.busy.value) return false;
  const draft = controls.draft.value;
  const blank = draft?.mapBlank;
  if (draft && blank?.kind === "tile" && worksDoor(draft.option) && allows(blank, at)) {
    pick(controls, draft, blank, at);
    return true;
  }
  const aiming = blank && blank.kind !== "path" && !worksDoor(draft.option);
  return !aiming && givesWay(draft) && propose(controls, "tile", at, worksDoor);
}

function pick(controls: Controls, draft: Draft, blank: Field, value: unknown): void {
  if (same(value, draft.values[blank.name]) && !draft.isRuling) controls.send(draft);
  else controls.fill(blank, value);
}

/** A stray tap may replace a draft that one tap would bring back, but no other. */
function givesWay(draft: Draft | null): boolean {
  return !draft || (!draft.isRuling && draft.mapBlank === draft.blanks[0]);
}

export function toggled(tiles: Tile[] = [], tile: Tile): Tile[] {
  const others = tiles.filter((other) => !sameTile(other, tile));
  return others.length < tiles.length ? others : [...tiles, tile];
}

/** One at most stands on a tile, and comes first. Any number may lie there. */
export function whoIsOn({ table }: Controls, tile: Tile): { standing?: string; everybody: string[] } {
  const here = Object.entries(table.view.tokens).filter(([, token]) => covers(token, tile));
  const standing = here.find(([, token]) => !isOut(token))?.[0];
  return { standing, everybody: [standing ?? [], here.map(([id]) => id)].flat() };
}

export function allows({ choices = [] }: Field, value: unknown): boolean {
  return choices.length === 0 || choices.some((choice) => same(choice.value, value));
}

async function valueFor(controls: Controls, draft: Draft, blank: Field, tile: Tile) {
  const { standing, everybody } = whoIsOn(controls, tile);
  if (blank.kind === "path" && standing && controls.picksSubjects.value) return undefined;
  if (blank.kind === "path") return (await approach(controls, standing)) ?? (await controls.routes.to(tile))?.path;
  if (blank.kind === "target") return everybody.find((id) => allows(blank, id));
  if (!allows(blank, tile)) return undefined;
  return blank.kind === "tiles" ? toggled(draft.values[blank.name] as Tile[] | undefined, tile) : tile;
}

/** Opens the most common option that begins with such a blank, and fills that in. */
function propose(controls: Controls, kind: Field["kind"], value: unknown, wanted = (_: Option) => true): boolean {
  const menu = controls.menu.value;
  const invites = (field: Field) => kind === "path" || listed(field).some((choice) => same(choice.value, value));
  const fits = ({ refused, fields: [first] = [] }: Option) => !refused && first?.kind === kind && invites(first);
  const option = menu?.options.filter(wanted).find(fits);
  const blank = option?.fields?.[0];
  if (menu && option && blank) controls.open(new Draft(menu.by, option).with(blank, value));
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

async function tapCombatant(controls: Controls, id: string, careful: boolean): Promise<void> {
  controls.cancel();
  const pair = controls.picksSubjects.value ? undefined : opponents(controls, id);
  if (!(pair && (await engage(controls, id, pair, careful)))) controls.selected.value = id;
}

/** Attacks an enemy, or proposes that, or else whatever must come first. Resolves to whether anything fits. */
async function engage(controls: Controls, id: string, pair: [Token, Token], careful: boolean): Promise<boolean> {
  if (!careful && (await controls.plainTurn.against(id))) return true;
  if (propose(controls, "target", id) || proposeRemedy(controls, pair)) return true;
  const path = await approach(controls, id);
  return !!path && propose(controls, "path", path);
}

function proposeRemedy(controls: Controls, pair: [Token, Token]): boolean {
  const menu = controls.menu.value;
  const attack = menu && plainAttack(menu);
  const remedy = attack && obstacle(menu, attack, ...pair)?.remedy;
  if (remedy) controls.open(new Draft(menu.by, remedy));
  return !!remedy;
}

async function proposeOnGround(controls: Controls, tile: Tile): Promise<boolean> {
  const route = await controls.routes.to(tile);
  return route ? propose(controls, "path", route.path) : propose(controls, "tile", tile);
}
