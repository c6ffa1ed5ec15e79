import { useTable } from "../table/context";

/** Guests who say that a seat is theirs, for the GM to let in or not. */
export function Claims() {
  const table = useTable();
  const { claims, seats } = table.view;
  const answer = (claim: string, granted: boolean) =>
    table.act({ by: "gm", step: { do: "answer_claim", claim, granted } });
  if (claims.length === 0) return null;
  return (
    <ul class="rows claims" aria-label="Asking for a seat" aria-live="polite">
      {claims.map(({ id, seat, code }) => (
        <li key={id}>
          <span>
            <b>{seats.find((other) => other.id === seat)?.name}</b>
            <small>
              wants the seat back, code {code}
              {table.asides.present.value?.includes(seat) && ". Somebody is on it now"}
            </small>
          </span>
          <button type="button" onClick={() => answer(id, false)}>
            Refuse
          </button>
          <button type="button" class="primary" onClick={() => answer(id, true)}>
            Let in
          </button>
        </li>
      ))}
    </ul>
  );
}
