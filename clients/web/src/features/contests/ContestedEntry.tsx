import { useState } from "preact/hooks";
import { useRequest } from "../../lib/useRequest";
import { isUndone } from "../../model/undone";
import { useTable } from "../../state/context";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { LineButton } from "../../ui/LineButton";
import type { Contest } from "../../wire/types";
import { Explanation } from "../why/Explanation";
import { useServerHistory } from "./hooks";
import { ReplayLink } from "./ReplayLink";

/**
 * `ContestedEntry` lists a contested entry's lines and explains one: at first the contested line, or else the entry's
 * outcome.
 */
export function ContestedEntry({ contest: { entry, event: contested } }: { contest: Contest }) {
  const { view, head } = useTable();
  const source = useServerHistory();
  const [picked, setPicked] = useState(contested);
  const { response, problem } = useRequest(String(entry), () => source.readSlice(entry, 1, false));
  const lines = response?.chapters[0]?.beats.map(({ line }) => line) ?? [];
  const current =
    lines.find(({ event }) => event === picked) ?? lines.findLast(({ kind }) => kind === "outcome") ?? lines[0];
  const moment = { entry, event: current?.event };
  return (
    <div class="evidence">
      <ErrorMessage text={problem} />
      <ol aria-label="What happened">
        {lines.map((line) => (
          <li key={line.event}>
            <LineButton
              line={line}
              undone={isUndone(line, view.undone)}
              current={line === current}
              pick={() => setPicked(line.event)}
            />
          </li>
        ))}
      </ol>
      {current && <Explanation source={source} moment={moment} version={head.value?.n} />}
      <ReplayLink moment={moment} label="Replay this moment" />
    </div>
  );
}
