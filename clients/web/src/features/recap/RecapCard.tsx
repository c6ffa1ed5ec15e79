import type { ComponentChildren } from "preact";
import { pictureAddress } from "../../map/pictures";
import { sideClass } from "../../model/combatants";
import { keyLine } from "../../model/exchanges";
import { gist } from "../../model/gists";
import { tagsAmong } from "../../model/lookalikes";
import { FEATS, leadCaption, tallyOf, verdictOf } from "../../model/recap";
import { Icon } from "../../ui/Icon";
import { TokenBadge } from "../../ui/TokenBadge";
import type { Highlight, Line, Recap } from "../../wire/types";
import { LeadChart } from "./LeadChart";

interface Props {
  recap: Recap;
  /** How many characters there is room for. */
  most?: number;
  /** What follows a moment, such as a button to share it. */
  beside?(line: Line): ComponentChildren;
  putAway?(): void;
}

/** `RecapCard` sums up a fight: who won, the turning point, and each character's best moment. */
export function RecapCard({ recap, most, beside, putAway }: Props) {
  const { participants, turning_point: turningPoint, winner } = recap;
  const names = new Map(participants.map(({ id, name }) => [id, name]));
  const tokens = Object.fromEntries(participants.map((one) => [one.id, one]));
  const tags = tagsAmong(Object.entries(tokens));
  const characters = participants.filter((one) => one.is_character);
  const shown = characters.slice(0, most);

  function told({ lines }: Highlight) {
    const exchange = lines[0] && { at: 0, head: lines[0], lines, reactions: [] };
    return (
      exchange && (
        <>
          <p class="deed">{gist(exchange, names)}</p>
          {beside?.(keyLine(exchange))}
        </>
      )
    );
  }

  return (
    <article class="recap" aria-label={`Recap of fight ${recap.fight}`} data-characters={shown.length}>
      <header class={`on-table ${winner ? sideClass({ tokens }, winner) : ""}`}>
        <Icon name={winner ? "trophy" : "flag"} />
        <h3>{verdictOf(recap)}</h3>
        <p>
          {tallyOf(recap).map((part) => (
            <span key={part}>{part} </span>
          ))}
        </p>
        {putAway && (
          <button type="button" class="quiet" aria-label="Put the recap away" onClick={putAway}>
            <Icon name="close" />
          </button>
        )}
      </header>
      {turningPoint && (
        <div class="turning-point">
          <h4>
            The turning point <small>Round {turningPoint.round}</small>
          </h4>
          {told(turningPoint)}
          <LeadChart lead={recap.lead} marked={recap.turned_at} label={leadCaption(recap)} />
        </div>
      )}
      <ul aria-label="Best moments">
        {shown.map(({ id, name, side, icon, picture, fate, best }) => (
          <li key={id} class={fate ? "out" : undefined}>
            <TokenBadge
              {...{ name, icon }}
              color={sideClass({ tokens }, side)}
              picture={picture ? pictureAddress(picture) : undefined}
              tag={tags.get(id)}
            />
            <h4>
              {name} {best?.feat && <small>{FEATS[best.feat]}</small>}
            </h4>
            {best ? told(best) : <p class="deed faint">{fate ? "Fell before a chance came." : "Kept out of it."}</p>}
          </li>
        ))}
        {shown.length < characters.length && <li class="more">and {characters.length - shown.length} more</li>}
      </ul>
    </article>
  );
}
