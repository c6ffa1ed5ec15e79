import { DungeonTools } from "../../../features/mapEditor/DungeonTools";
import { NameBox } from "../../../features/mapEditor/ThingPanel";
import { ThingEditor } from "../../../forms/DefinitionEditor";
import { PARTY } from "../../../model/combatants";
import type { Entry } from "../../../model/dungeon";
import { keyOf } from "../../../model/dungeon";
import type { Definitions } from "../../../model/encounterDraft";
import { nameOf } from "../../../model/encounterDraft";
import type { Arrival, Group } from "../../../model/groups";
import { arrivalOf, freeGroupId, isReinforcement, withArrival, withGroup, withoutGroup } from "../../../model/groups";
import { Checkbox } from "../../../ui/Checkbox";
import { ErrorMessage } from "../../../ui/ErrorMessage";
import { NumberInput } from "../../../ui/NumberInput";
import type { Phrasebook } from "../../../wire/types";
import { useEditor } from "../editorState";

/** `DungeonPanel` places and edits the draft's lights, secret doors, traps, chests and notes, and its groups of foes. */
export function DungeonPanel() {
  const editor = useEditor();
  const armory = {
    own: editor.draft.value.definitions,
    set: (definitions: Definitions) => editor.change((draft) => ({ ...draft, definitions })),
  };
  return (
    <DungeonTools editing={editor.editing} flawed={editor.editing.flawed.value} armory={armory}>
      {(book) => <Groups book={book} />}
    </DungeonTools>
  );
}

const keyOfGroup = (entry: Entry) => keyOf({ part: "groups", entry });

function Groups({ book }: { book: Phrasebook }) {
  const editor = useEditor();
  const { editing } = editor;
  const groups = editor.groups.value;

  function add(members: string[]) {
    const entry = { id: freeGroupId(groups) };
    editor.change((draft) => withGroup(draft, entry, members));
    editing.select(keyOfGroup(entry));
  }

  return (
    <div class="passage">
      <h3>Groups of foes</h3>
      <p class="faint">
        Each waits out of the turn order until it sees the party, or you wake it. Foes who are in no group go by room.
      </p>
      <ul class="groups" aria-label="Groups of foes">
        {groups.map((group) => {
          const key = keyOfGroup(group.entry);
          const open = editing.selected.value === key;
          const choose = () =>
            group.byRoom ? add(group.members.map(({ id }) => id)) : editing.select(open ? null : key);
          return (
            <li key={key}>
              <span>
                <b>{group.title}</b>
                <small>
                  {group.byRoom && "By room: "}
                  {group.members.map((one) => nameOf(one, one.id)).join(", ") || "Nobody yet"}
                  {group.members.some(isReinforcement) && " · Reinforcements"}
                </small>
              </span>
              <button type="button" aria-label={`Change ${group.title}`} aria-expanded={open} onClick={choose}>
                Change
              </button>
              {open && <GroupForm group={group} book={book} />}
            </li>
          );
        })}
      </ul>
      <div class="chips">
        <button type="button" onClick={() => add([])}>
          New group
        </button>
      </div>
    </div>
  );
}

function GroupForm({ group: { entry, members }, book }: { group: Group; book: Phrasebook }) {
  const editor = useEditor();
  const ids = members.map(({ id }) => id);
  const put = (changed: Entry, who = ids) =>
    editor.change((draft) => withGroup(draft, { ...changed, id: entry.id }, who));
  const sentence = book.sentences[book.things.groups ?? ""];
  const foes = editor.draft.value.combatants.filter((one) => one.side !== PARTY || ids.includes(one.id));
  return (
    <section class="thing-panel" aria-label="The selected group">
      <ErrorMessage text={editor.editing.flawed.value.get(keyOfGroup(entry)) ?? null} />
      <NameBox entry={entry} set={put} />
      {sentence && <ThingEditor access={editor.editing.access} record={entry} set={put} {...{ book, sentence }} />}
      {members.length > 0 && <Arrivals members={members} />}
      <div class="chips ticks">
        {foes.map((one) => (
          <Checkbox
            key={one.id}
            checked={ids.includes(one.id)}
            set={(isIn) => put(entry, isIn ? [...ids, one.id] : ids.filter((id) => id !== one.id))}
          >
            {nameOf(one, one.id)}
          </Checkbox>
        ))}
      </div>
      <div class="chips">
        <button type="button" onClick={() => editor.change((draft) => withoutGroup(draft, entry.id))}>
          Let them go by room
        </button>
      </div>
    </section>
  );
}

const ARRIVALS = [
  ["start", "There from the start"],
  ["tap", "Come when I call"],
  [2, "Come in a round"],
] as const;

/** Makes reinforcements of a whole group at once. Each sheet can still say otherwise. */
function Arrivals({ members }: Pick<Group, "members">) {
  const editor = useEditor();
  const [first, ...others] = new Set(members.map(arrivalOf));
  const shared = others.length === 0 ? first : undefined;
  const ids = members.map(({ id }) => id);
  const set = (arrival: Arrival) => editor.change((draft) => withArrival(draft, ids, arrival));
  const inRound = typeof shared === "number";
  return (
    <>
      <div class="segments">
        {ARRIVALS.map(([arrival, label]) => (
          <button
            type="button"
            key={label}
            aria-pressed={arrival === 2 ? inRound : arrival === shared}
            onClick={() => set(arrival)}
          >
            {label}
          </button>
        ))}
      </div>
      {inRound && <NumberInput label="Round" least={1} most={999} value={shared} set={set} />}
    </>
  );
}
