/** The buttons that put things in the library. */
import { useState } from "preact/hooks";
import { SendButton } from "../../widgets/SendButton";
import { spoken } from "../../widgets/words";
import { Refused } from "../../wire/api";
import type { Kept } from "../../wire/types";
import { type IfTaken, keep, keepFoes } from "../api";
import { ask } from "../ask";
import { type Desk, useDesk } from "../desk";
import { type Newcomer, nameOf, underRules } from "../draft";

const NAME_TAKEN = 409;

/** Sends, and if the library has something else by that name, asks what to do. `send` gives the words of success. */
function keepAsking(desk: Desk, send: (ifTaken: IfTaken) => Promise<string>): Promise<void> {
  return desk.attempt("That cannot be kept", async () => {
    const done = await send("ask").catch(async (error) => {
      if (!(error instanceof Refused && error.status === NAME_TAKEN)) throw error;
      const sentences = [error.message, "What is replaced stays in the library as an older version."];
      const answer = await ask(sentences, { replace: "Replace", keep_both: "Keep both" });
      return answer && send(answer);
    });
    desk.keepings.value++;
    return done;
  });
}

/** Asks for a name, and keeps a part of the draft under it. */
export function KeepButton({ kind, foe }: { kind: Kept["kind"]; foe?: Newcomer }) {
  const desk = useDesk();
  const [name, setName] = useState<string | null>(null);
  const usual = foe ? nameOf(foe, foe.id).replace(/ \d{1,2}$/, "") : desk.draft.value.title;

  function submit(event: Event) {
    event.preventDefault();
    if (desk.busy.value) return;
    keepAsking(desk, async (ifTaken) => {
      const kept = await keep(
        desk.key,
        kind,
        name ?? "",
        { ...desk.whole, ...(foe && { combatants: [foe] }) },
        ifTaken,
      );
      setName(null);
      return `${kept.name} is in the library.`;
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
        placeholder="A name"
        required
        pattern=".*\S.*"
        maxLength={100}
        value={name}
        ref={focusOnce}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="primary" aria-busy={desk.busy.value}>
        Keep
      </button>
    </form>
  );
}

const focusOnce = (input: HTMLInputElement | null) => input?.focus();

/** Keeps each of these sheets, which are written for these rules, as a foe under its own name. */
export function KeepAll({ rules, foes }: { rules: string; foes: Newcomer[] }) {
  const desk = useDesk();
  const send = () =>
    keepAsking(desk, async (ifTaken) => {
      const kept = await keepFoes(desk.key, underRules(desk.whole, rules), foes, ifTaken);
      const elsewhere = rules === desk.draft.value.rules ? "" : `, for the rules ${spoken(rules)}`;
      return `${kept.length === 1 ? `${kept[0]?.name} is` : `All ${kept.length} are`} in the library${elsewhere}.`;
    });
  return <SendButton send={send}>Keep all {foes.length} in the library</SendButton>;
}
