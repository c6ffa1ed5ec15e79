/** Checks the seats that this browser has stored against the server, and goes to one. */
import { RequestRefused } from "../api/http";
import { readSeat } from "../api/tables";
import { serverPath } from "../lib/serverPath";
import type { Hosted, OwnSeat } from "../wire/types";
import type { StoredSeat } from "./credentials";
import { forgetSeat, storedSeats } from "./credentials";

export type ConfirmedSeat = StoredSeat & OwnSeat;

/** The seats that this browser still has, at one table or at all. One that the server refuses is forgotten. */
export async function fetchOwnSeats(at?: string): Promise<ConfirmedSeat[]> {
  const asked = storedSeats()
    .filter(({ table }) => !at || table === at)
    .map(async (kept) => {
      try {
        return [{ ...kept, ...(await readSeat(kept.secret, kept.table)) }];
      } catch (error) {
        if (error instanceof RequestRefused) forgetSeat(kept.table, kept.secret);
        return [];
      }
    });
  return (await Promise.all(asked)).flat();
}

/** Goes to a table. It never settles, so that the button that led there stays busy until the page has gone. */
export function goToTable({ id, secret }: Pick<Hosted, "id" | "secret">): Promise<never> {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  location.assign(serverPath(`t/${id}#${secret}`));
  return new Promise(() => {});
}
