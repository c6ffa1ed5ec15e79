import { effect, signal } from "@preact/signals";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { WhyButton } from "../../features/contests/WhyButton";
import { RollCheckMark } from "../../features/receipts/RollCheckMark";
import { isTv } from "../../lib/screen";
import { signed } from "../../lib/text";
import { isUndone } from "../../model/undone";
import { useTable } from "../../state/context";
import type { Line, Roll } from "../../wire/types";

const PAGE = 200;
const DEEPEST_INDENT = 4;

/** `StoryPane` shows the narration, and the chat box below it. */
export function StoryPane() {
  const table = useTable();
  const lines = table.lines.value;
  const [pages, setPages] = useState(1);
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
          {lines.slice(first).map((line, index) =>
            isTv && line.kind === "chat" ? null : (
              <Fragment key={first + index}>
                <WhyButton line={line} fromEnd={lines.length - first - index} />
                <StoryLine line={line} stands={!isUndone(line, table.view.undone)} />
              </Fragment>
            ),
          )}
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

function StoryLine({ line, stands }: { line: Line; stands: boolean }) {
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
        {words} <RollCheckMark line={line} />
      </summary>
      <RollTerms roll={roll} />
    </details>
  );
}

/** Lists a roll's terms. The first row is the dice: their sum, and their faces where those say more. */
function RollTerms({ roll: { sides, faces, source, terms, total } }: { roll: Roll }) {
  const [thrown, ...bonuses] = terms ?? [];
  const dice = thrown?.label ?? sides.map((die) => `d${die}`).join(", ");
  const shown = faces.join(", ");
  const sum = String(thrown?.value ?? shown);
  return (
    <table class="terms">
      <tbody>
        <tr>
          <th>
            {dice}
            {faces.length > 0 && `, ${source}`}
            {faces.length > 0 && shown !== sum && `: ${shown}`}
          </th>
          <td>{sum}</td>
        </tr>
        {bonuses.map(({ label, value, rule }) => (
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

/** Half-typed chat is in session storage, since a phone removes the pane on changing tabs, and for a reload. */
const CHAT_KEY = `counterturn.chat.${location.pathname}`;
const chatText = signal(sessionStorage.getItem(CHAT_KEY) ?? "");
effect(() => sessionStorage.setItem(CHAT_KEY, chatText.value));

function Chat() {
  const table = useTable();

  async function say(event: Event) {
    event.preventDefault();
    const text = chatText.value;
    if (!text.trim()) return;
    chatText.value = "";
    if (!(await table.act({ by: "", step: { do: "say", text } }))) chatText.value ||= text;
  }

  return (
    <form class="write-in" onSubmit={say}>
      <input
        aria-label="Chat"
        placeholder={table.seat.role === "spectator" ? "Say something" : "Chat, or /roll 2d6"}
        autocomplete="off"
        maxlength={500}
        value={chatText.value}
        onInput={(event) => {
          chatText.value = event.currentTarget.value;
        }}
      />
      <button type="submit">Send</button>
    </form>
  );
}
