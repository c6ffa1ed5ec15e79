import { useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { Problem } from "../../widgets/Problem";
import type { Contest } from "../../wire/types";
import { Sentence } from "../Sentence";
import { isUndone } from "../undone";
import { useAnswer } from "../useAnswer";
import { Explanation } from "../why/Explanation";
import { ReplayLink } from "./Inquiry";
import { useArchive } from "./seat";

/** A contested entry's lines, and the explanation of one: at first the contested line, or else the entry's outcome. */
export function Evidence({ contest: { entry, event: contested } }: { contest: Contest }) {
  const { view, head } = useTable();
  const archive = useArchive();
  const [picked, setPicked] = useState(contested);
  const { answer, problem } = useAnswer(String(entry), () => archive.reel(entry, 1, false));
  const lines = answer?.chapters[0]?.beats.map(({ line }) => line) ?? [];
  const current =
    lines.find(({ event }) => event === picked) ?? lines.findLast(({ kind }) => kind === "outcome") ?? lines[0];
  const moment = { entry, event: current?.event };
  return (
    <div class="evidence">
      <Problem text={problem} />
      <ol aria-label="What happened">
        {lines.map((line) => (
          <li key={line.event}>
            <Sentence
              line={line}
              undone={isUndone(line, view.undone)}
              current={line === current}
              pick={() => setPicked(line.event)}
            />
          </li>
        ))}
      </ol>
      {current && <Explanation archive={archive} moment={moment} edition={head.value?.n} />}
      <ReplayLink moment={moment} label="Replay this moment" />
    </div>
  );
}
