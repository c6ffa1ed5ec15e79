import { Reinforcements } from "../../features/turnOrder/Reinforcements";
import { Portrait } from "../../map/Portrait";
import { isOut } from "../../model/combatants";
import { useControls } from "../../state/context";

/** `WaitingGroups` lists for the GM the foes who wait out of the turn order. A tap selects one, or wakes its group. */
export function WaitingGroups() {
  const controls = useControls();
  const { view } = controls.table;
  if (!(view.groups?.length || view.absent?.length) || view.phase === "ended") return null;
  const wake = (group: string, name: string) =>
    controls.choose("gm", { label: `Wake ${name}`, group: "", step: { do: "wake", group } });
  return (
    <ul class="waiting-groups" aria-label="Waiting groups">
      {view.groups?.map(({ id, name, members }) => (
        <li key={id}>
          <span>
            <b>{name}</b>
            <small>waiting</small>
          </span>
          {members.map((who) => {
            const token = view.tokens[who];
            return (
              token && (
                <button
                  type="button"
                  key={who}
                  class={isOut(token) ? "quiet out" : "quiet"}
                  title={token.name}
                  data-id={who}
                  aria-pressed={controls.subjects.isChosen(who)}
                  onClick={() => controls.inspect(who)}
                >
                  <Portrait view={view} id={who} />
                  <span class="unseen">{token.name}</span>
                </button>
              )
            );
          })}
          <button type="button" aria-label={`Wake ${name}`} onClick={() => wake(id, name)}>
            Wake
          </button>
        </li>
      ))}
      <Reinforcements />
    </ul>
  );
}
