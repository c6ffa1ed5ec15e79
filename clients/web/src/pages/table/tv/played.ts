import { useMemo } from "preact/hooks";
import { isUndone } from "../../../model/undone";
import { useTable } from "../../../state/context";

/** The story and the view as far as the stage has played them, so that no caption tells of a blow before it lands. */
export function usePlayed() {
  const { stage, view, lines: story } = useTable();
  const told = stage.told(story.value);
  const lines = useMemo(
    () => told.filter((line) => line.kind !== "chat" && !isUndone(line, view.undone)),
    [story.value, told.length, view.undone],
  );
  const shown = stage.shown(view);
  if (stage.caughtUp.value) return { lines, view: shown };
  // The turn may have passed to somebody unseen, of which no line tells.
  const turn = shown.turn ?? lines.findLast(({ kind }) => kind === "turn")?.who ?? null;
  return { lines, view: { ...shown, turn, waiting: null } };
}

export type Played = ReturnType<typeof usePlayed>;
