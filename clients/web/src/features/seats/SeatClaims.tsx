import { useTable } from "../../state/context";
import { SendButton } from "../../ui/SendButton";
import type { Claim } from "../../wire/types";

/** `SeatClaims` lists the guests who ask for a seat, for the GM to let in or refuse. */
export function SeatClaims() {
  const { claims } = useTable().view;
  if (claims.length === 0) return null;
  return (
    <ul class="rows claims" aria-label="Asking for a seat" aria-live="polite">
      {claims.map((claim) => (
        <Row key={claim.id} claim={claim} />
      ))}
    </ul>
  );
}

function Row({ claim: { id, seat, code, wants, by } }: { claim: Claim }) {
  const table = useTable();
  const held = table.view.seats.find((other) => other.id === seat);
  const answer = (granted: boolean, add = false) =>
    table.act({ by: "gm", step: { do: "answer_claim", claim: id, granted, add } }, granted ? "let in" : "refuse");
  const inUse = !!held?.devices?.length;
  return (
    <li>
      <span>
        <b>
          {wants || "To watch"}, code {code}
        </b>
        <small>
          {by || "A guest"} {held ? "wants the seat back." : "wants a new seat."}
          {inUse && " Letting them in signs its other devices out."}
          {table.unlogged.onlineSeats.value?.includes(seat) && " Somebody is on it now."}
        </small>
      </span>
      <SendButton send={() => answer(false)}>Refuse</SendButton>
      {inUse && <SendButton send={() => answer(true, true)}>Add as well</SendButton>}
      <SendButton class="primary" send={() => answer(true)}>
        Let in
      </SendButton>
    </li>
  );
}
