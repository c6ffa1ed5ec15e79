import { useEffect, useRef, useState } from "preact/hooks";
import { fetchPhrasebook, reviewDefinition } from "../../api/editor";
import { fetchLibraryItem, listLibrary, saveToLibrary } from "../../api/preparing";
import { DefinitionEditor } from "../../forms/DefinitionEditor";
import { unlessNameIsTaken } from "../../forms/unlessNameIsTaken";
import { storedSignal } from "../../lib/localStorage";
import { humanize } from "../../lib/text";
import { useRequest } from "../../lib/useRequest";
import type { Reference } from "../../model/definitions";
import { newDefinition, nounOf, withDefinition } from "../../model/definitions";
import type { Definitions } from "../../model/encounterDraft";
import { emptyDraft, overlayDefinitions, titleOf } from "../../model/encounterDraft";
import { useTable } from "../../state/context";
import { hostKey } from "../../state/credentials";
import { AddWordInput } from "../../ui/AddWordInput";
import { askInDialog } from "../../ui/askInDialog";
import { Checkbox } from "../../ui/Checkbox";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { Catalog, LibraryItem } from "../../wire/types";

interface Invention {
  own: Definitions;
  opened: Reference;
}

/** What the GM has begun and not yet given. It outlasts the dialog and a reload, since a fight keeps interrupting. */
const begun = storedSignal<Invention | null>(`counterturn.invention.${location.pathname}`, null);

/** `InventButton` lets the GM write a spell, an ability, a condition or gear for a combatant, or take one ready made. */
export function InventButton({ who }: { who: string }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="chips">
      <button type="button" onClick={() => setOpen(true)}>
        Invent something, or take it from the library
      </button>
      {open && <InventDialog who={who} closed={() => setOpen(false)} />}
    </div>
  );
}

function InventDialog({ who, closed }: { who: string; closed(): void }) {
  const table = useTable();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const access = { key: table.secret, table: table.id, rules: "" };
  const { response: book, problem } = useRequest("", () => fetchPhrasebook(access));
  const [said, say] = useState<string | Error | null>(null);
  const [ticked, setTicked] = useState(true);
  const invention = begun.value;
  const catalog = book?.catalog;
  const [name, key] = [table.nameOf(who), hostKey()];
  const attempt = (task: () => Promise<string | null>) => task().then(say, say);

  async function give({ own, opened: [section, id] }: Invention) {
    const { fault, needed } = await reviewDefinition(access, { definitions: own, section, id });
    if (fault) throw new Error(fault);
    const how = { weapons: { hand: ticked ? "main" : undefined }, conditions: { openly: ticked } }[section];
    const step = { do: "grant", target: who, section, what: id, definitions: needed, ...how };
    if (!(await table.act({ by: "gm", step }))) throw new Error(table.notice.value ?? "It was not given.");
    begun.value = null;
    dialog.current?.close();
    return null;
  }

  async function keep({ own, opened }: Invention, { rules, definitions: known }: Catalog, key: string) {
    const definitions = overlayDefinitions(known, own);
    const title = titleOf(definitions[opened[0]]?.[opened[1]] ?? {}, opened[1]);
    const draft = { ...emptyDraft(rules), definitions };
    const item = await unlessNameIsTaken((ifTaken) => saveToLibrary(key, "definition", title, draft, ifTaken, opened));
    return item ? `${item.name} is in the library.` : null;
  }

  const option =
    invention &&
    { weapons: "In the main hand", conditions: "As a condition that can end, and not a trait" }[invention.opened[0]];
  return (
    <dialog
      class="folio"
      ref={dialog}
      aria-label={`Something new for ${name}`}
      onClose={closed}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="leaf">
        <h2>Something new for {name}</h2>
        <ErrorMessage text={problem} />
        {catalog && !invention && <Beginning catalog={catalog} failed={say} />}
        {invention && (
          <>
            <DefinitionEditor
              access={access}
              {...invention}
              set={(own) => {
                begun.value = { ...invention, own };
                say(null);
              }}
            />
            <div class="chips">
              {catalog && key && (
                <SendButton send={() => attempt(() => keep(invention, catalog, key))}>Keep in the library</SendButton>
              )}
              <button type="button" onClick={discard}>
                Begin another
              </button>
            </div>
          </>
        )}
      </div>
      <div class="chips">
        {said instanceof Error ? <ErrorMessage text={said.message} /> : said && <p role="status">{said}</p>}
        {option && (
          <Checkbox checked={ticked} set={setTicked}>
            {option}
          </Checkbox>
        )}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        {invention && (
          <SendButton class="primary" send={() => attempt(() => give(invention))}>
            Give it to {name}
          </SendButton>
        )}
      </div>
    </dialog>
  );
}

async function discard() {
  if (await askInDialog(["Discard what you have written here?"], { discard: "Discard it" })) begun.value = null;
}

/** Asks what kind of thing it is to be and what it is called, and lists those of that kind that the library has. */
function Beginning({ catalog: { rules, definitions }, failed }: { catalog: Catalog; failed(error: Error): void }) {
  const [section, setSection] = useState("abilities");
  const key = hostKey();
  const { response: library = [], problem } = useRequest("", async () => (key ? listLibrary(key) : []));
  const kept = library.filter((item) => item.rules === rules && item.definition?.[0] === section);

  function begin(name: string) {
    const [id, made] = newDefinition(definitions[section], name);
    begun.value = { own: withDefinition({}, [section, id], made), opened: [section, id] };
  }

  async function take({ id, definition }: LibraryItem) {
    const taken = await fetchLibraryItem(key ?? "", id);
    if (definition) begun.value = { own: taken.definitions, opened: definition };
  }

  return (
    <>
      <div class="chips">
        {Object.keys(definitions)
          .filter((one) => one !== "sheets")
          .map((one) => (
            <button type="button" key={one} aria-pressed={one === section} onClick={() => setSection(one)}>
              {humanize(nounOf(one))}
            </button>
          ))}
      </div>
      <AddWordInput label={`Name of a new ${nounOf(section)}`} add={begin} />
      <h3>In the library</h3>
      <div class="chips">
        {kept.map((item) => (
          <SendButton key={item.id} send={() => take(item).catch(failed)}>
            {item.name}
          </SendButton>
        ))}
      </div>
      {kept.length === 0 && (
        <p class="faint">{problem ?? (key ? `No ${section} yet.` : "It opens on a device that has the host key.")}</p>
      )}
    </>
  );
}
