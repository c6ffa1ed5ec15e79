import { humanize } from "../../lib/text";
import { bearingName, bearingsOf, cardsBehind, cardsHeldBy, conditionCard, gearCard } from "../../model/cards";
import { RuleCardView } from "../../ui/RuleCardView";
import type { RuleCard, View } from "../../wire/types";

interface Props {
  view: View;
  id: string;
}

/** `ConditionCards` shows the card of each condition that a combatant is known to bear, with how long it lasts. */
export function ConditionCards({ view, id }: Props) {
  const borne = bearingsOf(view, id);
  if (borne.length === 0) return null;
  return (
    <section class="rule-cards" aria-label="Conditions">
      <h3>Conditions</h3>
      {borne.map((bearing) => {
        const card = conditionCard(view, bearing.condition);
        const remark = [bearing.lasts, bearing.secret && "other sides do not see it"].filter(Boolean).join(" · ");
        const heading = bearingName(view, bearing);
        return card && <CardAndThoseBehind key={card.name} view={view} card={card} heading={heading} remark={remark} />;
      })}
    </section>
  );
}

/** `AbilityCards` shows the cards of all that a combatant can cast or use. */
export function AbilityCards({ view, id }: Props) {
  const cards = cardsHeldBy(view, id);
  if (cards.length === 0) return null;
  return (
    <section class="rule-cards" aria-label="Spells and abilities">
      <h3>Spells and abilities</h3>
      {cards.map((card) => (
        <CardAndThoseBehind key={JSON.stringify(card.step)} view={view} card={card} />
      ))}
    </section>
  );
}

/** `GearCards` shows the cards of what a combatant carries, one for each kind of thing. */
export function GearCards({ view, id }: Props) {
  const gear = view.vitals[id]?.gear ?? [];
  return (
    <div class="rule-cards">
      {[...new Set(gear.map((item) => item.id))].map((what) => {
        const card = gearCard(view, what);
        const slots = gear.filter((item) => item.id === what).map(({ slot }) => humanize(slot).toLowerCase());
        return (
          card && <CardAndThoseBehind key={what} view={view} card={card} remark={[...new Set(slots)].join(", ")} />
        );
      })}
    </div>
  );
}

/** A card, with the conditions and abilities that it names folded beneath it. */
function CardAndThoseBehind({ view, ...shown }: { view: View; card: RuleCard; heading?: string; remark?: string }) {
  const behind = cardsBehind(view, shown.card);
  return (
    <div>
      <RuleCardView {...shown} />
      {behind.length > 0 && (
        <details>
          <summary>{behind.map(({ name }) => name).join(", ")}</summary>
          {behind.map((card) => (
            <RuleCardView key={card.kind + card.name} card={card} />
          ))}
        </details>
      )}
    </div>
  );
}
