/** What the dock says while the table explores. */
import { foesAbout, leaderIn } from "../../model/exploring";
import type { TableState } from "../../state/table/tableState";
import type { Menu } from "../../wire/types";

/** Whether a fight is in the air. The GM's menu says so, by offering its start with no warning. */
export function foesAreMet({ view, isGm, offer, seat }: TableState): boolean {
  if (view.phase !== "exploring" || seat.sees_all) return false;
  if (!isGm) return foesAbout(view).length > 0;
  return offer.value.menus.some(({ options }) => options.some(({ step, warning }) => step.do === "start" && !warning));
}

export function exploringHeadline(table: TableState, menu: Menu | undefined): string {
  if (foesAreMet(table)) {
    if (table.isGm) return "Foes are about. Start the fight?";
    const [first, ...others] = foesAbout(table.view);
    return others.length > 0 ? `${first?.name} and ${others.length} more in sight` : `${first?.name} is in sight`;
  }
  if (!menu) return "The party is exploring";
  const leader = leaderIn(menu.options);
  return `${table.nameOf(menu.by)} is ${leader ? `following ${leader}` : "exploring"}`;
}

export function exploringHint(table: TableState, acting: string | undefined): string | null {
  if (table.view.paused) return null;
  if (table.view.waiting) return "Everybody waits until this is answered.";
  if (table.isGm) return acting || foesAreMet(table) ? null : "Select somebody to act for them, or to lead.";
  return acting && table.seat.combatants.length > 1 ? "Tap another of yours to switch." : null;
}
