import { humanize } from "../../lib/text";
import { optionKey } from "../../model/options";
import { useControls } from "../../state/context";
import { answersWithoutFields } from "../../state/controls/reactionCardAnswers";
import type { Menu } from "../../wire/types";

/**
 * `ReactionCard` lets the GM answer ahead for the other foes who are offered the open reaction. One without an answer
 * is asked in its turn.
 */
export function ReactionCard({ menu, later }: { menu: Menu; later: Menu[] }) {
  const { table, cardAnswers } = useControls();
  const everybody = [menu, ...later];
  const answerOf = (one: Menu, kind: unknown) => answersWithoutFields(one).find(({ step }) => step.do === kind);
  const kinds = new Set(answersWithoutFields(menu).map(({ step }) => String(step.do)));
  const shared = [...kinds].filter((kind) => later.every((one) => answerOf(one, kind)));

  function answerAll(kind: string) {
    for (const one of everybody) cardAnswers.pick(one.by, answerOf(one, kind));
    cardAnswers.resume();
  }

  return (
    <section class="reaction-card" aria-label="Also asked">
      {later.map((one) => (
        <fieldset key={one.by} class="standing-order">
          <legend>{table.nameOf(one.by)}</legend>
          <div class="segments">
            {answersWithoutFields(one).map((option) => {
              const wanted = cardAnswers.picked.value[one.by];
              const picked = !!wanted && optionKey(wanted) === optionKey(option);
              const pick = () => cardAnswers.pick(one.by, picked ? undefined : option);
              return (
                <button type="button" key={optionKey(option)} aria-pressed={picked} onClick={pick}>
                  {option.label}
                </button>
              );
            })}
          </div>
        </fieldset>
      ))}
      <div class="options">
        {shared.map((kind, index) => (
          <button
            type="button"
            key={kind}
            class="option"
            aria-keyshortcuts={kind === "pass" ? "n" : index === 0 ? "a" : undefined}
            onClick={() => answerAll(kind)}
          >
            <b>
              All {everybody.length}: {humanize(kind).toLowerCase()}
            </b>
          </button>
        ))}
      </div>
    </section>
  );
}
