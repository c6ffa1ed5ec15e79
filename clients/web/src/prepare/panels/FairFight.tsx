import { useEffect, useState } from "preact/hooks";
import type { Forecast } from "../../wire/types";
import { forecast } from "../api";
import { useDesk } from "../desk";
import type { Draft } from "../draft";
import { Quantity } from "../forms/inputs";
import { Charts } from "./Charts";

export function FairFight() {
  const desk = useDesk();
  const [fights, setFights] = useState(200);
  const [seed, setSeed] = useState("");
  const [trial, setTrial] = useState<{ stop: AbortController; fought: number; of: number } | null>(null);
  const [result, setResult] = useState<{ forecast: Forecast; draft: Draft } | null>(null);
  useEffect(() => () => trial?.stop.abort(), [trial?.stop]);

  async function run() {
    const [stop, draft] = [new AbortController(), desk.draft.value];
    desk.notice.value = null;
    setTrial({ stop, fought: 0, of: fights });
    try {
      for await (const line of forecast(
        desk.key,
        desk.whole,
        { fights, seed: seed ? +seed : undefined },
        stop.signal,
      )) {
        setTrial({ stop, fought: line.fought, of: fights });
        if (line.forecast) setResult({ forecast: line.forecast, draft });
      }
    } catch (error) {
      if (!stop.signal.aborted) desk.fail("The fight cannot be tried", error);
    }
    setTrial(null);
  }

  return (
    <>
      <p class="faint">Bots play every side, many times over. The same seed gives the same result.</p>
      <div class="errand">
        <Quantity label="Fights" least={1} most={100_000} value={fights} set={setFights} />
        <label class="rubric">
          <span>Seed</span>
          <input
            type="number"
            min={0}
            placeholder="Any"
            value={seed}
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </label>
        <button type="button" class="primary" onClick={() => (trial ? trial.stop.abort() : run())}>
          {trial ? "Stop" : "Will it be a fair fight?"}
        </button>
      </div>
      {trial && (
        <label class="fighting">
          {trial.fought} of {trial.of} fought
          <progress value={trial.fought} max={trial.of} />
        </label>
      )}
      <p role="status" class="faint">
        {result && `${result.forecast.fights} fights, seed ${result.forecast.seed}. Ranges are 95% intervals.`}
        {result && result.draft !== desk.draft.value && <b class="warning"> The draft has changed since.</b>}
      </p>
      {result && <Charts {...result} />}
    </>
  );
}
