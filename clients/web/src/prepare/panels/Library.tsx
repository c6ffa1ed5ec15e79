import { useEffect, useState } from "preact/hooks";
import { Problem } from "../../widgets/Problem";
import { SendButton } from "../../widgets/SendButton";
import { spoken } from "../../widgets/words";
import type { Kept } from "../../wire/types";
import { discard, listLibrary, merge, restore, takeOut } from "../api";
import { ask } from "../ask";
import { type Desk, useDesk } from "../desk";
import { enlisted, overlaid, slug, withMap } from "../draft";
import { changeMap } from "../files";
import { Quantity } from "../forms/inputs";
import { Remove } from "../forms/Rubrics";
import { COPIES } from "./Combatants";
import { EarlierDrafts, when } from "./EarlierDrafts";
import { KeepButton } from "./Keeping";

const SHELVES: Record<Kept["kind"], { heading: string; verb: string; from: string }> = {
  encounter: { heading: "Prepared encounters", verb: "Load", from: "Keep this one, for the lobby or a table’s next." },
  foe: { heading: "Foes", verb: "Add", from: "Keep one from its sheet, or many from a roster." },
  map: { heading: "Maps", verb: "Use", from: "Keep one from the Map tab." },
  house_rules: { heading: "House rules", verb: "Use", from: "Keep a set from the Rules tab." },
};
/** On one shelf. The rest are found by searching. */
const MOST_SHOWN = 30;

/** Puts it in the draft, and says so. */
async function take(desk: Desk, { id, kind, name }: Kept, copies: number, version?: number): Promise<string> {
  const taken = await takeOut(desk.key, id, version);
  await desk.hold(taken.pictures);
  if (kind === "encounter") desk.replace(() => taken, `loading ${name}`);
  if (kind === "map") changeMap(desk, name, (draft) => withMap(draft, taken.map));
  if (kind === "house_rules")
    desk.replace((draft) => ({ ...draft, house_rules: taken.house_rules }), `the house rules ${name}`);
  if (kind === "foe") {
    const { definitions, combatants } = await merge(desk.key, desk.draft.value.definitions, taken);
    const foes = combatants.map((one) => ({ ...one, id: slug(name) || one.id }));
    desk.change((draft) => enlisted({ ...draft, definitions: overlaid(definitions, draft.definitions) }, foes, copies));
  }
  return `${name} is in the draft.`;
}

export function Library() {
  const desk = useDesk();
  const [listing, setListing] = useState<Kept[] | Error | null>(null);
  const list = () => listLibrary(desk.key).then(setListing, setListing);
  useEffect(() => void list(), [desk.keepings.value]);
  return (
    <>
      {listing === null && <p class="faint">Looking in the library…</p>}
      {listing instanceof Error && (
        <div class="passage">
          <Problem text={`The library cannot be read. ${listing.message}`} />
          <SendButton send={list}>Try again</SendButton>
        </div>
      )}
      {Array.isArray(listing) && <Shelves listing={listing} />}
      {listing !== null && <EarlierDrafts />}
    </>
  );
}

function Shelves({ listing }: { listing: Kept[] }) {
  const { rules } = useDesk().draft.value;
  const [sought, setSought] = useState("");
  const [copies, setCopies] = useState(1);
  const words = slug(sought).split("_");
  const suits = (kept: Kept) => kept.kind === "encounter" || !kept.rules || kept.rules === rules;
  const found = (kept: Kept) => words.every((word) => !word || slug(kept.name).includes(word));
  return (
    <>
      {listing.length > 0 && (
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search by name"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      {Object.entries(SHELVES).map(([kind, { heading, from }]) => {
        const all = listing.filter((kept) => kept.kind === kind);
        const [suited, unsuited] = [all.filter(suits), all.filter((kept) => !suits(kept))];
        const shelf = suited.filter(found);
        return (
          <div class="passage" key={kind}>
            <h3>{heading}</h3>
            <div class="errand">
              {kind === "foe" && suited.length > 0 && (
                <Quantity label="How many" {...COPIES} value={copies} set={setCopies} />
              )}
            </div>
            <ul class="rows">
              {shelf.slice(0, MOST_SHOWN).map((kept) => (
                <Entry key={kept.id} kept={kept} copies={copies} />
              ))}
            </ul>
            <p class="faint">
              {all.length === 0 && `None yet. ${from}`}
              {suited.length > 0 && shelf.length === 0 && "None by that name."}
              {shelf.length > MOST_SHOWN && `And ${shelf.length - MOST_SHOWN} more: search for them by name.`}
              {unsuited.length > 0 && ` Under the rules ${spoken(unsuited[0]?.rules ?? "")}: ${unsuited.length}.`}
            </p>
            <div class="errand">{kind === "encounter" && <KeepButton kind="encounter" />}</div>
          </div>
        );
      })}
    </>
  );
}

function Entry({ kept, copies }: { kept: Kept; copies: number }) {
  const desk = useDesk();
  const { id, kind, name, versions = [] } = kept;
  const { verb } = SHELVES[kind];
  const older = versions.slice(0, -1).reverse();
  const use = (version?: number) => desk.attempt(`${name} cannot be used`, () => take(desk, kept, copies, version));
  const alter = (unless: string, request: () => Promise<unknown>, done: string) =>
    desk.attempt(unless, async () => {
      await request();
      desk.keepings.value++;
      return done;
    });
  const bringBack = (version: number) =>
    alter(
      `${name} is as it was`,
      () => restore(desk.key, id, version),
      `Version ${version} of ${name} is the current one again.`,
    );

  async function remove() {
    const question = `Delete ${name}${older.length > 0 ? `, in all its ${versions.length} versions` : ""}?`;
    if (!(await ask([question, "This cannot be undone."], { delete: "Delete for good" }))) return;
    await alter(`${name} is kept`, () => discard(desk.key, id), "It is deleted.");
  }

  return (
    <li class="kept">
      <b>{name}</b>
      <SendButton aria-label={`${verb} ${name}`} send={() => use()}>
        {verb}
      </SendButton>
      <Remove what={name} remove={remove} />
      {older.length > 0 && (
        <details>
          <summary class="faint">Older versions ({older.length})</summary>
          <ul class="rows">
            {older.map(({ number, kept_at }) => (
              <li key={number}>
                <span>
                  Version {number} {kept_at && <small>{when(kept_at)}</small>}
                </span>
                <SendButton aria-label={`${verb} version ${number} of ${name}`} send={() => use(number)}>
                  {verb}
                </SendButton>
                <SendButton aria-label={`Restore version ${number} of ${name}`} send={() => bringBack(number)}>
                  Restore
                </SendButton>
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
