import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { openTable } from "../../../features/encounters/openTable";
import { storedSignal } from "../../../lib/localStorage";
import { serverPath, staticPath } from "../../../lib/serverPath";
import { rulesName } from "../../../lib/text";
import { MOST_COMBATANTS, templatesIn } from "../../../model/encounterDraft";
import { goToTable } from "../../../state/ownSeats";
import { ErrorMessage } from "../../../ui/ErrorMessage";
import { SendButton } from "../../../ui/SendButton";
import type { Catalog } from "../../../wire/types";
import { targetTable } from "../beginFight";
import { FoeRows } from "./FoeRows";
import { PartyRows } from "./PartyRows";
import type { Foes, Remembered } from "./quickFight";
import { countFault, heroesOf, isInParty, quickDraft } from "./quickFight";
import { RosterBox, useRoster } from "./RosterBox";

const BLANK: Remembered = { rules: new URLSearchParams(location.search).get("rules") ?? "", party: [], roster: "" };

/**
 * `QuickFightPage` takes names and templates, or a pasted roster, to round one of a fight with no map. At a table
 * that has a party, it asks only for the foes and for whoever joins, and remembers neither.
 */
export function QuickFightPage({ hostKey, catalogs }: { hostKey: string; catalogs: Catalog[] }) {
  const [form] = useState(() => (targetTable ? signal(BLANK) : storedSignal("counterturn.quick-fight", BLANK)));
  const [foesByRules, setFoes] = useState<Record<string, Foes[]>>({});
  const [tries, setTries] = useState(0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const change = (changed: Partial<Remembered>) => {
    form.value = { ...form.value, ...changed };
  };
  const { party, roster } = form.value;
  const { rules = "", definitions = {} } = catalogs.find((it) => it.rules === form.value.rules) ?? catalogs[0] ?? {};
  const [templates, foes] = [templatesIn(definitions), foesByRules[rules] ?? []];
  const reading = useRoster(hostKey, rules, roster);
  const pasted = reading?.combatants ?? [];
  const partyIsPasted = pasted.some(isInParty);
  const listed = partyIsPasted ? pasted : [...heroesOf(party, templates), ...pasted];
  const total = foes.reduce((sum, row) => sum + (countFault(row) ? 0 : +row.count), listed.length);
  const faults = {
    party: targetTable || reading?.fault || listed.some(isInParty) ? null : "Type at least one hero’s name.",
    foes: foes.length > 0 || reading?.fault || !pasted.every(isInParty) ? null : "Tap at least one foe.",
    total: total > MOST_COMBATANTS ? `That makes ${total} combatants, and the most is ${MOST_COMBATANTS}.` : null,
  };
  const showsFaults = tries > 0 && !!reading;

  useEffect(() => {
    document.title = "Quick fight · Counterturn";
  }, []);
  useEffect(() => void document.querySelector("[role=alert]")?.scrollIntoView({ block: "center" }), [tries]);

  async function start() {
    setRefusal(null);
    if (reading?.fault || Object.values(faults).some(Boolean) || foes.some(countFault)) return setTries(tries + 1);
    try {
      const hosted = await openTable(hostKey, quickDraft(rules, listed, foes), targetTable, true);
      if (!hosted) return;
      if (!partyIsPasted) change({ roster: "" });
      await goToTable(hosted);
    } catch (error) {
      setRefusal(`The fight cannot be started: ${(error as Error).message}`);
    }
  }

  return (
    <main class="lobby quick-fight">
      <header>
        <a href={serverPath()} aria-label="Lobby">
          <img src={staticPath("icon.svg")} alt="" width="32" height="32" />
        </a>
        <h1>Quick fight</h1>
      </header>
      {!targetTable && (
        <fieldset class="chips" aria-label="Rule system">
          {catalogs.map((it) => (
            <button
              type="button"
              key={it.rules}
              aria-pressed={it.rules === rules}
              onClick={() => change({ rules: it.rules })}
            >
              {rulesName(it.rules)}
            </button>
          ))}
        </fieldset>
      )}
      <section aria-label="The party">
        <h2>The party</h2>
        {targetTable && <p class="faint">The table’s party goes on as it stands. Name only those who join it.</p>}
        {partyIsPasted ? (
          <p class="faint">It is in the roster, below.</p>
        ) : (
          <PartyRows
            party={party}
            templates={templates}
            set={(heroes) => change({ party: heroes })}
            pasteRoster={(cells) => change({ roster: cells })}
          />
        )}
        <ErrorMessage text={showsFaults ? faults.party : null} />
      </section>
      <section aria-label="The foes">
        <h2>
          The foes <small>Each tap adds one.</small>
        </h2>
        <FoeRows foes={foes} templates={templates} set={(rows) => setFoes({ ...foesByRules, [rules]: rows })} />
        <ErrorMessage text={showsFaults ? faults.foes : null} />
      </section>
      <section aria-label="A roster">
        <RosterBox text={roster} reading={reading} set={(cells) => change({ roster: cells })} />
      </section>
      <footer>
        <ErrorMessage text={faults.total ?? refusal} />
        <SendButton class="primary" disabled={!reading} send={start}>
          Start the fight
        </SendButton>
      </footer>
    </main>
  );
}
