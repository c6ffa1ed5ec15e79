/** Questions about a menu's options and their fields. */
import { sameJson } from "../lib/json";
import type { Choice, Field, Menu, Option } from "../wire/types";

/** `groupOptions` sorts options under their groups' headings, in the order of the offer. */
export function groupOptions(options: Option[]): [string, Option[]][] {
  const headings = new Set(options.map(({ group }) => group));
  return [...headings].map((heading) => [heading, options.filter(({ group }) => group === heading)]);
}

/** `optionKey` gives a text that is the same for the same option in any offer. */
export const optionKey = ({ label, step }: Option) => label + JSON.stringify(step);

/** Whether a menu has to be fetched before any of it can be shown, as most of the GM's have. */
export const isAllToFetch = ({ options, more }: Menu) => !!more && options.length === 0;

export const hasField = (option: Option, kind: Field["kind"]) => !!option.fields?.some((field) => field.kind === kind);

export const isDoorOption = ({ step }: Option) => step.do === "open" || step.do === "close" || step.do === "door";

export function isPickedOnMap({ kind }: Field): boolean {
  return kind === "target" || kind === "targets" || kind === "tile" || kind === "tiles" || kind === "path";
}

/**
 * The targets after a tap on one. A tap takes out one that is picked, unless it may repeat and there is room. With no
 * room for a new one, that takes the place of the last.
 */
export function withTarget({ most, repeats }: Field, picked: string[], id: string): string[] {
  const room = picked.length < (most ?? 1);
  if (picked.includes(id) && !(repeats && room)) return picked.filter((other) => other !== id);
  return [...(room ? picked : picked.slice(0, -1)), id];
}

/** The answers to a field that takes one from a list. */
export function singleChoices({ kind, choices = [] }: Field): Choice[] {
  return kind === "choice" || kind === "target" || kind === "tile" ? choices : [];
}

/** Whether every answer to its first field is probably a mistake, as for an attack with only friends in reach. */
export function hasNoGoodChoice({ fields: [first] = [] }: Option): boolean {
  return !!first?.deliberate && singleChoices(first).length > 0 && singleChoices(first).every(({ warning }) => warning);
}

export function allowsValue({ choices = [] }: Field, value: unknown): boolean {
  return choices.length === 0 || choices.some((choice) => sameJson(choice.value, value));
}
