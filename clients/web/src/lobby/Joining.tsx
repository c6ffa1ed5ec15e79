import { useEffect, useState } from "preact/hooks";
import { forgetInvitation } from "../secrets";
import { initials } from "../table/sides";
import { Check } from "../widgets/Check";
import { Problem } from "../widgets/Problem";
import { Refused, readInvitation, sendWish } from "../wire/api";
import { randomWord } from "../wire/outbox";
import type { Named, Welcome, Wish } from "../wire/types";

const ASK_AGAIN_MS = 700;

interface Props {
  table: string;
  invitation: string;
  /** The secret of a seat that this browser has at the table already. */
  knownSeat: string | null;
}

/** Where the open invitation leads: pick a free character, claim a seat back, or watch. */
export function Joining({ table, invitation, knownSeat }: Props) {
  const [welcome, setWelcome] = useState<Welcome | null>(null);
  const [wish, setWish] = useState<Wish | null>(null);
  const [code, setCode] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function sitDown(secret: string) {
    forgetInvitation(table);
    location.replace(`/t/${table}#${secret}`);
  }

  function turnBack(error?: Error) {
    setProblem(error?.message ?? null);
    setWish(null);
    setCode(null);
  }

  useEffect(() => {
    if (wish) return;
    readInvitation(invitation, table).then(setWelcome, (error: Error) => {
      setWelcome(null);
      setProblem(error.message);
    });
  }, [wish]);

  // The same wish is sent until it is granted or refused: the GM has to answer, or the network to come back.
  useEffect(() => {
    let wanted = true;
    async function ask(wish: Wish) {
      const answer = await sendWish(invitation, table, wish).catch((error: Error) => error);
      if (!wanted) return;
      if (answer instanceof Refused) return turnBack(answer);
      setProblem(answer instanceof Error ? answer.message : null);
      if (!(answer instanceof Error)) {
        if (answer.secret) return sitDown(answer.secret);
        setCode(answer.code ?? null);
      }
      setTimeout(() => wanted && ask(wish), ASK_AGAIN_MS);
    }
    if (wish) ask(wish);
    return () => {
      wanted = false;
    };
  }, [wish]);

  return (
    <main class="lobby joining">
      <header>
        <img src="/static/icon.svg" alt="" width="48" height="48" />
        <h1>{welcome?.title ?? "Counterturn"}</h1>
      </header>
      <Problem text={problem} />
      {knownSeat && !wish && (
        <button type="button" class="primary" onClick={() => sitDown(knownSeat)}>
          Back to your seat
        </button>
      )}
      {welcome && !wish && <Choices welcome={welcome} choose={(what) => setWish({ ticket: randomWord(), ...what })} />}
      <div role="status">
        {wish && <h2>{code ? "Waiting for the GM to let you in" : "Finding your seat…"}</h2>}
        {code && (
          <p>
            Tell them your code: <b class="code">{code}</b>
          </p>
        )}
      </div>
      {code && (
        <button type="button" onClick={() => turnBack()}>
          Cancel
        </button>
      )}
    </main>
  );
}

function Choices({ welcome: { free, seats }, choose }: { welcome: Welcome; choose(what: Omit<Wish, "ticket">): void }) {
  const [several, setSeveral] = useState<string[] | null>(null);

  function pick(id: string) {
    if (!several) choose({ combatants: [id] });
    else setSeveral(several.includes(id) ? several.filter((other) => other !== id) : [...several, id]);
  }

  return (
    <>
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
          <span class="badge side-party" aria-hidden="true">
            {initials(name)}
          </span>
          <b>{name}</b>
        </button>
      ))}
    </div>
  );
}
