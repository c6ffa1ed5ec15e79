import { computed, signal } from "@preact/signals";
import type { Command } from "../../api/outbox";
import type { Refusal, Taken } from "../../wire/types";

interface PendingCommand {
  command: Command;
  /** What the page calls it, as in "Sending: end turn". */
  label: string;
  reply: Promise<Taken | Refusal>;
}

const isChat = ({ step }: Command) => step.do === "say";

/** `PendingCommands` tracks the commands that this page has sent and the server has yet to answer. */
export class PendingCommands {
  readonly commands = signal<PendingCommand[]>([]);
  /** Whether the offer may be about to change, so that nothing more is to be picked from it. Chat never changes it. */
  readonly busy = computed(() => this.commands.value.some(({ command }) => !isChat(command)));
  /** How many commands this page has sent, less chat. */
  readonly count = signal(0);

  constructor(private readonly post: (command: Command) => Promise<Taken | Refusal>) {}

  /** Sends a command. One that only repeats the last unanswered one shares its reply, and is not sent again. */
  send(command: Command, label: string): Promise<Taken | Refusal> {
    const last = this.commands.value.at(-1);
    if (last && !isChat(command) && JSON.stringify(last.command) === JSON.stringify(command)) return last.reply;
    const reply = this.post(command).finally(() => {
      this.commands.value = this.commands.value.filter((command) => command.reply !== reply);
    });
    this.commands.value = [...this.commands.value, { command, label, reply }];
    if (!isChat(command)) this.count.value++;
    return reply;
  }
}
