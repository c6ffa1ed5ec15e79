/** Questions about chests, bodies and what a sheet holds of coins and loot. */
import type { ChestView, Menu, Option, View } from "../wire/types";
import type { Tile } from "./tiles";
import { sameTile } from "./tiles";

/** A chest, a pile or a body that is within reach, with the options that take from it. */
export interface LootSource {
  key: string;
  name: string;
  options: Option[];
}

/** `splitOffLoot` takes out of a menu what there is to take, by where it lies. */
export function splitOffLoot(view: View, menu: Menu): [LootSource[], Menu] {
  const sources = new Map<string, LootSource>();
  const takes = menu.options.filter(({ step }) => step.do === "loot");
  for (const option of takes) {
    const { at, target } = option.step as { at?: Tile; target?: string };
    const chest = view.chests?.find((chest) => (at && chest.at ? sameTile(chest.at, at) : !chest.at));
    const name = (target ? view.tokens[target] : chest)?.name;
    const key = JSON.stringify([at, target]);
    const source = sources.get(key) ?? { key, name: name ?? "", options: [] };
    source.options.push(option);
    sources.set(key, source);
  }
  const rest = takes.length ? { ...menu, options: menu.options.filter((option) => !takes.includes(option)) } : menu;
  return [[...sources.values()], rest];
}

export function describeChest({ name, open, locked, pile, holds = [], terms }: ChestView): string {
  const lid = pile ? "" : locked ? ", locked" : open ? ", open" : ", shut";
  return name + lid + (open || terms ? `: ${holds.join(", ") || "empty"}` : "");
}

/** The coins and the loot on a sheet, as rows of its gear. */
export function purseOf(sheet: Record<string, unknown> = {}): [string, string][] {
  const { coins, loot = [] } = sheet as { coins?: number; loot?: string[] };
  return [["coins", coins ? coins.toLocaleString("en") : ""], ...loot.map((text): [string, string] => ["loot", text])];
}
