import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { humanize } from "../../lib/text";
import { unplaced } from "../../model/encounterDraft";
import { Icon } from "../../ui/Icon";
import type { DraftFault } from "../../wire/types";
import { DraftMap } from "./DraftMap";
import { EditorHeader } from "./EditorHeader";
import type { EditorState, Tab } from "./editorState";
import { useEditor } from "./editorState";
import { importFile } from "./importAndExport";
import { ArmoryPanel } from "./panels/ArmoryPanel";
import { CombatantsPanel } from "./panels/CombatantsPanel";
import { DungeonPanel } from "./panels/DungeonPanel";
import { HouseRulesPanel } from "./panels/HouseRulesPanel";
import { LibraryPanel } from "./panels/LibraryPanel";
import { MapPanel } from "./panels/MapPanel";
import { PlayPanel } from "./panels/PlayPanel";
import { RosterPanel } from "./panels/RosterPanel";

const PANELS: Record<Tab, () => JSX.Element> = {
  map: MapPanel,
  dungeon: DungeonPanel,
  combatants: CombatantsPanel,
  roster: RosterPanel,
  armory: ArmoryPanel,
  rules: HouseRulesPanel,
  library: LibraryPanel,
  play: PlayPanel,
};
const TAB_OF_FAULT: Record<DraftFault["part"], Tab> = {
  map: "map",
  dungeon: "dungeon",
  combatants: "combatants",
  definitions: "armory",
  house_rules: "rules",
};

/** `Editor` lays out the encounter editor: the header, the map, and one panel at a time. */
export function Editor() {
  const editor = useEditor();
  const { no_map } = editor.draft.value;
  const tabs = (Object.keys(PANELS) as Tab[]).filter((tab) => !no_map || (tab !== "map" && tab !== "dungeon"));
  const shown = tabs.includes(editor.tab.value) ? editor.tab.value : "combatants";
  const Panel = PANELS[shown];
  const show = (tab: Tab) => {
    editor.tab.value = tab;
    editor.selected.value = null;
    editor.opened.value = [];
  };
  useEffect(() => listen(editor), [editor]);

  return (
    <div class={no_map ? "desk without-map" : "desk"}>
      <EditorHeader />
      <main aria-busy={editor.busy.value || editor.reviewing.value}>
        <div class="easel">
          {!no_map && <DraftMap />}
          <EditorNotices />
        </div>
        <div class="leaves">
          <nav aria-label="Parts of the encounter">
            {tabs.map((tab) => (
              <button type="button" key={tab} aria-current={tab === shown} onClick={() => show(tab)}>
                {humanize(tab)}
              </button>
            ))}
          </nav>
          <section class="leaf" aria-label={humanize(shown)} key={`${shown} ${editor.draft.value.rules}`}>
            <Panel />
          </section>
        </div>
      </main>
    </div>
  );
}

/** Files may be dropped anywhere, and the usual keys undo whatever is not being typed. */
function listen(editor: EditorState): () => void {
  const leaving = new AbortController();
  const { signal } = leaving;
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

  async function drop(event: DragEvent) {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      await importFile(editor, file);
      if (editor.notice.value?.failed) break;
    }
  }

  function press(event: KeyboardEvent) {
    const typing = (event.target as Element).matches("input, textarea");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    editor.undoOrRedo(event.shiftKey ? "forth" : "back");
  }

  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  addEventListener("keydown", press, { signal });
  return () => leaving.abort();
}

function EditorNotices() {
  const editor = useEditor();
  const { notice, busy, review, tab, selected, opened } = editor;
  const [fault, ...more] = review.value.faults;
  const misplaced = review.value.faults.filter((one) => one.misplaced).map(({ who }) => who);
  const placeAgain = () =>
    editor.change((draft) => ({
      ...draft,
      combatants: draft.combatants.map((one) => (misplaced.includes(one.id) ? unplaced(one) : one)),
    }));
  const dismiss = () => {
    notice.value = null;
  };
  const goTo = (chosen: DraftFault) => {
    const { part, who, definition } = chosen;
    if (part === "dungeon") editor.editing.pointAt(chosen);
    tab.value = TAB_OF_FAULT[part];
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
