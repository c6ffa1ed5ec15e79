import { useEffect, useState } from "preact/hooks";
import type { Kept } from "../../wire/types";
import { discard, keep, listLibrary, takeOut } from "../api";
import { useDesk } from "../desk";
import { type Draft, enlisted, type Newcomer, nameOf, overlaid, slug, unplaced, withMap } from "../draft";
import { Quantity } from "../forms/inputs";
import { Remove } from "../forms/Rubrics";
import { COPIES } from "./Combatants";

const SHELVES: Record<Kept["kind"], { heading: string; verb: string; from: string }> = {
  encounter: { heading: "Prepared encounters", verb: "Load", from: "Keep this one, for the lobby or a table’s next." },
  foe: { heading: "Foes", verb: "Add", from: "Keep one from its sheet." },
  map: { heading: "Maps", verb: "Use", from: "Keep one from the Map tab." },
  house_rules: { heading: "House rules", verb: "Use", from: "Keep a set from the Rules tab." },
};

function using(draft: Draft, { kind, name }: Kept, taken: Draft, copies: number): Draft {
  if (kind === "encounter") return taken;
  if (kind === "map") return withMap(draft, taken.map);
  if (kind === "house_rules") return { ...draft, house_rules: taken.house_rules };
  const foes = taken.combatants.map((one) => ({ ...unplaced(one), id: slug(name) || one.id }));
  return enlisted({ ...draft, definitions: overlaid(taken.definitions, draft.definitions) }, foes, copies);
}

export function Library() {
  const desk = useDesk();
  const [listing, setListing] = useState<Kept[]>([]);
  const [copies, setCopies] = useState(1);
  const [doomed, setDoomed] = useState<string | null>(null);
  const list = () => listLibrary(desk.key).then(setListing, (error) => desk.fail("The library is shut", error));
  useEffect(() => void list(), []);

  const use = (kept: Kept) =>
    desk.attempt(`${kept.name} cannot be used`, async () => {
      const taken = await takeOut(desk.key, kept.id);
      await desk.hold(taken.pictures);
      desk.change((draft) => using(draft, kept, taken, copies));
      return `${kept.name} is in the draft.`;
    });
  const remove = ({ id, name }: Kept) => desk.attempt(`${name} is kept`, () => discard(desk.key, id).then(setListing));
  const suits = ({ kind, rules }: Kept) => kind === "encounter" || !rules || rules === desk.draft.value.rules;

  return (
    <>
      {Object.entries(SHELVES).map(([kind, { heading, verb, from }]) => {
        const shelf = listing.filter((kept) => kept.kind === kind && suits(kept));
        return (
          <div class="passage" key={kind}>
            <h3>{heading}</h3>
            {shelf.length === 0 && <p class="faint">None yet. {from}</p>}
            <ul class="rows">
              {shelf.map((kept) => (
                <li key={kept.id}>
                  <b>{kept.name}</b>
                  <button type="button" aria-label={`${verb} ${kept.name}`} onClick={() => use(kept)}>
                    {verb}
                  </button>
                  {doomed === kept.id ? (
                    <button type="button" class="flaw" ref={(button) => button?.focus()} onClick={() => remove(kept)}>
                      Delete for good
                    </button>
                  ) : (
                    <Remove what={kept.name} remove={() => setDoomed(kept.id)} />
                  )}
                </li>
              ))}
            </ul>
            <div class="errand">
              {kind === "encounter" && <KeepButton kind="encounter" kept={list} />}
              {kind === "foe" && shelf.length > 0 && (
                <Quantity label="How many" {...COPIES} value={copies} set={setCopies} />
              )}
            </div>
          </div>
        );
      })}
    </>
  );
}

/** Asks for a name, and keeps a part of the draft under it. */
export function KeepButton({ kind, foe, kept }: { kind: Kept["kind"]; foe?: Newcomer; kept?(): void }) {
  const desk = useDesk();
  const [name, setName] = useState<string | null>(null);
  const usual = foe ? nameOf(foe, foe.id).replace(/ \d+$/, "") : desk.draft.value.title;

  function submit(event: Event) {
    event.preventDefault();
    desk.attempt("That cannot be kept", async () => {
      const done = await keep(desk.key, kind, name ?? "", { ...desk.whole, ...(foe && { combatants: [foe] }) });
      setName(null);
      kept?.();
      return `${done.name} is in the library.`;
    });
  }

  if (name === null) {
    return (
      <button type="button" onClick={() => setName(usual)}>
        Keep in the library
      </button>
    );
  }
  return (
    <form class="write-in" onSubmit={submit}>
      <input
        type="text"
        aria-label="Name in the library"
        placeholder="A name. One in use is replaced."
        required
        pattern=".*\S.*"
        maxLength={100}
        value={name}
        ref={focusOnce}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="primary">
        Keep
      </button>
    </form>
  );
}

const focusOnce = (input: HTMLInputElement | null) => input?.focus();
