/** Begins a draft at a new table, or as the next encounter of one that has a party. */

import { fetchHandover, openDraft } from "../../api/preparing";
import { PARTY } from "../../model/combatants";
import type { EncounterDraft } from "../../model/encounterDraft";
import { asNewCombatant } from "../../model/encounterDraft";
import { fetchOwnSeats } from "../../state/ownSeats";
import { askInDialog } from "../../ui/askInDialog";
import type { Hosted } from "../../wire/types";

/** Gives the table with a secret of its GM's, or null if the GM thinks better of it. `start` starts the fight too. */
export async function openTable(
  key: string,
  draft: EncounterDraft,
  table?: string,
  start?: true,
): Promise<Hosted | null> {
  if (!table) return openDraft(key, draft, { start });
  const agreed = await withHeroesSettled(key, draft, table);
  if (!agreed) return null;
  const held = (await fetchOwnSeats(table)).find(({ seat }) => seat.role === "gm");
  const hosted = await openDraft(key, agreed, { table, seated: !!held, start });
  return { ...hosted, secret: held?.secret ?? hosted.secret };
}

/** Asks about the draft's sheets that would go unused, since the table has heroes with their ids. */
async function withHeroesSettled(key: string, draft: EncounterDraft, table: string): Promise<EncounterDraft | null> {
  const { overruled } = await fetchHandover(key, draft, table);
  const sentences = Object.values(overruled);
  if (sentences.length === 0) return draft;
  const answer = await askInDialog([...sentences, "To change a hero who is at the table, use their sheet there."], {
    join: sentences.length === 1 ? "It is somebody new, who joins" : "They are others, who join",
    begin: "Begin with the table’s",
  });
  if (answer !== "join") return answer && draft;
  const isNew = (id: string) => Object.hasOwn(overruled, id);
  const combatants = draft.combatants.map((one) =>
    isNew(one.id) ? { ...asNewCombatant({ ...one, side: PARTY }), at: one.at } : one,
  );
  return { ...draft, combatants };
}
