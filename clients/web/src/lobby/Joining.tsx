import { useEffect, useState } from "preact/hooks";
import { forgetInvitation, type KeptWish, keepWish, keptWish } from "../secrets";
import { Badge } from "../widgets/Badge";
import { Check } from "../widgets/Check";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";
import { Refused, readInvitation, sendWish } from "../wire/api";
import { randomWord } from "../wire/outbox";
import type { Named, Welcome, Wish } from "../wire/types";
import { browserName } from "./browserName";
import { KeptSeats } from "./KeptSeats";

const ASK_AGAIN_MS = 700;
const OWN_NAME = "counterturn.name";

/** Where the open invitation leads: pick a free character, claim a seat back, or watch. */
export function Joining({ table, invitation }: { table: string; invitation: string }) {
  const [welcome, setWelcome] = useState<Welcome | null>(null);
  const [asked, setAsked] = useState(() => keptWish(table));
  const [code, setCode] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function sitDown(secret: string) {
    keepWish(table, null);
    forgetInvitation(table);
    location.replace(`/t/${table}#${secret}`);
  }

  /** If another tab has asked meanwhile, this one waits with it: a browser has one claim. */
  function choose(what: Omit<Wish, "ticket">) {
    const wish = { ticket: randomWord(), device: browserName, ...what };
    keepWish(table, keptWish(table) ?? { invitation, wish });
    setAsked(keptWish(table));
  }

  function turnBack(error?: Error) {
    keepWish(table, null);
    setProblem(error?.message ?? null);
    setAsked(null);
    setCode(null);
  }

  /** The GM may have let this browser in a moment ago, and signed the seat's old device out for it. */
  async function withdraw({ invitation, wish }: KeptWish) {
    try {
      const { secret } = await sendWish(invitation, table, { ...wish, withdraw: true });
      if (secret) sitDown(secret);
      else turnBack();
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  useEffect(() => {
    if (asked) return;
    readInvitation(invitation, table).then(setWelcome, (error: Error) => {
      setWelcome(null);
      setProblem(error.message);
    });
  }, [asked]);

  // The same wish is sent until it is granted or refused: the GM has to answer, or the network to come back.
  useEffect(() => {
    let wanted = true;
    async function ask(asked: KeptWish) {
      const answer = await sendWish(asked.invitation, table, asked.wish).catch((error: Error) => error);
      if (!wanted) return;
      if (answer instanceof Refused) return turnBack(asked.invitation === invitation ? answer : undefined);
      setProblem(answer instanceof Error ? answer.message : null);
      if (!(answer instanceof Error)) {
        if (answer.secret) return sitDown(answer.secret);
        setCode(answer.code ?? null);
      }
      setTimeout(() => wanted && ask(asked), ASK_AGAIN_MS);
    }
    if (asked) ask(asked);
    return () => {
      wanted = false;
    };
  }, [asked]);

  return (
    <main class="lobby joining">
      <header>
        <img src="/static/icon.svg" alt="" width="48" height="48" />
        <h1>{welcome?.title ?? "Counterturn"}</h1>
      </header>
      <Problem text={problem} />
      {!asked && <KeptSeats at={table} heading="You have a seat here" />}
      {welcome && !asked && <Choices welcome={welcome} choose={choose} />}
      <div role="status">
        {asked && <h2>{code ? "Waiting for the GM to let you in" : "Finding your seat…"}</h2>}
        {code && (
          <p>
            Tell them your code: <b class="code">{code}</b>
          </p>
        )}
      </div>
      {asked && code && <SendButton send={() => withdraw(asked)}>Cancel</SendButton>}
    </main>
  );
}

function Choices({
  welcome: { free, seats },
  ...props
}: {
  welcome: Welcome;
  choose(what: Omit<Wish, "ticket">): void;
}) {
  const [several, setSeveral] = useState<string[] | null>(null);
  const [name, setName] = useState(localStorage.getItem(OWN_NAME) ?? "");

  function choose(what: Omit<Wish, "ticket">) {
    localStorage.setItem(OWN_NAME, name);
    props.choose({ name, ...what });
  }

  function pick(id: string) {
    if (!several) choose({ combatants: [id] });
    else setSeveral(several.includes(id) ? several.filter((other) => other !== id) : [...several, id]);
  }

  return (
    <>
      <label class="own-name">
        Your name, if you like
        <input
          maxLength={40}
          autocomplete="nickname"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <h2>{free.length > 0 ? "Pick your character" : "Every character has a player"}</h2>
      <Faces faces={free} picked={several} pick={pick} />
      {free.length > 1 && (
        <Check checked={!!several} set={(on) => setSeveral(on ? [] : null)}>
          I play several
        </Check>
      )}
      {several && (
        <button
          type="button"
          class="primary"
          disabled={!several.length}
          onClick={() => choose({ combatants: several })}
        >
          Play these
        </button>
      )}
      {seats.length > 0 && <h2>Take your seat back</h2>}
      <Faces faces={seats} picked={null} pick={(seat) => choose({ seat })} />
      <button type="button" onClick={() => choose({})}>
        Just watch
      </button>
    </>
  );
}

function Faces({ faces, picked, pick }: { faces: Named[]; picked: string[] | null; pick(id: string): void }) {
  if (faces.length === 0) return null;
  return (
    <div class="cards">
      {faces.map(({ id, name }) => (
        <button type="button" class="face" key={id} aria-pressed={picked?.includes(id)} onClick={() => pick(id)}>
          <Badge name={name} color="side-party" />
          <b>{name}</b>
        </button>
      ))}
    </div>
  );
}
