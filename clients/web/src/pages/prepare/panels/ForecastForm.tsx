import { useMemo } from "preact/hooks";
import { NumberInput } from "../../../ui/NumberInput";
import type { Forecast } from "../../../wire/types";
import { useEditor } from "../editorState";
import { fightFingerprint } from "../forecasts";
import { ForecastCharts } from "./ForecastCharts";

const trialOf = ({ fights, seed }: Forecast) => `${fights} fights, seed ${seed}`;

/** `ForecastForm` has bots play the draft many times, and shows how that went. */
export function ForecastForm() {
  const { forecasts, draft } = useEditor();
  const { fights, seed } = forecasts;
  const running = forecasts.running.value;
  const { latest, before } = forecasts.results.value;
  const present = useMemo(() => fightFingerprint(draft.value), [draft.value]);

  function submit(event: Event) {
    event.preventDefault();
    if (running) running.stop.abort();
    else forecasts.run();
  }

  const setFights = (count: number) => {
    fights.value = count;
  };
  const setSeed = (typed: string) => {
    seed.value = typed;
  };

  return (
    <>
      <p class="faint">
        Bots play every side, many times over. The same seed gives the same dice: clear it for others.
      </p>
      <form class="errand" onSubmit={submit}>
        <NumberInput label="Fights" least={1} most={100_000} value={fights.value} set={setFights} />
        <label class="rubric seed">
          <span>Seed</span>
          <input
            type="number"
            min={0}
            max={Number.MAX_SAFE_INTEGER}
            placeholder="Any"
            value={seed.value}
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" formNoValidate={!!running}>
          {running ? "Stop" : "Will it be a fair fight?"}
        </button>
      </form>
      {running && (
        <label class="fighting">
          {running.fought} of {running.of} fought
          <progress value={running.fought} max={running.of} />
        </label>
      )}
      <p role="status" class="faint">
        {latest && `${trialOf(latest.forecast)}. Ranges are 95% intervals.`}
        {before && ` “Was” is the forecast before the last change: ${trialOf(before.forecast)}.`}
        {latest && latest.of !== present && <b class="warning"> The draft has changed since.</b>}
      </p>
      {latest && <ForecastCharts forecast={latest.forecast} before={before?.forecast} />}
    </>
  );
}
