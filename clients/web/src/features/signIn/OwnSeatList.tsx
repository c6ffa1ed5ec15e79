import { useEffect, useState } from "preact/hooks";
import { serverPath } from "../../lib/serverPath";
import type { ConfirmedSeat } from "../../state/ownSeats";
import { fetchOwnSeats } from "../../state/ownSeats";

/** `OwnSeatList` links to each seat that this browser has. */
export function OwnSeatList({ at, heading, guestsOnly }: { at?: string; heading: string; guestsOnly?: boolean }) {
  const [held, setHeld] = useState<ConfirmedSeat[]>([]);
  useEffect(() => void fetchOwnSeats(at).then(setHeld), [at]);
  const shown = held.filter(({ seat }) => !guestsOnly || seat.role !== "gm");
  if (shown.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <div class="cards">
        {shown.map(({ table, secret, title, seat }) => (
          <a class="card button" key={secret} href={serverPath(`t/${table}#${secret}`)}>
            <b>{title}</b>
            <small>{seat.role === "spectator" ? `Watch as ${seat.name}` : `Back to your seat: ${seat.name}`}</small>
          </a>
        ))}
      </div>
    </>
  );
}
