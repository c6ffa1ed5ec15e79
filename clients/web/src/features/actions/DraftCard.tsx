import { useState } from "preact/hooks";
import { cardOf, cardsBehind } from "../../model/cards";
import type { CommandDraft } from "../../model/commandDraft";
import { useTable } from "../../state/context";
import { RuleCardView } from "../../ui/RuleCardView";

/** `DraftCard` shows the card of what an open form uses. It is cut to a few lines, to leave the map its room. */
export function DraftCard({ draft }: { draft: CommandDraft }) {
  const { view } = useTable();
  const [whole, setWhole] = useState(false);
  const card = draft.isRuling ? undefined : cardOf(view, draft.by, { ...draft.option, step: draft.step });
  if (!card) return null;
  return (
    <div class={whole ? "draft-card" : "draft-card cut"}>
      {[card, ...(whole ? cardsBehind(view, card) : [])].map((one) => (
        <RuleCardView key={one.kind + one.name} card={one} />
      ))}
      <button type="button" aria-label="The whole card" aria-expanded={whole} onClick={() => setWhole(!whole)} />
    </div>
  );
}
