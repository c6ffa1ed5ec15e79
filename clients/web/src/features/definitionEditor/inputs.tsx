/** The editor's controls for one plain value. */

import { useState } from "preact/hooks";
import type { Terms } from "../../model/definitions";
import { amountOf, termsOf } from "../../model/definitions";
import type { Blank } from "../../wire/types";
import { WordMenu } from "./menus";

export interface ValueProps<Value = unknown> {
  blank: Blank;
  value: Value;
  set(value: unknown): void;
}

const widthFor = (text: unknown) => ({ "--letters": Math.min(String(text ?? "").length, 24) });

/** An emptied box holds "", which the server refuses in words, where a default would come back under the cursor. */
export function PlainInput({ blank, value, set }: ValueProps) {
  const { kind, label, least, most } = blank;
  const common = { "aria-label": label, value: String(value ?? "") };
  const type = ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) =>
    set(kind === "number" && text !== "" ? Number(text) : text);
  if (kind === "notes") return <textarea {...common} rows={2} maxLength={most ?? undefined} onInput={type} />;
  const limits =
    kind === "number"
      ? ({ type: "number", min: least ?? undefined, max: most ?? undefined } as const)
      : ({ type: "text", maxLength: most ?? undefined } as const);
  return <input {...common} {...limits} style={widthFor(value)} onInput={type} />;
}

export function TileInput({ blank, value, set }: ValueProps) {
  const tile = value as unknown[];
  return ["column", "row"].map((axis, index) => (
    <span class="phrase" key={axis}>
      {axis}
      <PlainInput
        blank={{ ...blank, kind: "number", label: `${blank.label}: ${axis}`, least: 0 }}
        value={tile[index]}
        set={(along) => set(tile.with(index, along))}
      />
    </span>
  ));
}

/** `AmountInput` is a box for a number or dice, and a menu for each score that is added to it or taken off. */
export function AmountInput({ blank, value, set }: ValueProps) {
  const [typed, setTyped] = useState<Terms | null>(null);
  // What was typed stays as it is, until something else gives another value.
  const terms = typed && amountOf(typed) === value ? typed : termsOf(value);
  const { dice, names } = terms;
  const scores = { label: `Add a score to: ${blank.label}`, kind: "word", menu: blank.menu } as const;

  function change(changed: Partial<Terms>) {
    set(amountOf({ ...terms, ...changed }));
    setTyped({ ...terms, ...changed });
  }

  return (
    <span class="phrase">
      <span class="amount">
        <input
          type="text"
          aria-label={blank.label}
          autocomplete="off"
          autocapitalize="none"
          style={widthFor(dice)}
          value={dice}
          onInput={(event) => change({ dice: event.currentTarget.value })}
        />
        <WordMenu adds face="▾" blank={scores} set={(name) => change({ names: [...names, `+${name}`] })} />
      </span>
      {names.map((term, index) => {
        const [minus, name] = [term.startsWith("-"), term.slice(1)];
        const put = (...others: string[]) => change({ names: names.toSpliced(index, 1, ...others) });
        const sign = {
          label: minus ? "Add it instead" : "Take it off instead",
          choose: () => put((minus ? "+" : "-") + name),
        };
        return (
          <span class="phrase" key={index}>
            {minus ? "−" : (index > 0 || dice) && "+"}
            <WordMenu
              blank={{ ...scores, label: `A score in: ${blank.label}` }}
              value={name}
              set={(other) => put(`${term[0]}${other}`)}
              more={[sign, { label: "Remove it", choose: () => put() }].map((item) => ({ ...item, group: "Or" }))}
            />
          </span>
        );
      })}
    </span>
  );
}
