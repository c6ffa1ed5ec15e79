import { useEffect, useState } from "preact/hooks";
import { previewRoster } from "../../../api/preparing";
import { humanize } from "../../../lib/text";
import type { DraftCombatant } from "../../../model/encounterDraft";
import { emptyDraft, MOST_COMBATANTS, nameOf } from "../../../model/encounterDraft";
import { ErrorMessage } from "../../../ui/ErrorMessage";

const TYPING_PAUSE = 250;

/** What the server makes of pasted cells. */
export interface Reading {
  combatants: DraftCombatant[];
  remarks: string[];
  fault?: string;
}

const NOBODY: Reading = { combatants: [], remarks: [] };

async function read(key: string, rules: string, text: string): Promise<Reading> {
  const roster = await previewRoster(key, emptyDraft(rules), { text, choices: { rules } });
  if (roster.fault) throw new Error(roster.fault);
  return { combatants: roster.combatants as DraftCombatant[], remarks: roster.remarks };
}

/** Reads pasted cells under these rules. It gives null while the server has yet to answer. */
export function useRoster(key: string, rules: string, text: string): Reading | null {
  const [last, setLast] = useState<{ rules: string; text: string; reading: Reading }>();
  useEffect(() => {
    if (!text.trim()) return;
    let wanted = true;
    const pause = setTimeout(async () => {
      const reading = await read(key, rules, text).catch((error: Error) => ({ ...NOBODY, fault: error.message }));
      if (wanted) setLast({ rules, text, reading });
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [rules, text]);
  if (!text.trim()) return NOBODY;
  return last?.rules === rules && last.text === text ? last.reading : null;
}

/** `RosterBox` takes cells from a spreadsheet, and says whom it finds in them on each side. */
export function RosterBox({ text, reading, set }: { text: string; reading: Reading | null; set(text: string): void }) {
  const listed = reading?.combatants.slice(0, MOST_COMBATANTS) ?? [];
  const namesOn = (side?: string) => listed.filter((one) => one.side === side).map((one) => nameOf(one, one.id));
  return (
    <>
      <div class="rubric">
        <label for="cells">Or paste a roster from a spreadsheet, with its headings</label>
        <textarea
          id="cells"
          rows={text ? 4 : 2}
          placeholder={"Name\tTeam\tTemplate\tCount"}
          value={text}
          onInput={(event) => set(event.currentTarget.value)}
        />
      </div>
      <ErrorMessage text={reading?.fault && `The roster cannot be used: ${reading.fault}`} />
      <div role="status">
        {!reading && <p class="faint">Reading…</p>}
        {[...new Set(listed.map(({ side }) => side))].map((side) => (
          <p key={side}>
            <b>{humanize(side ?? "")}:</b> {namesOn(side).join(", ")}
          </p>
        ))}
        {reading?.remarks.map((remark) => (
          <p class="faint" key={remark}>
            {remark}
          </p>
        ))}
      </div>
      {text && (
        <button type="button" onClick={() => set("")}>
          Clear the roster
        </button>
      )}
    </>
  );
}
