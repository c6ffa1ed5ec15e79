import type { DraftCombatant } from "../../../model/encounterDraft";
import { RemoveButton } from "../../../ui/RemoveButton";
import { TemplateSelect } from "../TemplateSelect";
import type { Hero } from "./quickFight";
import { isNamed, withTemplates } from "./quickFight";

interface Props {
  party: Hero[];
  templates: DraftCombatant[];
  set(party: Hero[]): void;
  /** Takes cells from a spreadsheet that were pasted in place of a name. */
  pasteRoster(cells: string): void;
}

/** `PartyRows` has a name and a template for each hero, and always a blank row for one more. Enter goes to the next. */
export function PartyRows({ party, templates, set, pasteRoster }: Props) {
  const rows = withTemplates(
    party.slice(-1).some((last) => !isNamed(last)) ? party : [...party, { name: "" }],
    templates,
  );
  const replace = (index: number, ...heroes: Hero[]) =>
    set([...rows.slice(0, index), ...heroes, ...rows.slice(index + 1, party.length)]);

  function paste(event: ClipboardEvent, index: number, hero: Hero) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    if (/[\t,;]/.test(text)) return pasteRoster(text);
    const named = text.split("\n").map((name) => ({ name: name.trim() }));
    replace(index, ...[hero, ...named].filter(isNamed));
  }

  function goOn({ key, isComposing, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (key === "Enter" && !isComposing)
      currentTarget.closest("li")?.nextElementSibling?.querySelector("input")?.focus();
  }

  return (
    <ul>
      {rows.map((hero, index) => (
        <li key={index}>
          <input
            type="text"
            aria-label={`Name of hero ${index + 1}`}
            placeholder={index === 0 ? "A hero’s name" : "Another name"}
            maxLength={100}
            autocomplete="off"
            autocapitalize="words"
            enterkeyhint="next"
            value={hero.name}
            onInput={(event) => replace(index, { ...hero, name: event.currentTarget.value })}
            onPaste={(event) => paste(event, index, hero)}
            onKeyDown={goOn}
          />
          <TemplateSelect
            aria-label={`Template of hero ${index + 1}`}
            templates={templates}
            value={hero.template}
            set={(template) => replace(index, { ...hero, template })}
          />
          {isNamed(hero) && <RemoveButton what={hero.name} remove={() => replace(index)} />}
        </li>
      ))}
    </ul>
  );
}
