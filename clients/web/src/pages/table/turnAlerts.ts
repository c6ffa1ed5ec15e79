/** Calls a seat to the table when it is waited for: the tab's title, a chime and a buzz. */
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { onEachChance } from "../../lib/gestures";
import { isTv } from "../../lib/screen";
import { useTable } from "../../state/context";

const MUTED = "counterturn.muted";
export const muted = signal(localStorage.getItem(MUTED) === "yes");

/** Whether the browser lets the page make a sound now. An iPhone takes that back when it is locked, or rings. */
export const audible = signal(false);
let speaker: AudioContext | undefined;

export function toggleSound(): void {
  muted.value = !muted.value;
  localStorage.setItem(MUTED, muted.value ? "yes" : "no");
  allowSound();
}

function allowSound(): void {
  // An iPhone's silent switch mutes all but playback. That also pauses the owner's music, so a muted page gives it up.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = muted.value ? "auto" : "playback";
  speaker ??= new AudioContext();
  speaker.onstatechange = () => {
    audible.value = speaker?.state === "running";
  };
  speaker.resume().catch(() => undefined);
}

function chime(pitches: number[]): void {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pitches.flatMap(() => [120, 60]));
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

  // Most browsers allow neither sound nor vibration before the first tap or key. A kiosk's and OBS's allow sound.
  useEffect(() => {
    const left = new AbortController();
    if (isTv) allowSound();
    onEachChance(allowSound, left.signal);
    return () => left.abort();
  }, []);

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
