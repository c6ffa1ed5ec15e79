/** Tells apart the tokens that look the same, by a number or a letter or two. Only those in view count. */
import type { Token, View } from "../wire/types";

type Look = Pick<Token, "name" | "side" | "icon" | "picture">;

const NUMBERED = /^(.*?)[\s_#-]*(\d{1,3})$/;
/** The end of a name such as "Fighter L5", whose number is not that of a copy. */
const LEVEL = /\sL\d{1,2}$/i;
const LONGEST_LABEL = 9;

const worked = new WeakMap<View["tokens"], Map<string, string>>();

/** The tag of each token that needs one, by id. No two that look the same have the same. */
export function tagsOf({ tokens }: View): Map<string, string> {
  const tags = worked.get(tokens) ?? tagsAmong(Object.entries(tokens));
  worked.set(tokens, tags);
  return tags;
}

/** The same for any tokens. Those who share a name are told apart by their ids, so every device gives the same tags. */
export function tagsAmong(tokens: [string, Look][]): Map<string, string> {
  const alike = new Map<string, [string, string][]>();
  const bearers = new Map<string, number>();
  for (const [, { name }] of tokens) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  for (const [id, { name, side, picture, icon }] of tokens.toSorted(([one], [other]) => (one < other ? -1 : 1))) {
    const look = `${side} ${picture ?? icon}`;
    alike.set(look, [...(alike.get(look) ?? []), [id, bearers.get(name) === 1 ? name : id]]);
  }
  const tags = new Map<string, string>();
  for (const group of alike.values()) {
    const names = group.map(([, name]) => name);
    const taken = new Set<string>();
    for (const [id, name] of group) {
      if (group.length === 1 && (!NUMBERED.test(name) || LEVEL.test(name))) continue;
      for (const tag of candidates(name, names)) {
        if (taken.has(tag)) continue;
        taken.add(tag);
        tags.set(id, tag);
        break;
      }
    }
  }
  return tags;
}

/** The tags that would suit a name among others, the best first. There is no end to them. */
function* candidates(name: string, names: string[]): Generator<string> {
  const own = name.match(NUMBERED)?.[2];
  const others = names.filter((other) => other !== name);
  const isFirstCopy = others.some((other) => other.match(NUMBERED)?.[1] === name);
  const number = own ?? (isFirstCopy ? "1" : "");
  const [initial = "", ...rest] = labelOf(name);
  if (number) {
    yield number;
    yield initial + number;
  } else {
    const rivals = others.map((other) => [...labelOf(other)]).filter(([first]) => first === initial);
    if (rivals.length === 0) yield initial;
    for (const [place, letter] of rest.entries()) {
      if (rivals.every((rival) => rival[place + 1] !== letter)) yield initial + letter;
    }
    yield initial + (rest[0] ?? "");
  }
  for (let next = 1; ; next++) yield (number ? "" : initial) + next;
}

/** As much of a name as fits under a token. "Captain Kestrel" is Kestrel, and "Goblin 2" is Goblin. */
export function labelOf(name: string): string {
  const unnumbered = (!LEVEL.test(name) && name.match(NUMBERED)?.[1]) || name;
  const stem = unnumbered.replace(LEVEL, "") || name;
  const [first = "", ...rest] = [...stem].length > LONGEST_LABEL ? (stem.trim().split(/\s+/).at(-1) ?? "") : stem;
  const kept = rest.length < LONGEST_LABEL ? rest : [...rest.slice(0, LONGEST_LABEL - 2), "…"];
  return first.toUpperCase() + kept.join("");
}
