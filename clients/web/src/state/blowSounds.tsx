/** The sounds of blows. They have a switch of their own, so that a phone can chime for its turn and nothing else. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { onEachChance } from "../lib/gestures";
import { readStored, writeStored } from "../lib/localStorage";
import type { Tone } from "../lib/speaker";
import { allowSound, sound } from "../lib/speaker";
import { Checkbox } from "../ui/Checkbox";
import { Icon } from "../ui/Icon";
import type { Line } from "../wire/types";
import type { Stage } from "./table/stage";

const KEY = "counterturn.hearsBlows";
/** What the user has chosen. One browser may run both the GM's screen and the TV, so each kind of page has its own. */
const chosen = signal(readStored<Record<string, boolean>>(KEY) ?? {});
const kindOf = (byDefault: boolean) => (byDefault ? "watching" : "playing");

const THUD: Tone = { pitch: 190, to: 55, wave: "triangle", lasts: 0.2, volume: 0.4 };
const SWISH: Tone = { pitch: 900, to: 260, lasts: 0.16, volume: 0.05 };
const RISING = [523, 659, 784].map((pitch, index) => ({ pitch, after: index * 0.07, lasts: 0.3, volume: 0.05 }));

const SOUNDS: Partial<Record<NonNullable<Line["deed"]>, Tone[]>> = {
  hit: [THUD],
  heavy: [THUD, { ...THUD, pitch: 260, after: 0.09, lasts: 0.35 }],
  trap: [THUD],
  miss: [SWISH],
  evade: [{ ...SWISH, pitch: 260, to: 900 }],
  block: [1240, 1870, 2960].map((pitch) => ({ pitch, lasts: 0.4, volume: 0.045 })),
  cast: [{ pitch: 220, to: 880, wave: "triangle", lasts: 0.35, volume: 0.07 }],
  heal: RISING,
  fall: [{ pitch: 220, to: 45, wave: "triangle", lasts: 0.7, volume: 0.3 }],
};

/** Sounds each blow as a stage plays it, if the user has chosen that, or has not chosen and `byDefault` holds. */
export function useBlowSounds(stage: Stage, byDefault: boolean, silenced = false): void {
  const hears = (chosen.value[kindOf(byDefault)] ?? byDefault) && !silenced;
  useEffect(() => {
    stage.onPlayed = hears ? ({ deed }) => sound((deed && SOUNDS[deed]) || []) : undefined;
    const left = new AbortController();
    if (hears) onEachChance(allowSound, left.signal);
    return () => left.abort();
  }, [stage, hears]);
}

/** The switch: a button with an icon, or `inWords` a checkbox. */
export function BlowSoundsSwitch({ byDefault, inWords }: { byDefault: boolean; inWords?: boolean }) {
  const hears = chosen.value[kindOf(byDefault)] ?? byDefault;
  const toggle = () => {
    chosen.value = { ...chosen.value, [kindOf(byDefault)]: !hears };
    writeStored(KEY, chosen.value);
    allowSound();
  };
  const label = "Hear the blows";
  if (inWords) {
    return (
      <Checkbox checked={hears} set={toggle}>
        {label}
      </Checkbox>
    );
  }
  return (
    <button type="button" class="quiet" aria-label={label} title={label} aria-pressed={hears} onClick={toggle}>
      <Icon name={hears ? "notes" : "noNotes"} />
    </button>
  );
}
