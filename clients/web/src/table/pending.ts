import { computed, signal } from "@preact/signals";
import type { Deed } from "../wire/outbox";
import type { Refusal, Taken } from "../wire/types";

interface Command {
  deed: Deed;
  /** What the page calls it, as in "Sending: end turn". */
  label: string;
  reply: Promise<Taken | Refusal>;
}

const isChat = ({ step }: Deed) => step.do === "say";

/** The commands that this page has sent and the server has yet to answer. */
export class Pending {
  readonly commands = signal<Command[]>([]);
  /** Whether the offer may be about to change, so that nothing more is to be picked from it. Chat never changes it. */
  readonly busy = computed(() => this.commands.value.some(({ deed }) => !isChat(deed)));
  /** How many commands this page has sent, less chat. */
  readonly count = signal(0);

  constructor(private readonly post: (deed: Deed) => Promise<Taken | Refusal>) {}

  /** Sends a command. One that only repeats the last unanswered one shares its reply, and is not sent again. */
  send(deed: Deed, label: string): Promise<Taken | Refusal> {
    const last = this.commands.value.at(-1);
    if (last && !isChat(deed) && JSON.stringify(last.deed) === JSON.stringify(deed)) return last.reply;
    const reply = this.post(deed).finally(() => {
      this.commands.value = this.commands.value.filter((command) => command.reply !== reply);
    });
    this.commands.value = [...this.commands.value, { deed, label, reply }];
    if (!isChat(deed)) this.count.value++;
    return reply;
  }
}
