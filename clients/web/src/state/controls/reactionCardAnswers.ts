import { signal } from "@preact/signals";
import { CommandDraft } from "../../model/commandDraft";
import { optionKey } from "../../model/options";
import type { Menu, Option } from "../../wire/types";
import type { Controls } from "./controls";

/** The answers that need nothing filled in. */
export const answersWithoutFields = ({ by, options }: Menu) =>
  options.filter((option) => !option.refused && new CommandDraft(by, option).open.length === 0);

/**
 * `ReactionCardAnswers` holds the GM's answers for foes who are yet to be asked the same reaction. Each is sent when
 * its prompt comes.
 */
export class ReactionCardAnswers {
  readonly picked = signal<Record<string, Option | undefined>>({});
  private occasion: string | undefined;

  constructor(private readonly controls: Controls) {}

  pick(by: string, option: Option | undefined): void {
    const occasion = this.controls.table.offer.value.card?.occasion;
    if (occasion !== this.occasion) this.clear();
    this.occasion = occasion;
    this.picked.value = { ...this.picked.value, [by]: option };
  }

  clear(): void {
    if (Object.keys(this.picked.peek()).length > 0) this.picked.value = {};
  }

  /** Called whenever the seat is free to send. */
  resume(): void {
    const { table, menu } = this.controls;
    const card = table.offer.value.card;
    if (!table.view.waiting) this.clear();
    const wanted = menu.value && card?.occasion === this.occasion && this.picked.value[menu.value.by];
    if (!card || !menu.value || !wanted) return;
    const { by } = menu.value;
    const option = answersWithoutFields(menu.value).find((option) => optionKey(option) === optionKey(wanted));
    this.pick(by, undefined);
    if (option) this.controls.send(new CommandDraft(by, option));
  }
}
