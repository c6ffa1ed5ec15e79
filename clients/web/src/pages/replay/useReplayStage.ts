import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useBlowSounds } from "../../state/blowSounds";
import { Stage } from "../../state/table/stage";
import type { ReplayFrame } from "./frameCache";
import type { Playback } from "./playback";

/** The replay's stage. It plays a step to the very next line as the table did, and shows any other moment at rest. */
export function useReplayStage(playback: Playback, frame: ReplayFrame): Stage {
  const stage = useMemo(() => new Stage(() => (playback.frame.value ?? frame).view), [playback]);
  const shown = useRef<ReplayFrame | null>(null);
  const story = playback.story.value;
  useBlowSounds(stage, false);
  useEffect(() => () => stage.skip(), [stage]);
  useLayoutEffect(() => {
    const [before, line] = [shown.current, frame.replayLine?.line];
    shown.current = frame;
    if (before && line && story.at(-2)?.event === before.replayLine?.line.event && playback.stepped) {
      stage.play({ lines: [line], strides: [], before: before.view, after: frame.view, story }, true);
    } else stage.reset(story, frame.view);
  }, [stage, frame.moment.entry, frame.moment.line, story.length]);
  return stage;
}
