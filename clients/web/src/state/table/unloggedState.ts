import { signal } from "@preact/signals";
import type { Tile } from "../../model/tiles";
import { tilesOfZone } from "../../model/tiles";
import type { Countdown, Held, Online, Outage, Pointed, Presence, Recap, Recapped, Seen } from "../../wire/types";

const POINTING_MS = 3000;

/**
 * `UnloggedState` holds what the server tells and never logs: who is online, the prompt's deadline, pointing,
 * outages and what is in sight.
 */
export class UnloggedState {
  /** The seats that are online. Only the GM is told. */
  readonly onlineSeats = signal<string[] | null>(null);
  /** The devices that are online, and which of the GM's this is. */
  readonly devices = signal<{ online: Online[]; own: string }>({ online: [], own: "" });
  /** When the open prompt runs out, by `performance.now`. */
  readonly deadline = signal<number | null>(null);
  /** Each seat's latest, while it lasts. */
  readonly pointedTiles = signal<Pointed[]>([]);
  /** The server cannot reach the table's store. */
  readonly outage = signal(false);
  /** For a delayed seat, the seconds by which it is behind. It is told so before its first snapshot. */
  readonly delay = signal(0);
  /** The tiles that this seat's side sees, or for the GM, the party. */
  readonly seen = signal<Tile[] | null>(null);
  /** For a delayed seat too: the recap of the fight that is over. */
  readonly recap = signal<Recap | null>(null);

  receive(message: Presence | Countdown | Pointed | Outage | Held | Seen | Recapped): void {
    if (message.type === "presence") {
      this.onlineSeats.value = message.seats;
      this.devices.value = { online: message.devices ?? [], own: message.own ?? "" };
    } else if (message.type === "outage") this.outage.value = message.away;
    else if (message.type === "held") [this.delay.value, this.recap.value] = [message.delay, null];
    else if (message.type === "seen") this.seen.value = tilesOfZone(message);
    else if (message.type === "recap") this.recap.value = message.recap;
    else if (message.type === "pointed") this.show(message);
    else if (message.type === "countdown") {
      this.deadline.value = message.seconds === null ? null : performance.now() + message.seconds * 1000;
    }
  }

  clear(): void {
    this.onlineSeats.value = this.deadline.value = null;
    this.outage.value = false;
  }

  private show(pointed: Pointed): void {
    this.pointedTiles.value = [...this.pointedTiles.value.filter(({ by }) => by !== pointed.by), pointed];
    setTimeout(() => {
      this.pointedTiles.value = this.pointedTiles.value.filter((other) => other !== pointed);
    }, POINTING_MS);
  }
}
