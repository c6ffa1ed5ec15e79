/** Keeps the newcomer's first fight in this browser: which table it is at, and which hints are still to come. */
import { openLesson, readLesson } from "../api/tables";
import { storedSignal } from "../lib/localStorage";
import type { LessonHint } from "../wire/types";
import { goToTable } from "./ownSeats";

interface Progress {
  table: string;
  hints: LessonHint[];
  nextExample: string;
}

export const lessonProgress = storedSignal<Progress | null>("counterturn.lesson", null);

export async function beginLesson(hostKey: string): Promise<never> {
  const [{ hints, next_example }, hosted] = await Promise.all([readLesson(hostKey), openLesson(hostKey)]);
  lessonProgress.value = { table: hosted.id, hints, nextExample: next_example };
  return goToTable(hosted);
}

export function dropHints(drops: (hint: LessonHint) => boolean): void {
  const progress = lessonProgress.peek();
  if (progress) lessonProgress.value = { ...progress, hints: progress.hints.filter((hint) => !drops(hint)) };
}
