import { cardOf, gistOf } from "../../model/cards";
import { CommandDraft } from "../../model/commandDraft";
import { groupOptions, hasNoGoodChoice, optionKey } from "../../model/options";
import { poolsLeftAfter } from "../../model/pools";
import { useControls } from "../../state/context";
import { GameIcon } from "../../ui/GameIcon";
import type { Option } from "../../wire/types";

interface Props {
  by: string;
  option: Option;
  shortcut?: string;
  isRuling?: boolean;
  emphasis?: "primary";
}

/**
 * `OptionButton` is the button for one option of a menu, with its card, and its cost or why it is refused. A tap calls
 * `Controls.choose`.
 */
export function OptionButton({ by, option, shortcut, isRuling, emphasis }: Props) {
  const controls = useControls();
  const draft = new CommandDraft(by, option);
  // One that is sent at a tap says what was filled in without asking.
  const named = draft.open.length === 0 ? draft.fields.filter(({ kind }) => kind !== "tile") : [];
  const implied = named.map((field) => field.choices?.[0]?.label);
  const { vitals, phase, waiting } = controls.table.view;
  const left =
    phase === "fighting" && (waiting || draft.open.length === 0) ? poolsLeftAfter(option, vitals[by]) : undefined;
  const idle = option.hint?.purpose === "attack" && hasNoGoodChoice(option);
  const detail =
    option.refused ??
    (idle ? "No enemy in reach" : null) ??
    [...implied, option.cost, left].filter(Boolean).join(" · ");
  const card = isRuling ? undefined : cardOf(controls.table.view, by, option);
  const carded = card && card.kind !== "weapon";
  // An attack that cannot be made keeps its little room for the reason.
  const gist = card && (carded || !(option.refused || idle)) ? gistOf(card) : undefined;
  return (
    <button
      type="button"
      class={["option", option.refused || idle ? "refused" : emphasis, option.front && "front", carded && "carded"]
        .filter(Boolean)
        .join(" ")}
      title={option.refused ?? gist}
      aria-description={gist}
      data-do={String(option.step.do)}
      aria-disabled={!!option.refused || controls.busy.value}
      aria-keyshortcuts={shortcut}
      onClick={() => controls.choose(by, option, isRuling)}
    >
      <b>
        <GameIcon name={card?.icon} />
        {option.label}
      </b>
      {option.note && <small class="note">{option.note}</small>}
      {detail && <small>{detail}</small>}
      {gist && (
        <small class="gist" aria-hidden="true">
          {gist}
        </small>
      )}
    </button>
  );
}

export function OptionGroups({ by, options }: { by: string; options: Option[] }) {
  return (
    <>
      {groupOptions(options).map(([group, members]) => (
        <section key={group} class="group">
          <h3>{group}</h3>
          <div class="options">
            {members.map((option) => (
              <OptionButton key={optionKey(option)} by={by} option={option} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
