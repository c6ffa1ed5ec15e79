/** Decides what a player's tap on the map means while exploring, where a walk needs no second tap. */

import { CommandDraft } from "../../model/commandDraft";
import { allowsValue, hasField } from "../../model/options";
import type { Tile } from "../../model/tiles";
import { sameTile } from "../../model/tiles";
import type { Route } from "../../wire/types";
import type { Controls } from "./controls";

/** Whether a tap acts at once. The GM's never does, since the GM also clicks on the map to select. */
export function tapsAtOnce({ table, menu, draft }: Controls): boolean {
  return table.view.phase === "exploring" && !table.isGm && !!menu.value && !menu.value.prompt && !draft.value;
}

/** Walks to a tile, or up to the closed door on it. */
export async function walkTo(controls: Controls, tile: Tile): Promise<void> {
  const isDoor = controls.table.view.doors.some(({ at, span, closed }) => closed && !span && sameTile(at, tile));
  return isDoor ? goThrough(controls, tile) : walk(controls, await controls.routes.to(tile));
}

/** Opens the closed door that a tile names, or else walks up to it. */
export async function goThrough(controls: Controls, at: Tile): Promise<void> {
  const menu = controls.menu.value;
  const walker = controls.table.view.tokens[menu?.by ?? ""];
  if (!menu || !walker) return;
  const opening = menu.options.find(({ step }) => step.do === "open");
  const field = opening?.fields?.[0];
  if (opening?.refused && sameTile(opening.step.at as Tile, at)) controls.choose(menu.by, opening);
  else if (opening && !opening.refused && field && allowsValue(field, at))
    await controls.send(new CommandDraft(menu.by, opening).with(field, at));
  else await walk(controls, await controls.routes.within(1, walker, { ...walker, at, size: 1 }));
}

/** A route over ground that is known to do harm is shown first, and waits for a second tap. */
async function walk(controls: Controls, route: Route | undefined): Promise<void> {
  const menu = controls.menu.value;
  const option = menu?.options.find((one) => one.step.do === "move" && hasField(one, "path"));
  const field = option?.fields?.[0];
  if (!menu || !option || !field || !route) {
    controls.table.notice.value = option?.refused ?? "There is no way there in one move.";
    return;
  }
  const draft = new CommandDraft(menu.by, option).with(field, route.path);
  if (route.hazards?.length || route.provokes.length > 0) controls.open(draft);
  else await controls.send(draft);
}
