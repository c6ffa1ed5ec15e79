import { useState } from "preact/hooks";
import { optionKey } from "../../model/options";
import { useControls } from "../../state/context";
import type { Option } from "../../wire/types";
import { OptionButton } from "./OptionButton";

export const isHappening = ({ step }: Option) => step.do === "happened";

/**
 * `SpeakingUp` holds what can be said at any moment where there is no map: a player interjects a reaction, and the GM
 * says what just happened.
 */
export function SpeakingUp() {
  const { table, gmMenu } = useControls();
  const { interjections = [], interjected = [] } = table.offer.value;
  // The reactions fold up again as soon as anything is sent.
  const sent = table.pending.count.value;
  const [unfoldedAt, setUnfoldedAt] = useState<number | null>(null);
  const unfolded = unfoldedAt === sent;
  const happening = gmMenu.value?.options.find(isHappening);
  return (
    <>
      {happening && <OptionButton by="gm" option={happening} shortcut="h" isRuling />}
      {interjections.length > 0 && (
        <button type="button" aria-expanded={unfolded} onClick={() => setUnfoldedAt(unfolded ? null : sent)}>
          Interject
        </button>
      )}
      {unfolded &&
        interjections.map(({ by, options }) => (
          <fieldset key={by} class="interjections">
            <legend>{table.nameOf(by)} asks the GM for</legend>
            <div class="chips">
              {options.map((option) => (
                <OptionButton key={optionKey(option)} by={by} option={option} />
              ))}
            </div>
          </fieldset>
        ))}
      {interjected.map((sentence) => (
        <p key={sentence} class="interjections advice" role="status">
          {sentence}
        </p>
      ))}
    </>
  );
}
