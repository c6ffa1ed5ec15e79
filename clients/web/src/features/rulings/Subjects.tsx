import { Portrait } from "../../map/Portrait";
import { namesOf } from "../../model/combatants";
import { useTable } from "../../state/context";

const MOST_PORTRAITS = 4;

/** `Subjects` shows whom a ruling would be on. */
export function Subjects({ ids }: { ids: string[] }) {
  const { view } = useTable();
  return (
    <span class="subjects">
      {ids.slice(0, MOST_PORTRAITS).map((id) => (
        <Portrait key={id} view={view} id={id} />
      ))}
      <b class="display">{namesOf(view, ids)}</b>
    </span>
  );
}
