import { useState } from "preact/hooks";
import { fightAlone } from "../../api/tables";
import { serverPath } from "../../lib/serverPath";
import { isOut, PARTY } from "../../model/combatants";
import { hostKey } from "../../state/credentials";
import { beginLesson, lessonProgress } from "../../state/lesson";
import { goToTable } from "../../state/ownSeats";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { View } from "../../wire/types";

const standing = ({ tokens }: View) => Object.values(tokens).filter((token) => !isOut(token));

/** Whether the fight is over, or at most one side is left in it. */
export const isDecided = (view: View) =>
  view.phase === "ended" || new Set(standing(view).map(({ side }) => side)).size < 2;

/** `NextSteps` ends the newcomer's first fight, with where to go from there. */
export function NextSteps({ view }: { view: View }) {
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  const [key, example] = [hostKey(), lessonProgress.value?.nextExample];
  const won = standing(view).some(({ side }) => side === PARTY);
  return (
    <section class="next-steps" aria-label="What next">
      <h3 class="display">{won ? "You won your first fight" : "The bot won this one"}</h3>
      <p class="faint">With friends, each answers on their own phone, and you run the foes or leave them to the bot.</p>
      <div class="options">
        {key && (
          <SendButton class="option primary" send={() => fightAlone(key, { example }).then(goToTable, fail)}>
            <b>Lead a party of three</b>
            <small>A harder fight</small>
          </SendButton>
        )}
        <a class="option button" href={serverPath()}>
          <b>Host your friends</b>
          <small>Pick a table</small>
        </a>
        {key && (
          <SendButton class="option" send={() => beginLesson(key).catch(fail)}>
            <b>Again</b>
          </SendButton>
        )}
      </div>
      <ErrorMessage text={problem} />
    </section>
  );
}
