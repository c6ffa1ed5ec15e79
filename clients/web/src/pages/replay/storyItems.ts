/** What the replay's story lists. */

import { asItStands, type Exchange, exchangesOf, hasDetails, keyLine } from "../../model/exchanges";
import { headline } from "../../model/headlines";
import { exactText, hasSecretTotals } from "../../model/plainWords";
import { isUndone } from "../../model/undone";
import type { Line, Outline } from "../../wire/types";
import type { Row } from "./linePages";

export interface Item {
  key: string;
  /** Where picking it goes. */
  row: Row;
  /** What it reads. */
  line: Line;
  /** Whether it is one of the lines behind a headline. */
  detail?: true;
  /** Whether it is a headline whose lines follow it. */
  opened?: boolean;
}

const keyOf = ({ entry, line }: Row) => `${entry}.${line}`;

/** Each line by itself, in its exact words. */
export function lineByLine(rows: Row[]): Item[] {
  const secretTotals = hasSecretTotals(rows.map(({ content }) => content));
  return rows.map((row) => ({
    key: keyOf(row),
    row,
    line: { ...row.content, text: exactText(row.content, secretTotals) },
  }));
}

/** A headline for each exchange, which leads to its outcome. The one that holds the current line is open. */
export function byExchange(rows: Row[], current: Row | undefined, { combatants, rewinds }: Outline): Item[] {
  const names = new Map(combatants.map(({ id, name }) => [id, name]));
  const rowOf = new Map(rows.map((row) => [row.content, row]));

  function itemsOf(exchange: Exchange, depth: number): Item[] {
    const own = exchange.lines.flatMap((line) => rowOf.get(line) ?? []);
    const row = rowOf.get(keyLine(exchange));
    if (!row || !own[0]) return [];
    const opened = hasDetails(exchange) && own.some((one) => one === current);
    const standing = asItStands(exchange, (one) => isUndone(one, rewinds));
    const line = { ...exchange.head, depth, text: headline(standing, names) };
    const details = opened ? lineByLine(own) : [];
    return [
      { key: `from ${keyOf(own[0])}`, row, line, opened },
      ...details.map((item): Item => ({ ...item, line: { ...item.line, depth: depth + 1 }, detail: true })),
      ...exchange.reactions.flatMap((reaction) => itemsOf(reaction, depth + 1)),
    ];
  }
  return exchangesOf([...rowOf.keys()]).flatMap((exchange) => itemsOf(exchange, 0));
}
