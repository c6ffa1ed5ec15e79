import { useEffect, useState } from "preact/hooks";

interface Outcome<Data> {
  response?: Data;
  problem?: string;
}

/**
 * `useRequest` makes a request whenever `key` changes, once that has been still for `pause` milliseconds. Meanwhile the
 * last outcome is `stale`.
 */
export function useRequest<Data>(key: string, ask: () => Promise<Data>, pause = 0) {
  const [latest, setLatest] = useState<Outcome<Data> & { key?: string }>({});

  useEffect(() => {
    let wanted = true;
    const settle = (outcome: Outcome<Data>) => wanted && setLatest({ ...outcome, key });
    const fail = (error: Error) => settle({ problem: error.message });
    const wait = setTimeout(() => ask().then((response) => settle({ response }), fail), pause);
    return () => {
      wanted = false;
      clearTimeout(wait);
    };
  }, [key]);

  return { response: latest.response, problem: latest.problem, stale: latest.key !== key };
}
