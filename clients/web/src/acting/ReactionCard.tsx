import { useControls } from "../table/context";
import { spoken } from "../widgets/words";
import type { Menu } from "../wire/types";
import { plainAnswers } from "./cardAnswers";
import { keyOf } from "./draft";

/** The other foes who are offered the open reaction. One that is left blank is asked in its turn. */
export function ReactionCard({ menu, later }: { menu: Menu; later: Menu[] }) {
  const { table, cardAnswers } = useControls();
  const everybody = [menu, ...later];
  const answerOf = (one: Menu, kind: unknown) => plainAnswers(one).find(({ step }) => step.do === kind);
  const kinds = new Set(plainAnswers(menu).map(({ step }) => String(step.do)));
  const shared = [...kinds].filter((kind) => later.every((one) => answerOf(one, kind)));

  function answerAll(kind: string) {
    for (const one of everybody) cardAnswers.pick(one.by, answerOf(one, kind));
    cardAnswers.goOn();
  }

  return (
    <section class="reaction-card" aria-label="Also asked">
      {later.map((one) => (
        <fieldset key={one.by} class="standing-order">
          <legend>{table.nameOf(one.by)}</legend>
          <div class="segments">
            {plainAnswers(one).map((option) => {
              const wanted = cardAnswers.picked.value[one.by];
              const picked = !!wanted && keyOf(wanted) === keyOf(option);
              const pick = () => cardAnswers.pick(one.by, picked ? undefined : option);
              return (
                <button type="button" key={keyOf(option)} aria-pressed={picked} onClick={pick}>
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
              All {everybody.length}: {spoken(kind).toLowerCase()}
            </b>
          </button>
        ))}
      </div>
    </section>
  );
}
