import { signed } from "../../lib/text";
import { deriveFace, matchesCommitment } from "../../model/diceProof";
import { Icon } from "../../ui/Icon";
import type * as wire from "../../wire/types";
import { Citation } from "./Citation";

/**
 * `RollBreakdown` shows the dice, terms and rules behind one roll, outcome or wound. It is `current` if it is the line
 * that was asked about.
 */
export function RollBreakdown({ breakdown, current }: { breakdown: wire.Breakdown; current: boolean }) {
  const { text, rule, against, addends = [], dice = [], proof, withheld } = breakdown;
  return (
    <article class="reckoning" aria-current={current}>
      <p>{text}</p>
      {addends.length > 0 ? <Sum addends={addends} dice={dice} against={against} /> : <DiceFaces dice={dice} />}
      {withheld && <small class="withheld">{withheld}</small>}
      {rule?.id !== addends.at(-1)?.rule?.id && <Citation rule={rule} />}
      {proof && <DiceProof proof={proof} dice={dice} />}
      {!proof && dice.some(({ source }) => source === "rolled") && (
        <small>Rolled with the secret key, which only the log reveals.</small>
      )}
    </article>
  );
}

function DiceFaces({ dice }: { dice: wire.Die[] }) {
  if (dice.length === 0) return null;
  return (
    <ul class="thrown" aria-label="Dice">
      {dice.map(({ face, sides, source }, place) => (
        <li key={`${place} ${face}`}>
          <b>{face}</b>
          <small>
            d{sides}, {source}
          </small>
        </li>
      ))}
    </ul>
  );
}

/** A roll's first addend is its dice. Their notation and sum are given only where they say more than the faces do. */
function Sum({ addends, dice, against }: { addends: wire.Addend[]; dice: wire.Die[]; against?: boolean }) {
  const faceSaysAll = dice.length === 1 && dice[0]?.face === addends[0]?.value;
  return (
    <table class="sum">
      {against && <caption>The roll was against</caption>}
      <tbody>
        {addends.map(({ label, value, rule }, index) => (
          <tr key={`${index} ${label}`}>
            <th scope="row">
              {index === 0 && <DiceFaces dice={dice} />}
              {(index > 0 || !faceSaysAll) && label}
              {rule?.id !== addends[index + 1]?.rule?.id && <Citation rule={rule} />}
            </th>
            <td>{index ? signed(value) : !faceSaysAll && value}</td>
          </tr>
        ))}
      </tbody>
      {addends.length > 1 && (
        <tfoot>
          <tr>
            <th scope="row">In all</th>
            <td>{addends.reduce((sum, { value }) => sum + value, 0)}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}

/** Works the dice out again, here, and shows from what. */
function DiceProof({ proof, dice }: { proof: wire.Proof; dice: wire.Die[] }) {
  const drawn = dice.flatMap(({ number, ...die }) => (number === null ? [] : [{ number, ...die }]));
  const holds =
    matchesCommitment(proof.key, proof.commitment) &&
    drawn.every((die) => deriveFace(proof, die.number, die.sides) === die.face);
  const facts = {
    Commitment: proof.commitment,
    Key: proof.key,
    Nonce: proof.nonce,
    "Die numbers": drawn.map(({ number }) => number).join(", "),
  };
  return (
    <details class={holds ? "provenance" : "provenance failed"}>
      <summary>
        <Icon name={holds ? "verified" : "failed"} />
        {holds ? "Follows from the committed key" : "Does not follow from the committed key"}
      </summary>
      <dl>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <code>{value}</code>
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
