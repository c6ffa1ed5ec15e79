/** The page's sound, which is synthesized, and the switch that turns all of it off. */
import { signal } from "@preact/signals";

const MUTED = "counterturn.muted";
export const muted = signal(readMuted());

/** Whether the browser lets the page make a sound now. An iPhone takes that back when it is locked, or rings. */
export const audible = signal(false);
let speaker: AudioContext | undefined;

/** A tone that dies away, and may glide to another pitch as it does. Times are in seconds. */
export interface Tone {
  pitch: number;
  to?: number;
  wave?: OscillatorType;
  after?: number;
  lasts: number;
  volume: number;
}

/** An exported replay may be opened where there is no storage. */
function readMuted(): boolean {
  try {
    return localStorage.getItem(MUTED) === "yes";
  } catch {
    return false;
  }
}

export function toggleSound(): void {
  muted.value = !muted.value;
  localStorage.setItem(MUTED, muted.value ? "yes" : "no");
  allowSound();
}

export function allowSound(): void {
  // An iPhone's silent switch mutes all but playback. That also pauses the owner's music, so a muted page gives it up.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = muted.value ? "auto" : "playback";
  speaker ??= new AudioContext();
  speaker.onstatechange = () => {
    audible.value = speaker?.state === "running";
  };
  speaker.resume().catch(() => undefined);
}

export function sound(tones: Tone[]): void {
  if (speaker?.state !== "running") return;
  for (const { pitch, to = pitch, wave = "sine", after = 0, lasts, volume } of tones) {
    const start = speaker.currentTime + after;
    const tone = new OscillatorNode(speaker, { type: wave });
    const gain = new GainNode(speaker);
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, start + lasts);
    gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + lasts);
    tone.connect(gain).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
}
