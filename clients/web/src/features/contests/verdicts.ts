import type { Contest } from "../../wire/types";

export type Verdict = NonNullable<Contest["verdict"]>;

/** What each verdict is called, and what it does. */
export const VERDICTS: Record<Verdict, { label: string; meaning: string }> = {
  stand: { label: "Let it stand", meaning: "Nothing changes." },
  correct: { label: "Correct", meaning: "Change things as they are now." },
  rewind: { label: "Rewind", meaning: "Go back to before it. New dice." },
  amend: { label: "Amend", meaning: "Go back, change it, and keep the dice." },
};
