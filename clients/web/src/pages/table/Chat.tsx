import { effect, signal } from "@preact/signals";
import { useTable } from "../../state/context";

/** Half-typed chat is in session storage, since a phone removes the pane on changing tabs, and for a reload. */
const CHAT_KEY = `counterturn.chat.${location.pathname}`;
const chatText = signal(sessionStorage.getItem(CHAT_KEY) ?? "");
effect(() => sessionStorage.setItem(CHAT_KEY, chatText.value));

/** `Chat` is the box in which a seat writes to the table. */
export function Chat() {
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
