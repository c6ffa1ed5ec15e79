import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../widgets/Icon";
import { spoken } from "../widgets/words";
import type { Fault } from "../wire/types";
import { type Desk, type Tab, useDesk } from "./desk";
import { unplaced } from "./draft";
import { DraftingMap } from "./drafting/DraftingMap";
import { bring } from "./files";
import { Masthead } from "./Masthead";
import { Armory } from "./panels/Armory";
import { Combatants } from "./panels/Combatants";
import { Library } from "./panels/Library";
import { MapPanel } from "./panels/MapPanel";
import { Play } from "./panels/Play";
import { Roster } from "./panels/Roster";
import { Rules } from "./panels/Rules";

const PANELS: Record<Tab, () => JSX.Element> = {
  map: MapPanel,
  combatants: Combatants,
  roster: Roster,
  armory: Armory,
  rules: Rules,
  library: Library,
  play: Play,
};
const MENDED_IN: Record<Fault["part"], Tab> = {
  map: "map",
  combatants: "combatants",
  definitions: "armory",
  house_rules: "rules",
};

export function PreparePage() {
  const desk = useDesk();
  const shown = desk.tab.value;
  const Panel = PANELS[shown];
  const show = (tab: Tab) => {
    desk.tab.value = tab;
    desk.selected.value = null;
    desk.opened.value = [];
  };
  useEffect(() => listen(desk), [desk]);

  return (
    <div class="desk">
      <Masthead />
      <main aria-busy={desk.busy.value || desk.reviewing.value}>
        <div class="easel">
          <DraftingMap />
          <Tidings />
        </div>
        <div class="leaves">
          <nav aria-label="Parts of the encounter">
            {(Object.keys(PANELS) as Tab[]).map((tab) => (
              <button type="button" key={tab} aria-current={tab === shown} onClick={() => show(tab)}>
                {spoken(tab)}
              </button>
            ))}
          </nav>
          <section class="leaf" aria-label={spoken(shown)} key={`${shown} ${desk.draft.value.rules}`}>
            <Panel />
          </section>
        </div>
      </main>
    </div>
  );
}

/** Files may be dropped anywhere, and the usual keys undo whatever is not being typed. */
function listen(desk: Desk): () => void {
  const leaving = new AbortController();
  const { signal } = leaving;
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

  async function drop(event: DragEvent) {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      await bring(desk, file);
      if (desk.notice.value?.failed) break;
    }
  }

  function press(event: KeyboardEvent) {
    const typing = (event.target as Element).matches("input, textarea");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    desk.travel(event.shiftKey ? "forth" : "back");
  }

  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  addEventListener("keydown", press, { signal });
  return () => leaving.abort();
}

function Tidings() {
  const desk = useDesk();
  const { notice, busy, review, tab, selected, opened } = desk;
  const [fault, ...more] = review.value.faults;
  const misplaced = review.value.faults.filter((one) => one.misplaced).map(({ who }) => who);
  const placeAgain = () =>
    desk.change((draft) => ({
      ...draft,
      combatants: draft.combatants.map((one) => (misplaced.includes(one.id) ? unplaced(one) : one)),
    }));
  const dismiss = () => {
    notice.value = null;
  };
  const goTo = ({ part, who, definition }: Fault) => {
    tab.value = MENDED_IN[part];
    selected.value = who ?? null;
    opened.value = definition ?? [];
  };
  return (
    <div class="tidings">
      <div role="status">
        {busy.value && <p class="tiding">Working…</p>}
        {notice.value && (
          <p class={notice.value.failed ? "problem" : "tiding"} role={notice.value.failed ? "alert" : undefined}>
            {notice.value.text}
            <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="close" />
            </button>
          </p>
        )}
      </div>
      <div role="status">
        {fault && (
          <button type="button" class="flaw" onClick={() => goTo(fault)}>
            To mend: {fault.text}
            {more.length > 0 && ` (and ${more.length} more)`}
          </button>
        )}
        {fault?.misplaced && (
          <button type="button" onClick={placeAgain}>
            {misplaced.length === 1 ? "Find a free tile" : `Find free tiles for those ${misplaced.length}`}
          </button>
        )}
      </div>
    </div>
  );
}
