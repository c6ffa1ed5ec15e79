import { useState } from "preact/hooks";
import { DefinitionEditor } from "../../forms/DefinitionEditor";
import { GroupedSpecForm } from "../../forms/SpecForm";
import type { JsonObject } from "../../lib/json";
import { humanize } from "../../lib/text";
import type { Reference } from "../../model/definitions";
import { newDefinition, nounOf, withDefinition } from "../../model/definitions";
import { titleOf } from "../../model/encounterDraft";
import { useTable } from "../../state/context";
import { AddWordInput } from "../../ui/AddWordInput";
import { askInDialog } from "../../ui/askInDialog";
import { RemoveButton } from "../../ui/RemoveButton";
import { RuleCardView } from "../../ui/RuleCardView";
import type { Catalog, CharacterReview } from "../../wire/types";
import { catalogFor, namedOn, ownOf, ownSections, withNew, withOwn, withoutOwn } from "./character";

interface Props {
  /** What the table has, without the character's own. */
  catalog: Catalog;
  character: JsonObject;
  set(character: JsonObject): void;
}

interface ListProps extends Props {
  /** Undefined while it is being made. */
  review: CharacterReview | undefined;
  open(reference: Reference): void;
}

const kindOf = (section: string) => (section === "sheets" ? "creature to summon" : nounOf(section));

/** `OwnDefinitions` shows what is new with a sheet, as cards, and lets more be written. */
export function OwnDefinitions({ review, open, ...form }: ListProps) {
  const { catalog, character, set } = form;
  const cards = review?.cards ?? [];
  const own = Object.entries(ownOf(character)).flatMap(([section, byId]) =>
    Object.entries(byId).map(([id, one]) => ({ section, id, name: String(one.name || humanize(id)) })),
  );
  const unused =
    review && !review.sheet.fault ? "It is not sent: it is unchanged, or nothing on the sheet uses it." : "";

  async function remove(name: string, reference: Reference) {
    if (await askInDialog([`Discard what is written for ${name}?`], { discard: "Discard it" }))
      set(withoutOwn(catalog, character, reference));
  }

  return (
    <div class="passage own-definitions">
      {(own.length > 0 || cards.length > 0) && <h3>New with this sheet</h3>}
      {own.map(({ section, id, name }) => {
        const card = cards.find((one) => one.section === section && one.id === id)?.card;
        return (
          <div class="own-definition" key={`${section}.${id}`}>
            <RuleCardView card={card ?? { name, kind: kindOf(section), summary: unused }} />
            <button type="button" aria-label={`Edit ${name}`} onClick={() => open([section, id])}>
              Edit
            </button>
            <RemoveButton what={name} remove={() => remove(name, [section, id])} />
          </div>
        );
      })}
      {cards
        .filter(({ secret }) => secret)
        .map(({ section, id, card }) => (
          <div key={`${section}.${id}`}>
            <p class="warning">This one is yours, and their side does not know it. It will, with this sheet.</p>
            <RuleCardView card={card} />
          </div>
        ))}
      <Beginning {...form} open={open} />
    </div>
  );
}

/** Asks what kind of thing is to be written and what it is called, or which of the sheet's is to be changed. */
function Beginning({ catalog, character, set, open }: Omit<ListProps, "review">) {
  const [section, setSection] = useState("abilities");
  const defined = catalogFor(catalog, character).definitions[section];

  function begin(name: string) {
    const [id, made] = newDefinition(defined, name);
    set(withNew(catalog, character, [section, id], section === "sheets" ? { name } : made));
    open([section, id]);
  }

  return (
    <details>
      <summary>Write your own gear or abilities</summary>
      <div class="chips">
        {ownSections(catalog).map((one) => (
          <button type="button" key={one} aria-pressed={one === section} onClick={() => setSection(one)}>
            {humanize(kindOf(one))}
          </button>
        ))}
      </div>
      <AddWordInput label={`Name of a new ${kindOf(section)}`} add={begin} />
      <div class="chips">
        {namedOn(catalog, character, section).map((id) => (
          <button type="button" key={id} onClick={() => open([section, id])}>
            Change {titleOf(defined?.[id] ?? {}, id)}
          </button>
        ))}
      </div>
    </details>
  );
}

/** `OwnDefinitionForm` edits one definition, for this character alone. */
export function OwnDefinitionForm({ catalog, character, set, opened }: Props & { opened: Reference }) {
  const table = useTable();
  const own = ownOf(character);
  const [section, id] = opened;
  return section === "sheets" ? (
    <GroupedSpecForm
      specs={catalog.forms.sheets}
      catalog={catalogFor(catalog, character)}
      record={own.sheets?.[id] ?? {}}
      set={(template) => set(withOwn(character, withDefinition(own, opened, template)))}
    />
  ) : (
    <DefinitionEditor
      access={{ key: table.secret, table: table.id, rules: "" }}
      own={own}
      opened={opened}
      set={(changed) => set(withOwn(character, changed))}
    />
  );
}
