import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import { WhyButton } from "../audit/contests/Inquiry";
import { RollMark } from "../audit/proof/Seal";
import { useTable } from "../table/context";
import { isTv } from "../table/screen";
import { signed, spoken } from "../widgets/words";
import type { Line, Roll } from "../wire/types";

const PAGE = 200;
const DEEPEST_INDENT = 4;
const NEVER_UNDONE: Line["kind"][] = ["chat", "contest", "rewind"];

/** The entries that a rewind took back. */
function undoneEntries(lines: Line[]): Set<number> {
  const undone = new Set<number>();
  for (const { entry, undoes_after } of lines) {
    for (let n = (undoes_after ?? entry) + 1; n < entry; n++) undone.add(n);
  }
  return undone;
}

export function Story() {
  const table = useTable();
  const lines = table.lines.value;
  const [pages, setPages] = useState(1);
  const undone = useMemo(() => undoneEntries(lines), [lines]);
  const first = Math.max(0, lines.length - pages * PAGE);
  return (
    <aside class="story" aria-label="Story">
      <div class="scroll" role="log" aria-label="Narration" tabindex={0}>
        <div>
          {first > 0 && (
            <button type="button" onClick={() => setPages(pages + 1)}>
              Show earlier
            </button>
          )}
          {lines.slice(first).map((line, index) => {
            const stands = NEVER_UNDONE.includes(line.kind) || !undone.has(line.entry);
            return isTv && line.kind === "chat" ? null : (
              <Fragment key={first + index}>
                <WhyButton lines={lines} index={first + index} />
                <Told line={line} stands={stands} />
              </Fragment>
            );
          })}
        </div>
      </div>
      {!isTv && <Chat />}
    </aside>
  );
}

/** On a phone, the end of the story stays under the map. */
export function LatestLines() {
  const lines = useTable().lines.value;
  const latest = lines.filter(({ kind }) => kind !== "roll" && kind !== "turn").slice(-2);
  return (
    <p class="latest" aria-live="polite">
      <span>{latest.map(({ text }) => text).join(" ")}</span>
    </p>
  );
}

function Told({ line, stands }: { line: Line; stands: boolean }) {
  const { kind, text, depth = 0, rule, roll } = line;
  const words = stands ? text : <del>{text}</del>;
  const indent = { "--depth": Math.min(depth, DEEPEST_INDENT) };
  if (!roll) {
    return (
      <p class={`line ${kind}`} style={indent}>
        {words} {rule && !text.includes(rule) && <small class="rule">{rule}</small>}
      </p>
    );
  }
  return (
    <details class="line roll" style={indent}>
      <summary>
        {words} <RollMark line={line} />
      </summary>
      <Terms roll={roll} />
    </details>
  );
}

function Terms({ roll: { sides, faces, source, terms, total } }: { roll: Roll }) {
  return (
    <table class="terms">
      <tbody>
        <tr>
          <th>{spoken(source)}</th>
          <td>{faces.map((face, index) => `${face} on d${sides[index]}`).join(", ")}</td>
        </tr>
        {terms?.map(({ label, value, rule }) => (
          <tr key={label}>
            <th>
              {label} <small class="rule">{rule}</small>
            </th>
            <td>{signed(value)}</td>
          </tr>
        ))}
        <tr class="total">
          <th>Total</th>
          <td>{total ?? "known to its side"}</td>
        </tr>
      </tbody>
    </table>
  );
}

function Chat() {
  const table = useTable();
  const [text, setText] = useState("");

  async function say(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    if (!(await table.act({ by: "", step: { do: "say", text } }))) setText((typedSince) => typedSince || text);
  }

  return (
    <form class="write-in" onSubmit={say}>
      <input
        aria-label="Chat"
        placeholder="Say something"
        autocomplete="off"
        maxlength={500}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">Send</button>
    </form>
  );
}
