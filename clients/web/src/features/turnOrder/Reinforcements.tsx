import { useControls } from "../../state/context";

/** `Reinforcements` gives the GM a list item for each lot of those who are off the map. A tap calls them in. */
export function Reinforcements() {
  const controls = useControls();
  return (
    <>
      {controls.table.view.absent?.map(({ name, members, when, fled }) => {
        const verb = fled ? "Call back" : "Call in";
        const option = { label: `${verb} ${name}`, group: "", step: { do: "reinforce", members } };
        return (
          <li key={members[0]}>
            <span>
              <b>{name}</b>
              <small>{when}</small>
            </span>
            <button type="button" aria-label={option.label} onClick={() => controls.choose("gm", option)}>
              {verb}
            </button>
          </li>
        );
      })}
    </>
  );
}
