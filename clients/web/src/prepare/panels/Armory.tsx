import { spoken } from "../../widgets/words";
import { useDesk } from "../desk";
import { firstFree, type Raw, slug, titleOf, without } from "../draft";
import { WriteIn } from "../forms/inputs";
import { Rubrics } from "../forms/Rubrics";

/** Weapons, items and whatever else the rules let an encounter define. */
export function Armory() {
  const desk = useDesk();
  const catalog = desk.catalog.value;
  const sections = Object.keys(catalog.definitions).filter((section) => section !== "sheets");
  const [section = sections[0] ?? "", id] = desk.opened.value;
  const setOpen = (opened: [string, string?]) => {
    desk.opened.value = opened;
  };
  const shelf = desk.definitions.value[section] ?? {};
  const own = desk.draft.value.definitions[section] ?? {};
  const shelve = (changed: Record<string, Raw>) =>
    desk.change((draft) => ({ ...draft, definitions: { ...draft.definitions, [section]: changed } }));

  function add(name: string, like: Raw = {}) {
    const stem = slug(name) || "new";
    const taken = (key: string) => Object.hasOwn(shelf, key);
    const key = taken(stem) ? `${stem}_${firstFree(2, (number) => taken(`${stem}_${number}`))}` : stem;
    shelve({ ...own, [key]: { ...like, name, variant_of: taken(stem) ? stem : undefined } });
    setOpen([section, key]);
  }

  const opened = id && shelf[id];
  if (opened) {
    const fault = desk.review.value.faults.find(({ definition }) => String(definition) === String([section, id]));
    return (
      <>
        <div class="chips">
          <button type="button" onClick={() => setOpen([section])}>
            ← All {section}
          </button>
          <h2>{titleOf(opened, id)}</h2>
        </div>
        <Rubrics
          key={id}
          rubrics={catalog.forms[section]}
          catalog={catalog}
          record={opened}
          set={(changed) => shelve({ ...own, [id]: changed })}
        />
        {fault && <p class="problem">{fault.text}</p>}
        <WriteIn label="Name of a copy" add={(name) => add(name, opened)} />
        {own[id] && (
          <button type="button" onClick={() => shelve(without(own, id))}>
            {catalog.definitions[section]?.[id] ? "Restore the starter set’s" : "Delete it"}
          </button>
        )}
      </>
    );
  }
  return (
    <>
      <div class="segments">
        {sections.map((one) => (
          <button type="button" key={one} aria-pressed={one === section} onClick={() => setOpen([one])}>
            {spoken(one)}
          </button>
        ))}
      </div>
      <WriteIn label="Name of a new one" add={add} />
      {Object.entries({
        "This encounter’s own": Object.keys(own),
        "The starter set": Object.keys(shelf).filter((key) => !Object.hasOwn(own, key)),
      }).map(
        ([heading, keys]) =>
          keys.length > 0 && (
            <div class="passage" key={heading}>
              <h3>{heading}</h3>
              <div class="chips">
                {keys.sort().map((key) => (
                  <button type="button" key={key} onClick={() => setOpen([section, key])}>
                    {titleOf(shelf[key] ?? {}, key)}
                  </button>
                ))}
              </div>
            </div>
          ),
      )}
    </>
  );
}
