import { useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { Problem } from "../../widgets/Problem";
import type { Chapter, Contest } from "../../wire/types";
import { Glyph } from "../Glyph";
import { Modal } from "../Modal";
import { Sentence } from "../Sentence";
import { useAnswer } from "../useAnswer";
import { Explanation } from "../why/Explanation";
import { Plea, ReplayLink } from "./Inquiry";
import { useArchive, useOwnSeat } from "./seat";
import { VerdictForm } from "./VerdictForm";

/** The contests that wait for the GM, oldest first. */
export function Docket() {
  const table = useTable();
  const [hearing, setHearing] = useState<number | null>(null);
  const waiting = useOwnSeat() && table.isGm ? table.view.contests.filter(({ verdict }) => verdict === null) : [];
  const heard = waiting.find(({ id }) => id === hearing);
  if (waiting.length === 0) return null;
  return (
    <div class="docket">
      {waiting.map(({ id, by, entry, note }) => (
        <div key={id} class="banner" role="alert">
          <Glyph name="flag" />
          <p>
            <b>
              {by} contests entry {entry}:
            </b>{" "}
            {note}
          </p>
          <button type="button" onClick={() => setHearing(id)}>
            Rule on it
          </button>
        </div>
      ))}
      {heard && <Hearing contest={heard} close={() => setHearing(null)} />}
    </div>
  );
}

function Hearing({ contest, close }: { contest: Contest; close(): void }) {
  const archive = useArchive();
  const { entry } = contest;
  const { answer, problem } = useAnswer(String(entry), () =>
    Promise.all([archive.reel(entry, 1, false), archive.alternatives(entry)]),
  );
  const [reel, alternatives] = answer ?? [];
  return (
    <Modal title={`Contest of entry ${entry}`} wide close={close}>
      <Plea contest={contest} />
      <Problem text={problem} />
      <div class="hearing">
        {reel?.chapters[0] && <Evidence chapter={reel.chapters[0]} />}
        {alternatives && <VerdictForm contest={contest} alternatives={alternatives} done={close} />}
      </div>
    </Modal>
  );
}

/** The entry's lines, with the explanation of one: at first its outcome, which is what gets contested. */
function Evidence({ chapter: { n, beats } }: { chapter: Chapter }) {
  const archive = useArchive();
  const [line, setLine] = useState(
    Math.max(
      0,
      beats.findLastIndex((beat) => beat.line.kind === "outcome"),
    ),
  );
  return (
    <div class="evidence">
      <ol aria-label="What happened">
        {beats.map((beat, index) => (
          <li key={`${index} ${beat.line.text}`}>
            <Sentence line={beat.line} current={index === line} pick={() => setLine(index)} />
          </li>
        ))}
      </ol>
      {beats.length > 0 && <Explanation archive={archive} moment={{ entry: n, line }} />}
      <ReplayLink moment={{ entry: n, line }} label="Replay this moment" />
    </div>
  );
}
