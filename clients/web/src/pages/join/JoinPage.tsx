import { useEffect, useState } from "preact/hooks";
import { RequestRefused } from "../../api/http";
import { readInvitation, sendWish } from "../../api/tables";
import { OwnSeatList } from "../../features/signIn/OwnSeatList";
import { browserName } from "../../lib/browserName";
import { randomId } from "../../lib/randomId";
import { serverPath, staticPath } from "../../lib/serverPath";
import type { StoredWish } from "../../state/credentials";
import { forgetInvitation, storedWish, storeWish } from "../../state/credentials";
import { Checkbox } from "../../ui/Checkbox";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import { TokenBadge } from "../../ui/TokenBadge";
import type { Named, Welcome, Wish } from "../../wire/types";

const ASK_AGAIN_MS = 700;
const OWN_NAME = "counterturn.name";

/** `JoinPage` is where the open invitation leads. A guest picks a free character, claims a seat back, or watches. */
export function JoinPage({ table, invitation }: { table: string; invitation: string }) {
  const [welcome, setWelcome] = useState<Welcome | null>(null);
  const [asked, setAsked] = useState(() => storedWish(table));
  const [code, setCode] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function enterTable(secret: string) {
    storeWish(table, null);
    forgetInvitation(table);
    location.replace(serverPath(`t/${table}#${secret}`));
  }

  /** If another tab has asked meanwhile, this one waits with it: a browser has one claim. */
  function choose(what: Omit<Wish, "ticket">) {
    const wish = { ticket: randomId(), device: browserName, ...what };
    storeWish(table, storedWish(table) ?? { invitation, wish });
    setAsked(storedWish(table));
  }

  function turnBack(error?: Error) {
    storeWish(table, null);
    setProblem(error?.message ?? null);
    setAsked(null);
    setCode(null);
  }

  /** The GM may have let this browser in a moment ago, and signed the seat's old device out for it. */
  async function withdraw({ invitation, wish }: StoredWish) {
    try {
      const { secret } = await sendWish(invitation, table, { ...wish, withdraw: true });
      if (secret) enterTable(secret);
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
    async function ask(asked: StoredWish) {
      const answer = await sendWish(asked.invitation, table, asked.wish).catch((error: Error) => error);
      if (!wanted) return;
      if (answer instanceof RequestRefused) return turnBack(asked.invitation === invitation ? answer : undefined);
      setProblem(answer instanceof Error ? answer.message : null);
      if (!(answer instanceof Error)) {
        if (answer.secret) return enterTable(answer.secret);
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
        <img src={staticPath("icon.svg")} alt="" width="48" height="48" />
        <h1>{welcome?.title ?? "Counterturn"}</h1>
      </header>
      <ErrorMessage text={problem} />
      {!asked && <OwnSeatList at={table} heading="You have a seat here" />}
      {welcome && !asked && <SeatChoices welcome={welcome} choose={choose} />}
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

function SeatChoices({
  welcome: { free, seats, icons },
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
      <NameCards cards={free} icons={icons} picked={several} pick={pick} />
      {free.length > 1 && (
        <Checkbox checked={!!several} set={(on) => setSeveral(on ? [] : null)}>
          I play several
        </Checkbox>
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
      <NameCards cards={seats} icons={icons} picked={null} pick={(seat) => choose({ seat })} />
      <button type="button" onClick={() => choose({})}>
        Just watch
      </button>
    </>
  );
}

interface CardsProps {
  cards: Named[];
  icons: Welcome["icons"];
  picked: string[] | null;
  pick(id: string): void;
}

function NameCards({ cards, icons, picked, pick }: CardsProps) {
  if (cards.length === 0) return null;
  return (
    <div class="cards">
      {cards.map(({ id, name }) => (
        <button type="button" class="face" key={id} aria-pressed={picked?.includes(id)} onClick={() => pick(id)}>
          <TokenBadge name={name} icon={icons?.[id]} color="side-party" />
          <b>{name}</b>
        </button>
      ))}
    </div>
  );
}
