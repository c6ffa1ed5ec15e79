import { useState } from "preact/hooks";
import { PARTY } from "../../table/sides";
import { Badge } from "../../widgets/Badge";
import { spoken } from "../../widgets/words";
import type { Appraisal } from "../../wire/types";
import { useDesk } from "../desk";
import { enlisted, type Newcomer, nameOf, recruit, withCombatant } from "../draft";
import { colorOf } from "../drafting/Sketch";
import { bringToken } from "../files";
import { FileButton } from "../forms/FileButton";
import { Quantity } from "../forms/inputs";
import { Remove } from "../forms/Rubrics";
import { SheetForm } from "../forms/SheetForm";
import { KeepButton } from "./Keeping";

export const COPIES = { least: 1, most: 200 };

export function Combatants() {
  const desk = useDesk();
  const { combatants } = desk.draft.value;
  const selected = combatants.find(({ id }) => id === desk.selected.value);
  const select = (id: string | null) => {
    desk.selected.value = id;
  };
  const remove = (gone: Newcomer) =>
    desk.change((draft) => ({ ...draft, combatants: combatants.filter((one) => one !== gone) }));
  if (selected) return <Combatant key={selected.id} one={selected} back={() => select(null)} />;
  return (
    <>
      <Recruiting />
      {combatants.length === 0 && <p class="faint">Nobody yet. Add some here, or bring a roster.</p>}
      <ul class="muster" aria-label="Combatants">
        {combatants.map((one) => (
          <li key={one.id}>
            <button type="button" onClick={() => select(one.id)}>
              <Summary one={one} among={combatants} appraisal={desk.review.value.sheets[one.id]} />
            </button>
            <Remove what={nameOf(one, one.id)} remove={() => remove(one)} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function Summary({ one, among, appraisal }: { one: Newcomer; among: Newcomer[]; appraisal?: Appraisal }) {
  const name = nameOf(one, one.id);
  const figures = appraisal?.figures.slice(0, 3).map(({ label, text }) => `${label} ${text}`) ?? [];
  return (
    <>
      <Badge name={name} color={colorOf({ combatants: among }, one.side)} />
      <span>
        <b>{name}</b>
        <small class={appraisal?.fault ? "flawed" : ""}>
          {appraisal?.fault ?? [spoken(one.side ?? "") + (one.stand_in ? " (stand-in)" : ""), ...figures].join(" · ")}
        </small>
      </span>
    </>
  );
}

function Recruiting() {
  const desk = useDesk();
  const templates = Object.entries(desk.definitions.value.sheets ?? {});
  const [chosen, setChosen] = useState(templates[0]?.[0] ?? "");
  const [copies, setCopies] = useState(1);
  const groups = [
    ["Heroes", templates.filter(([, sheet]) => sheet.side === PARTY)],
    ["Foes", templates.filter(([, sheet]) => sheet.side !== PARTY)],
  ] as const;

  function add() {
    const template = { name: spoken(chosen), side: "foes", ...desk.definitions.value.sheets?.[chosen], id: chosen };
    desk.change((draft) => enlisted(draft, [recruit(template)], copies));
  }

  function addBlank() {
    desk.change((draft) => enlisted(draft, [recruit({ id: "hero", name: "Hero", side: PARTY })]));
    desk.selected.value = desk.draft.value.combatants.at(-1)?.id ?? null;
  }

  return (
    <div class="errand">
      <Quantity label="How many" {...COPIES} value={copies} set={setCopies} />
      <div class="rubric">
        <label for="template">Template</label>
        <select id="template" value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
          {groups.map(([label, members]) => (
            <optgroup key={label} label={label}>
              {members.map(([id, sheet]) => (
                <option key={id} value={id}>
                  {spoken(nameOf(sheet, id))}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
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

function Combatant({ one, back }: { one: Newcomer; back(): void }) {
  const desk = useDesk();
  const setPicture = (picture: string | undefined) =>
    desk.change((draft) => ({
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
        catalog={{ ...desk.catalog.value, definitions: desk.definitions.value }}
        sheet={one}
        appraisal={desk.review.value.sheets[one.id]}
        set={(sheet) => desk.change((draft) => withCombatant(draft, { ...sheet, id: one.id }))}
      />
      <h3>Token</h3>
      <p class="faint">Drag it on the map, or tap a tile to put it there.</p>
      <div class="chips">
        <FileButton accept="image/*" take={(file) => bringToken(desk, file, setPicture)}>
          Token picture
        </FileButton>
        {one.picture && <Remove what="the picture" remove={() => setPicture(undefined)} />}
        <button type="button" onClick={() => desk.change((draft) => enlisted(draft, [recruit(one)]))}>
          Add a copy
        </button>
        <KeepButton kind="foe" foe={one} />
      </div>
    </>
  );
}
