import { useState } from "preact/hooks";
import { AbilityCards, ConditionCards, GearCards } from "../../features/cards/CombatantCards";
import { bearingsOf } from "../../model/cards";
import { Gauges } from "../../ui/Gauges";
import { Modal } from "../../ui/Modal";
import type { View } from "../../wire/types";

/** `PickedCards` is a button that shows the picked combatant's gauges and cards, as they were at this moment. */
export function PickedCards({ view, id }: { view: View; id: string }) {
  const [open, setOpen] = useState(false);
  const [token, vitals] = [view.tokens[id], view.vitals[id]];
  if (!token || (!vitals && bearingsOf(view, id).length === 0)) return null;
  return (
    <div class="picked-cards">
      <button type="button" onClick={() => setOpen(true)}>
        {token.name}’s cards
      </button>
      {open && (
        <Modal title={token.name} close={() => setOpen(false)}>
          {vitals && <Gauges gauges={vitals.gauges} figure={view.figure} />}
          <ConditionCards view={view} id={id} />
          <AbilityCards view={view} id={id} />
          {!!vitals?.gear.length && <h3>Gear</h3>}
          <GearCards view={view} id={id} />
        </Modal>
      )}
    </div>
  );
}
