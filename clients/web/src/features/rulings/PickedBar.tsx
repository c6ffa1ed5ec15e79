import { humanize } from "../../lib/text";
import { isOut } from "../../model/combatants";
import { useControls } from "../../state/context";
import { Subjects } from "./Subjects";

/** `PickedBar` stands in the dock while the GM picks several, and leads to their menu. */
export function PickedBar() {
  const { subjects, table } = useControls();
  const picked = subjects.picked.value;
  const standing = Object.entries(table.view.tokens).filter(([, token]) => !isOut(token));
  const membersOf = (side: string) => standing.flatMap(([id, token]) => (token.side === side ? [id] : []));
  return (
    <section class="picked-bar" aria-label="Picking several">
      <p role="status">{picked.length > 0 ? <Subjects ids={picked} /> : "Tap those whom you want to rule on."}</p>
      <div class="chips">
        {[...new Set(standing.map(([, { side }]) => side))].map((side) => (
          <button type="button" key={side} onClick={() => subjects.pick([...picked, ...membersOf(side)])}>
            + {humanize(side)}
          </button>
        ))}
      </div>
      <div class="chips">
        <button type="button" onClick={() => subjects.stopPicking()}>
          Done
        </button>
        <button
          type="button"
          class="primary"
          aria-haspopup="dialog"
          disabled={picked.length === 0}
          onClick={({ currentTarget }) => picked[0] && subjects.openOn(picked[0], currentTarget)}
        >
          Rule on {picked.length > 1 ? `these ${picked.length}` : "this one"}
        </button>
      </div>
    </section>
  );
}
