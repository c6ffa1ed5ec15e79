import type { RuleCard } from "../wire/types";
import { GameIcon } from "./GameIcon";

interface Props {
  card: RuleCard;
  /** In place of its name. */
  heading?: string;
  /** Stands beside the heading, in place of its kind. */
  remark?: string;
}

/** `RuleCardView` shows a card: its name, the summary that is made from its data, and the writer's own text. */
export function RuleCardView({ card, heading = card.name, remark = card.kind }: Props) {
  return (
    <article class="rule-card" aria-label={card.name}>
      <header>
        <b>
          <GameIcon name={card.icon} />
          {heading}
        </b>{" "}
        <small>{remark}</small>
      </header>
      {card.summary && <p>{card.summary}</p>}
      {card.text && <p class="own-text">{card.text}</p>}
    </article>
  );
}
