/** Calls a seat to the table when it is waited for: the tab's title, a chime and a buzz. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isTv } from "../../lib/screen";
import { useTable } from "../../state/context";

const MUTED = "counterturn.muted";
export const muted = signal(localStorage.getItem(MUTED) === "yes");

export function toggleSound(): void {
  muted.value = !muted.value;
  localStorage.setItem(MUTED, muted.value ? "yes" : "no");
}

// Most browsers allow neither sound nor vibration before the first tap or key. A kiosk's and OBS's allow sound.
let speaker = isTv ? new AudioContext() : undefined;
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, () => {
    speaker ??= new AudioContext();
    speaker.resume();
  });
}

function chime(pitches: number[]): void {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pitches.flatMap(() => [120, 60]));
  if (speaker?.state !== "running" || muted.value) return;
  for (const [index, frequency] of pitches.entries()) {
    const start = speaker.currentTime + index * 0.13;
    const tone = new OscillatorNode(speaker, { frequency });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
}

export function useTurnAlerts(): void {
  const table = useTable();
  const { title, waiting, turn, phase, round } = table.view;
  const awaited = waiting?.on ?? (phase === "fighting" ? turn : null);
  const mine = awaited !== null && table.runs(awaited);
  const call = !mine ? "" : waiting ? "● Your answer! " : "● Your turn! ";

  useEffect(() => {
    document.title = `${call}${title} · Counterturn`;
  }, [call, title]);

  // Phones sleep, so the GM's screen and the TV chime for everybody's prompts.
  const prompt = waiting && (mine || table.isGm || isTv) ? `${waiting.on} ${waiting.text}` : null;
  useEffect(() => {
    if (prompt) chime([660, 880]);
  }, [prompt]);

  const playersTurn = turn !== null && (isTv || table.isGm !== table.runs(turn)) ? `${round} ${turn}` : null;
  useEffect(() => {
    if (playersTurn) chime([523]);
  }, [playersTurn]);
}
