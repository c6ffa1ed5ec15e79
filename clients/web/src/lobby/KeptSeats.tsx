import { useEffect, useState } from "preact/hooks";
import { forgetSeat, type KeptSeat, keptSeats } from "../secrets";
import { Refused, readSeat } from "../wire/api";
import type { Held } from "../wire/types";

export type HeldSeat = KeptSeat & Held;

/** The seats that this browser still has, at one table or at all. One that the server refuses is forgotten. */
export async function heldSeats(at?: string): Promise<HeldSeat[]> {
  const asked = keptSeats()
    .filter(({ table }) => !at || table === at)
    .map(async (kept) => {
      try {
        return [{ ...kept, ...(await readSeat(kept.secret, kept.table)) }];
      } catch (error) {
        if (error instanceof Refused) forgetSeat(kept.table, kept.secret);
        return [];
      }
    });
  return (await Promise.all(asked)).flat();
}

/** A way back to each seat that this browser has. */
export function KeptSeats({ at, heading, guestsOnly }: { at?: string; heading: string; guestsOnly?: boolean }) {
  const [held, setHeld] = useState<HeldSeat[]>([]);
  useEffect(() => void heldSeats(at).then(setHeld), [at]);
  const shown = held.filter(({ seat }) => !guestsOnly || seat.role !== "gm");
  if (shown.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <div class="cards">
        {shown.map(({ table, secret, title, seat }) => (
          <a class="card button" key={secret} href={`/t/${table}#${secret}`}>
            <b>{title}</b>
            <small>{seat.role === "spectator" ? `Watch as ${seat.name}` : `Back to your seat: ${seat.name}`}</small>
          </a>
        ))}
      </div>
    </>
  );
}
