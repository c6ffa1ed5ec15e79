import { useRef, useState } from "preact/hooks";
import { fetchPhrasebook, reviewDefinition } from "../../api/editor";
import type { DefinitionEditorProps } from "../../forms/DefinitionEditor";
import { SpecForm } from "../../forms/SpecForm";
import type { JsonObject } from "../../lib/json";
import { useRequest } from "../../lib/useRequest";
import type { Reference } from "../../model/definitions";
import { newDefinition, nounOf, openingOf, withDefinition } from "../../model/definitions";
import type { Definitions } from "../../model/encounterDraft";
import { overlayDefinitions, titleOf } from "../../model/encounterDraft";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { IconField } from "../../ui/IconPicker";
import type { Phrasebook } from "../../wire/types";
import type { Writing } from "./context";
import { useWriting, WritingContext } from "./context";
import { Dummy } from "./Dummy";
import { Menu } from "./menus";
import { SentenceForm } from "./SentenceForm";

const TYPING_PAUSE = 150;
const OWN_WORDS = ["name", "variant_of", "icon"];

/** `EditorPanel` is the whole editor: a definition's sentences or form, what its card will say, and its dummy. */
export function EditorPanel(props: DefinitionEditorProps) {
  const { response: book, problem } = useRequest(props.access.rules, () => fetchPhrasebook(props.access));
  if (problem) return <ErrorMessage text={`The editor cannot open. ${problem}`} />;
  return book ? <OpenEditor {...props} book={book} /> : <p class="faint">Opening the editor…</p>;
}

function OpenEditor({ access, own, opened, set, book }: DefinitionEditorProps & { book: Phrasebook }) {
  const definitions = overlayDefinitions(book.catalog.definitions, own);
  const find = ([section, id]: Reference) => definitions[section]?.[id];
  const [visited, setVisited] = useState<Reference[]>([]);
  const trail = [opened, ...visited.filter(find)];
  const [reference = opened, previous] = trail.toReversed();
  const [section, id] = reference;
  const definition = find(reference) ?? {};
  const [help, explain] = useState("");

  // One choice can make two changes, and the second must be made to what the first left.
  const latest = useRef<Definitions>(own);
  latest.current = own;
  function put(where: Reference, changed: JsonObject) {
    latest.current = withDefinition(latest.current, where, changed);
    set(latest.current);
  }

  function visit(others: Reference[]) {
    setVisited(others);
    explain("");
  }

  const open = (other: Reference) => visit([...trail.slice(1), other]);
  const writing: Writing = {
    book,
    definitions,
    opening: openingOf(definition, book.openings),
    explain,
    open,
    create(itsSection, name, use) {
      const [itsId, made] = newDefinition(definitions[itsSection], name);
      put([itsSection, itsId], made);
      use(itsId);
      open([itsSection, itsId]);
    },
  };
  const written = { definitions: own, section, id };
  const review = useRequest(JSON.stringify(written), () => reviewDefinition(access, written), TYPING_PAUSE);
  const fault = review.problem ?? review.response?.fault;
  const form = { record: definition, set: (changed: JsonObject) => put(reference, changed) };
  const sentence = book.sentences[book.sections[section] ?? ""];
  return (
    <WritingContext value={writing}>
      <div class="definition-editor" key={String(reference)}>
        {previous && (
          <button type="button" onClick={() => visit(trail.slice(1, -1))}>
            ← Back to {titleOf(find(previous) ?? {}, previous[1])}
          </button>
        )}
        {sentence ? (
          <>
            <TextBox label="Name" field="name" {...form} />
            <ReadyOnes reference={reference} {...form} />
            <SentenceForm whole sentence={sentence} {...form} />
            <TextBox label="Your own words for its card" field="text" {...form} />
            <IconField
              value={definition.icon as string | undefined}
              set={(icon) => form.set({ ...definition, icon })}
            />
          </>
        ) : (
          <>
            <ReadyOnes reference={reference} {...form} />
            <SpecForm specs={book.catalog.forms[section]} catalog={{ ...book.catalog, definitions }} {...form} />
          </>
        )}
        <div class={fault ? "reading faulty" : "reading"}>
          {help && <p class="help">{help}</p>}
          <div role="status" aria-label="Its card" aria-busy={review.stale} tabindex={0}>
            <h3>{fault ? "Not finished" : "Its card will say"}</h3>
            {fault ?? review.response?.summary}
          </div>
        </div>
        <Dummy access={access} written={written} sound={!fault} />
      </div>
    </WritingContext>
  );
}

interface FormProps {
  record: JsonObject;
  set(record: JsonObject): void;
}

function TextBox({ label, field, record, set }: FormProps & { label: string; field: "name" | "text" }) {
  const box = {
    value: String(record[field] ?? ""),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      set({ ...record, [field]: currentTarget.value || undefined }),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either box is one.
    <label class="rubric">
      <span>{label}</span>
      {field === "name" ? (
        <input type="text" maxLength={100} {...box} />
      ) : (
        <textarea rows={2} maxLength={1000} {...box} />
      )}
    </label>
  );
}

/** While a definition has nothing but a name, it can become a copy of another. */
function ReadyOnes({ reference: [section, id], record, set }: FormProps & { reference: Reference }) {
  const { book, definitions } = useWriting();
  if (Object.keys(record).some((key) => !OWN_WORDS.includes(key))) return null;
  const alike = Object.keys(book.sections).filter((other) => book.sections[other] === book.sections[section]);
  const from = (source: Definitions, group: string) =>
    (alike.length > 0 ? alike : [section])
      .flatMap((other) =>
        Object.entries(source[other] ?? {}).filter(([key]) => other !== section || key !== id || source === book.ready),
      )
      .map(([key, one]) => ({
        label: titleOf(one, key),
        group,
        choose: () => set({ ...one, name: record.name, variant_of: record.variant_of }),
      }))
      .sort((one, other) => one.label.localeCompare(other.label));
  const items = [...from(book.ready, "Examples"), ...from(definitions, "Already defined")];
  const label = `Start from a ready ${nounOf(section)}`;
  return items.length > 0 ? <Menu adds label={label} face={`${label}…`} items={items} /> : null;
}
