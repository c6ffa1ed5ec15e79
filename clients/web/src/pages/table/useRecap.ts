import { useEffect, useState } from "preact/hooks";
import { ServerHistory } from "../../api/history";
import { isDecided } from "../../features/lesson/NextSteps";
import { readStored, writeStored } from "../../lib/localStorage";
import { isTv } from "../../lib/screen";
import { useRequest } from "../../lib/useRequest";
import { isOut } from "../../model/combatants";
import { isFightFresh, isFightOver } from "../../model/recap";
import { isUndone } from "../../model/undone";
import { useTable } from "../../state/context";
import type { TableState } from "../../state/table/tableState";
import type { Recap } from "../../wire/types";

/** The GM may have the TV in a window of the same browser. */
const PUT_AWAY = isTv ? "counterturn.recapPutAwayOnTv" : "counterturn.recapPutAway";
const RETRY_MS = 5000;

export interface RecapState {
  recap?: Recap;
  problem?: string;
  /** Whether the fight is still the latest news. */
  fresh: boolean;
  open: boolean;
  setOpen(open: boolean): void;
}

/**
 * `useRecap` gives the last fight's recap, if a fight is over. A page that `opensUnasked` does so once the stage has
 * played the last blow, unless this device has put that recap away or play has gone on.
 */
export function useRecap(opensUnasked: boolean): RecapState | null {
  const table = useTable();
  const { view } = table;
  const lines = table.lines.value;
  const over = isFightOver(view) || isWonAlone(table);
  const [open, setOpen] = useState(false);
  // Asking loads the table's whole history, so a page does not for a fight that is further back than its story.
  const isRecent = () => view.phase === "ended" || lines.some(({ kind }) => kind === "turn");
  const { recap, problem } = useLatestRecap(over && (open || isRecent()));
  const fresh = over && !!recap && isFightFresh(lines, view, recap.last);
  const mark = `${table.id} ${recap?.last}`;
  const due = fresh && opensUnasked && table.stage.caughtUp.value;

  useEffect(() => setOpen(false), [over]);
  useEffect(() => {
    if (due && readStored(PUT_AWAY) !== mark) setOpen(true);
  }, [due, mark]);

  function choose(open: boolean) {
    setOpen(open);
    if (recap) writeStored(PUT_AWAY, open ? null : mark);
  }

  const hasOne = recap || problem || (view.phase === "exploring" && !table.seat.delay);
  return over && hasOne ? { recap, problem, fresh, open, setOpen: choose } : null;
}

/** A delayed seat may ask for nothing, and is sent it. Any other asks, and again for as long as that fails. */
function useLatestRecap(wanted: boolean): Pick<RecapState, "recap" | "problem"> {
  const table = useTable();
  const { title, phase, fights_over, undone } = table.view;
  const [attempt, setAttempt] = useState(0);
  const asks = wanted && !table.seat.delay;
  const key = asks ? [title, phase, fights_over, undone?.at(-1), attempt].join() : "";
  const { response, problem, stale } = useRequest(key, async () => (asks ? askedFor(table) : undefined));
  useEffect(() => {
    const retry = problem && !stale ? setTimeout(setAttempt, RETRY_MS, attempt + 1) : undefined;
    return () => clearTimeout(retry);
  }, [problem, stale]);
  const recap = table.seat.delay ? table.unlogged.recap.value : response;
  return { problem, recap: recap && !isUndone({ entry: recap.last }, undone) ? recap : undefined };
}

/** With no GM to end it, a fight is over for one who plays a whole side once nobody else is standing. */
function isWonAlone(table: TableState): boolean {
  const { view, seat } = table;
  if (view.phase !== "fighting" || view.waiting || seat.role !== "player") return false;
  return (
    isDecided(view) && Object.values(view.tokens).some(isOut) && Object.keys(view.vitals).every((id) => table.runs(id))
  );
}

/** With the GM's secret, a TV or a look through another seat must ask as that seat. */
async function askedFor({ id, secret, seat, viewing }: TableState): Promise<Recap | undefined> {
  const viewer = viewing ? (seat.combatants[0] ?? "spectator") : isTv ? seat.id : undefined;
  return (await new ServerHistory(id, secret, seat.role === "gm" ? undefined : viewer).recaps(undefined, 1))[0];
}
