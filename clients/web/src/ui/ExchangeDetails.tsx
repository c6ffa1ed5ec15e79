import type { ComponentChildren } from "preact";
import { signed } from "../lib/text";
import type { Exchange } from "../model/exchanges";
import { exactText, hasSecretTotals } from "../model/plainWords";
import type { Line, Roll } from "../wire/types";

interface Props {
  exchange: Exchange;
  isUndone?(line: Line): boolean;
  /** What follows a line's words, such as its check mark and its "why". */
  beside?(line: Line): ComponentChildren;
}

/** `ExchangeDetails` lists all that lies behind a headline: each line with its rule, and each roll with its terms. */
export function ExchangeDetails({ exchange: { lines }, isUndone, beside }: Props) {
  const secretTotals = hasSecretTotals(lines);
  return (
    <ol class="exchange-details">
      {lines.map((line) => {
        const { kind, rule, roll } = line;
        const text = exactText(line, secretTotals);
        return (
          <li key={line.event} class={kind}>
            <p>
              {isUndone?.(line) ? <del>{text}</del> : text}{" "}
              {rule && !text.includes(rule) && <small class="rule">{rule}</small>}
            </p>
            {beside?.(line)}
            {roll && <RollTerms roll={roll} />}
          </li>
        );
      })}
    </ol>
  );
}

/** Lists a roll's terms. The first row is the dice, with their sum where the faces do not say it. */
function RollTerms({ roll: { sides, faces, source, terms, total } }: { roll: Roll }) {
  const [thrown, ...bonuses] = terms ?? [];
  const dice = thrown?.label ?? sides.map((die) => `d${die}`).join(", ");
  return (
    <table class="terms">
      <tbody>
        {dice && (
          <tr>
            <th>
              {dice}
              {faces.length > 0 && `, ${source}`}
            </th>
            <td>
              {faces.map((face, place) => (
                <span key={`${place} ${face}`}>
                  {" "}
                  <b class="die-face">{face}</b>
                </span>
              ))}
              {thrown && String(faces) !== String(thrown.value) && ` ${faces.length > 0 ? "= " : ""}${thrown.value}`}
            </td>
          </tr>
        )}
        {bonuses.map(({ label, value, rule }) => (
          <tr key={label}>
            <th>
              {label} <small class="rule">{rule}</small>
            </th>
            <td>{signed(value)}</td>
          </tr>
        ))}
        <tr class={total === null ? "faint" : "total"}>
          <th>{total === null ? "Bonuses and total" : "Total"}</th>
          <td>{total ?? "known to its side"}</td>
        </tr>
      </tbody>
    </table>
  );
}
