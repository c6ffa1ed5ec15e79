/** Calls a seat to the table when it is waited for: the tab's title, a chime and a buzz. */
import { useEffect } from "preact/hooks";
import { onEachChance } from "../../lib/gestures";
import { isTv } from "../../lib/screen";
import { allowSound, muted, sound } from "../../lib/speaker";
import { useBlowSounds } from "../../state/blowSounds";
import { useTable } from "../../state/context";
import type { TableState } from "../../state/table/tableState";

function chime(pitches: number[]): void {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pitches.flatMap(() => [120, 60]));
  if (!muted.value) sound(pitches.map((pitch, index) => ({ pitch, after: index * 0.13, lasts: 0.35, volume: 0.15 })));
}

/** Players and the GM sit in one room, where one screen's sound is enough. So only an onlooker's has it unasked. */
export const hearsBlowsUnasked = (table: TableState) => table.seat.role === "spectator";

export function useTurnAlerts(): void {
  const table = useTable();
  const { title, waiting, turn, phase, round } = table.view;
  const awaited = waiting?.on ?? (phase === "fighting" ? turn : null);
  const mine = awaited !== null && table.runs(awaited);
  const call = !mine ? "" : waiting ? "● Your answer! " : "● Your turn! ";
  useBlowSounds(table.stage, hearsBlowsUnasked(table), muted.value);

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
