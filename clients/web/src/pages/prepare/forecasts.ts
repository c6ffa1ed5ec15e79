import { signal } from "@preact/signals";
import { streamForecast } from "../../api/preparing";
import { fingerprint } from "../../lib/json";
import { storedSignal } from "../../lib/localStorage";
import type { EncounterDraft } from "../../model/encounterDraft";
import { asSent } from "../../model/encounterDraft";
import type { Forecast } from "../../wire/types";
import type { EditorState } from "./editorState";

/** A forecast, and the fingerprint of the draft that it was made of. */
export interface ForecastResult {
  forecast: Forecast;
  of: number;
}

/** Fingerprints all of a draft that bears on its fight, which is all but the title. */
export const fightFingerprint = (draft: EncounterDraft) => fingerprint({ ...asSent(draft), title: "" });

/**
 * `Forecasts` runs a forecast and holds the last two results. They outlast a visit to another tab, and the results
 * outlast a reload.
 */
export class Forecasts {
  readonly fights = storedSignal("counterturn.forecast.fights", 200);
  readonly seed = storedSignal("counterturn.forecast.seed", "");
  /** The latest, and before it the last one that was of a different draft. */
  readonly results = storedSignal<{ latest?: ForecastResult; before?: ForecastResult }>(
    "counterturn.forecast.results",
    {},
  );
  readonly running = signal<{ stop: AbortController; fought: number; of: number } | null>(null);

  constructor(private readonly editor: EditorState) {}

  async run(): Promise<void> {
    const { editor, running } = this;
    const [stop, of, fights] = [new AbortController(), fightFingerprint(editor.draft.value), this.fights.value];
    const seed = this.seed.value ? +this.seed.value : undefined;
    editor.notice.value = null;
    running.value = { stop, fought: 0, of: fights };
    try {
      for await (const line of streamForecast(editor.key, editor.withPictures, { fights, seed }, stop.signal)) {
        running.value = { stop, fought: line.fought, of: fights };
        if (line.forecast) this.keep({ forecast: line.forecast, of });
      }
    } catch (error) {
      if (!stop.signal.aborted) editor.fail("The fight cannot be tried", error);
    }
    running.value = null;
  }

  /** The seed stays too, so that the next forecast differs by the draft and not by luck. */
  private keep(result: ForecastResult): void {
    const { latest, before } = this.results.value;
    this.results.value = { latest: result, before: latest?.of === result.of ? before : latest };
    this.seed.value = String(result.forecast.seed);
  }
}
