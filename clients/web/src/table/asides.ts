import { signal } from "@preact/signals";
import type { Countdown, Online, Outage, Pointed, Presence } from "../wire/types";

const POINTING_MS = 3000;

/** What the server tells and never logs. */
export class Asides {
  /** The seats that are online. Only the GM is told. */
  readonly present = signal<string[] | null>(null);
  /** The devices that are online, and which of the GM's this is. */
  readonly devices = signal<{ online: Online[]; own: string }>({ online: [], own: "" });
  /** When the open prompt runs out, by `performance.now`. */
  readonly deadline = signal<number | null>(null);
  /** Each seat's latest, while it lasts. */
  readonly pointings = signal<Pointed[]>([]);
  /** The server cannot reach the table's store. */
  readonly outage = signal(false);

  hear(aside: Presence | Countdown | Pointed | Outage): void {
    if (aside.type === "presence") {
      this.present.value = aside.seats;
      this.devices.value = { online: aside.devices ?? [], own: aside.own ?? "" };
    } else if (aside.type === "outage") this.outage.value = aside.away;
    else if (aside.type === "pointed") this.show(aside);
    else if (aside.type === "countdown") {
      this.deadline.value = aside.seconds === null ? null : performance.now() + aside.seconds * 1000;
    }
  }

  forget(): void {
    this.present.value = this.deadline.value = null;
    this.outage.value = false;
  }

  private show(pointed: Pointed): void {
    this.pointings.value = [...this.pointings.value.filter(({ by }) => by !== pointed.by), pointed];
    setTimeout(() => {
      this.pointings.value = this.pointings.value.filter((other) => other !== pointed);
    }, POINTING_MS);
  }
}
