import { useEffect, useState } from "preact/hooks";

interface Outcome<Answer> {
  answer?: Answer;
  problem?: string;
}

/**
 * Asks again whenever `topic` changes, once it has been still for `pause` milliseconds.
 * Meanwhile the last outcome is `stale`.
 */
export function useAnswer<Answer>(topic: string, ask: () => Promise<Answer>, pause = 0) {
  const [latest, setLatest] = useState<Outcome<Answer> & { topic?: string }>({});

  useEffect(() => {
    let wanted = true;
    const settle = (outcome: Outcome<Answer>) => wanted && setLatest({ ...outcome, topic });
    const fail = (error: Error) => settle({ problem: error.message });
    const wait = setTimeout(() => ask().then((answer) => settle({ answer }), fail), pause);
    return () => {
      wanted = false;
      clearTimeout(wait);
    };
  }, [topic]);

  return { answer: latest.answer, problem: latest.problem, stale: latest.topic !== topic };
}
