import { signal } from "@preact/signals";
import type { Forecast } from "../wire/types";
import { forecast } from "./api";
import type { Desk } from "./desk";
import { asSent, type Draft } from "./draft";
import { fingerprint, remembered } from "./remembered";

/** A forecast, and the fingerprint of the draft that it was made of. */
export interface Result {
  forecast: Forecast;
  of: number;
}

/** The title has no bearing on a fight. */
export const fightIn = (draft: Draft) => fingerprint({ ...asSent(draft), title: "" });

/** The forecast in progress and the last two results. They outlast a visit to another tab, and the results a reload. */
export class Forecasts {
  readonly fights = remembered("counterturn.forecast.fights", 200);
  readonly seed = remembered("counterturn.forecast.seed", "");
  /** The latest, and before it the last one that was of a different draft. */
  readonly results = remembered<{ latest?: Result; before?: Result }>("counterturn.forecast.results", {});
  readonly running = signal<{ stop: AbortController; fought: number; of: number } | null>(null);

  constructor(private readonly desk: Desk) {}

  async run(): Promise<void> {
    const { desk, running } = this;
    const [stop, of, fights] = [new AbortController(), fightIn(desk.draft.value), this.fights.value];
    const seed = this.seed.value ? +this.seed.value : undefined;
    desk.notice.value = null;
    running.value = { stop, fought: 0, of: fights };
    try {
      for await (const line of forecast(desk.key, desk.whole, { fights, seed }, stop.signal)) {
        running.value = { stop, fought: line.fought, of: fights };
        if (line.forecast) this.keep({ forecast: line.forecast, of });
      }
    } catch (error) {
      if (!stop.signal.aborted) desk.fail("The fight cannot be tried", error);
    }
    running.value = null;
  }

  /** The seed stays too, so that the next forecast differs by the draft and not by luck. */
  private keep(result: Result): void {
    const { latest, before } = this.results.value;
    this.results.value = { latest: result, before: latest?.of === result.of ? before : latest };
    this.seed.value = String(result.forecast.seed);
  }
}
