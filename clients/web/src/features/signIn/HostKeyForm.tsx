import { useEffect, useState } from "preact/hooks";
import { RequestRefused } from "../../api/http";
import { listExamples } from "../../api/tables";
import { hostKey, storeHostKey } from "../../state/credentials";

const WRONG = "That host key is not this server’s.";

interface HostKey {
  /** The key that the server has accepted. Null if there is none, and undefined while one is being tried. */
  key: string | null | undefined;
  problem: string | null;
  enter(key: string): void;
}

/** Tries the key that was offered, and then the one that this browser has. Only a key that works is stored. */
export function useHostKey(offered: string | null): HostKey {
  const [key, setKey] = useState<string | null | undefined>(undefined);
  const [problem, setProblem] = useState<string | null>(null);

  async function tryEach(keys: (string | null)[]) {
    setProblem(null);
    for (const key of new Set(keys.filter((key) => key !== null))) {
      try {
        await listExamples(key);
        storeHostKey(key);
        return setKey(key);
      } catch (error) {
        setProblem(error instanceof RequestRefused ? WRONG : (error as Error).message);
      }
    }
    setKey(null);
  }

  useEffect(() => void tryEach([offered, hostKey()]), []);
  return {
    key,
    problem:
      key && problem === WRONG ? "That link’s host key is wrong, so this browser goes on with its own." : problem,
    enter: (typed) => void tryEach([typed]),
  };
}

/** `HostKeyForm` asks for the host key, or for the link that holds it. */
export function HostKeyForm({ enter }: { enter(key: string): void }) {
  const [typed, setTyped] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    enter(typed.trim().replace(/^.*#host=/, ""));
  }

  return (
    <form onSubmit={submit}>
      <h2>Host key</h2>
      <p class="faint">
        Players need only a link from their GM. If you run this server, <code>counterturn link</code> prints yours.
      </p>
      <div class="write-in">
        <input
          type="password"
          aria-label="Host key"
          required
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Enter
        </button>
      </div>
    </form>
  );
}
