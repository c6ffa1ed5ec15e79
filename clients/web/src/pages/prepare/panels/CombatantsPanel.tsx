import { useState } from "preact/hooks";
import { SheetForm } from "../../../forms/SheetForm";
import { humanize } from "../../../lib/text";
import { PARTY } from "../../../model/combatants";
import type { DraftCombatant } from "../../../model/encounterDraft";
import {
  asNewCombatant,
  draftSideClass,
  nameOf,
  templatesIn,
  withCombatant,
  withCombatantsAdded,
} from "../../../model/encounterDraft";
import { FileButton } from "../../../ui/FileButton";
import { NumberInput } from "../../../ui/NumberInput";
import { RemoveButton } from "../../../ui/RemoveButton";
import { TokenBadge } from "../../../ui/TokenBadge";
import type { SheetReview } from "../../../wire/types";
import { useEditor } from "../editorState";
import { importTokenPicture } from "../importAndExport";
import { TemplateSelect } from "../TemplateSelect";
import { SaveToLibraryButton } from "./SaveToLibrary";

export const COPIES = { least: 1, most: 200 };

/** `CombatantsPanel` lists the draft's combatants, adds more from templates, and edits the selected one. */
export function CombatantsPanel() {
  const editor = useEditor();
  const { combatants } = editor.draft.value;
  const selected = combatants.find(({ id }) => id === editor.selected.value);
  const select = (id: string | null) => {
    editor.selected.value = id;
  };
  const remove = (gone: DraftCombatant) =>
    editor.change((draft) => ({ ...draft, combatants: combatants.filter((one) => one !== gone) }));
  if (selected) return <CombatantEditor key={selected.id} one={selected} back={() => select(null)} />;
  return (
    <>
      <AddCombatants />
      {combatants.length === 0 && <p class="faint">Nobody yet. Add some here, or bring a roster.</p>}
      <ul class="muster" aria-label="Combatants">
        {combatants.map((one) => (
          <li key={one.id}>
            <button type="button" onClick={() => select(one.id)}>
              <CombatantSummary one={one} among={combatants} review={editor.review.value.sheets[one.id]} />
            </button>
            <RemoveButton what={nameOf(one, one.id)} remove={() => remove(one)} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function CombatantSummary({
  one,
  among,
  review,
}: {
  one: DraftCombatant;
  among: DraftCombatant[];
  review?: SheetReview;
}) {
  const name = nameOf(one, one.id);
  const figures = review?.figures.slice(0, 3).map(({ label, text }) => `${label} ${text}`) ?? [];
  return (
    <>
      <TokenBadge
        name={name}
        icon={review?.icon ?? (one.icon as string | undefined)}
        color={draftSideClass({ combatants: among }, one.side)}
      />
      <span>
        <b>{name}</b>
        <small class={review?.fault ? "flawed" : ""}>
          {review?.fault ?? [humanize(one.side ?? "") + (one.stand_in ? " (stand-in)" : ""), ...figures].join(" · ")}
        </small>
      </span>
    </>
  );
}

function AddCombatants() {
  const editor = useEditor();
  const templates = templatesIn(editor.definitions.value);
  const [chosen, setChosen] = useState(templates[0]?.id ?? "");
  const [copies, setCopies] = useState(1);

  function add() {
    const template = templates.find(({ id }) => id === chosen);
    if (template) editor.change((draft) => withCombatantsAdded(draft, [asNewCombatant(template)], copies));
  }

  function addBlank() {
    editor.change((draft) => withCombatantsAdded(draft, [asNewCombatant({ id: "hero", name: "Hero", side: PARTY })]));
    editor.selected.value = editor.draft.value.combatants.at(-1)?.id ?? null;
  }

  return (
    <div class="errand">
      <NumberInput label="How many" {...COPIES} value={copies} set={setCopies} />
      <div class="rubric">
        <label for="template">Template</label>
        <TemplateSelect id="template" templates={templates} value={chosen} set={setChosen} />
      </div>
      <button type="button" class="primary" onClick={add}>
        Add
      </button>
      <button type="button" onClick={addBlank}>
        Blank sheet
      </button>
    </div>
  );
}

function CombatantEditor({ one, back }: { one: DraftCombatant; back(): void }) {
  const editor = useEditor();
  const { no_map } = editor.draft.value;
  const setPicture = (picture: string | undefined) =>
    editor.change((draft) => ({
      ...draft,
      combatants: draft.combatants.map((other) => (other.id === one.id ? { ...other, picture } : other)),
    }));
  return (
    <>
      <div class="chips">
        <button type="button" onClick={back}>
          ← All combatants
        </button>
        <h2>{nameOf(one, one.id)}</h2>
      </div>
      {one.stand_in === true && (
        <p class="faint">
          A stand-in: at a table that has a party, this sheet only gives its place. Level heroes up at their table.
        </p>
      )}
      <SheetForm
        catalog={{ ...editor.catalog.value, definitions: editor.definitions.value }}
        sheet={one}
        review={editor.review.value.sheets[one.id]}
        set={(sheet) => editor.change((draft) => withCombatant(draft, { ...sheet, id: one.id }))}
      />
      <h3>{no_map ? "Portrait" : "Token"}</h3>
      {!no_map && <p class="faint">Drag it on the map, or tap a tile to put it there.</p>}
      <div class="chips">
        <FileButton accept="image/*" take={(file) => importTokenPicture(editor, file, setPicture)}>
          {no_map ? "Picture" : "Token picture"}
        </FileButton>
        {one.picture && <RemoveButton what="the picture" remove={() => setPicture(undefined)} />}
        <button
          type="button"
          onClick={() => editor.change((draft) => withCombatantsAdded(draft, [asNewCombatant(one)]))}
        >
          Add a copy
        </button>
        <SaveToLibraryButton kind="foe" foe={one} />
      </div>
    </>
  );
}
