/** Tells apart the tokens that look the same, by a number or a letter or two. Only those in view count. */
import type { Token, View } from "../wire/types";

type Look = Pick<Token, "name" | "side" | "icon" | "picture">;

const NUMBERED = /^(.*?)[\s_#-]*(\d{1,3})$/;
const LONGEST_LABEL = 9;

/** By encounter, those of each name in the order in which this page first saw them. So a number stays, and counts nobody unseen. */
const metAt = new Map<string, Map<string, string[]>>();
const worked = new WeakMap<View["tokens"], Map<string, string>>();

/** The tag of each token that needs one, by id. No two that look the same have the same. */
export function tagsOf({ tokens, title }: View): Map<string, string> {
  if (!metAt.has(title)) metAt.set(title, new Map());
  const tags = worked.get(tokens) ?? tagsAmong(Object.entries(tokens), metAt.get(title));
  worked.set(tokens, tags);
  return tags;
}

/** The same for any tokens. `met` lists the ids that have had each name, and is added to. */
export function tagsAmong(tokens: [string, Look][], met = new Map<string, string[]>()): Map<string, string> {
  const alike = new Map<string, [string, Look][]>();
  for (const [id, token] of tokens) {
    const look = `${token.side} ${token.picture ?? token.icon}`;
    alike.set(look, [...(alike.get(look) ?? []), [id, token]]);
    if (!met.get(token.name)?.includes(id)) met.set(token.name, [...(met.get(token.name) ?? []), id]);
  }
  const tags = new Map<string, string>();
  for (const group of alike.values()) {
    const names = group.map(([, { name }]) => name);
    const taken = new Set<string>();
    for (const [id, { name }] of group) {
      const namesakes = met.get(name) ?? [];
      if (group.length === 1 && namesakes.length === 1 && !NUMBERED.test(name)) continue;
      for (const tag of candidates(name, names, namesakes.length > 1 ? namesakes.indexOf(id) + 1 : 0)) {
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
function* candidates(name: string, names: string[], amongNamesakes: number): Generator<string> {
  const [, stem = name, own] = name.match(NUMBERED) ?? [];
  const others = names.filter((other) => other !== name);
  const isFirstCopy = amongNamesakes > 0 || others.some((other) => other.match(NUMBERED)?.[1] === name);
  const number = own ?? (isFirstCopy ? String(amongNamesakes || 1) : "");
  const [initial = "", ...rest] = labelOf(stem);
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
  const stem = name.match(NUMBERED)?.[1] || name;
  const [first = "", ...rest] = [...stem].length > LONGEST_LABEL ? (stem.trim().split(/\s+/).at(-1) ?? "") : stem;
  const kept = rest.length < LONGEST_LABEL ? rest : [...rest.slice(0, LONGEST_LABEL - 2), "…"];
  return first.toUpperCase() + kept.join("");
}
