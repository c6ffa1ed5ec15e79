import { signed } from "../../widgets/words";
import type * as wire from "../../wire/types";
import { Glyph } from "../Glyph";
import { face, opens } from "../proof/dice";
import { Citation } from "./Citation";

export function Reckoning({ reckoning }: { reckoning: wire.Reckoning }) {
  const { text, rule, against, addends = [], dice = [], proof } = reckoning;
  return (
    <article class="reckoning">
      <p>{text}</p>
      {dice.length > 0 && (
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
      )}
      {addends.length > 0 && <Sum addends={addends} against={against} />}
      {rule?.id !== addends.at(-1)?.rule?.id && <Citation rule={rule} />}
      {proof && <Provenance proof={proof} dice={dice} />}
      {!proof && dice.some(({ source }) => source === "rolled") && (
        <small>Rolled with the secret key, which only the log reveals.</small>
      )}
    </article>
  );
}

function Sum({ addends, against }: { addends: wire.Addend[]; against?: boolean }) {
  return (
    <table class="sum">
      {against && <caption>The roll was against</caption>}
      <tbody>
        {addends.map(({ label, value, rule }, index) => (
          <tr key={`${index} ${label}`}>
            <th scope="row">
              {label}
              {rule?.id !== addends[index + 1]?.rule?.id && <Citation rule={rule} />}
            </th>
            <td>{index ? signed(value) : value}</td>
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
function Provenance({ proof, dice }: { proof: wire.Proof; dice: wire.Die[] }) {
  const drawn = dice.flatMap(({ number, ...die }) => (number === null ? [] : [{ number, ...die }]));
  const holds =
    opens(proof.key, proof.commitment) && drawn.every((die) => face(proof, die.number, die.sides) === die.face);
  const facts = {
    Commitment: proof.commitment,
    Key: proof.key,
    Nonce: proof.nonce,
    "Die numbers": drawn.map(({ number }) => number).join(", "),
  };
  return (
    <details class={holds ? "provenance" : "provenance failed"}>
      <summary>
        <Glyph name={holds ? "sound" : "broken"} />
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
