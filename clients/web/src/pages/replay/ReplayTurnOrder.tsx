import { Portrait } from "../../map/Portrait";
import { describeToken, inTurnOrder, isOut } from "../../model/combatants";
import { poolsInWords } from "../../model/pools";
import type { Playback } from "./playback";

/** `ReplayTurnOrder` lists everybody in view at the current moment. Picking one filters the story. */
export function ReplayTurnOrder({ playback }: { playback: Playback }) {
  const view = playback.frame.value?.view;
  return (
    <ol class="order cast" aria-label="Turn order">
      {view &&
        inTurnOrder(view).map(([id, token]) => {
          const gauges = view.vitals[id]?.gauges ?? [];
          return (
            <li key={id} aria-current={id === view.turn} class={isOut(token) ? "out" : undefined}>
              <button
                type="button"
                title={[describeToken(token), ...gauges.map(({ label, value }) => `${label} ${value}`)].join("\n")}
                aria-pressed={id === playback.filter.value.who}
                onClick={() => playback.toggleCombatant(id)}
              >
                <Portrait view={view} id={id} />
                <span>
                  <b>{token.name}</b>
                  <small>{[token.health, ...poolsInWords(gauges)].join(" · ")}</small>
                </span>
              </button>
            </li>
          );
        })}
    </ol>
  );
}
