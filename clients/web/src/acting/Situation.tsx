import { useControls } from "../table/context";
import { isWide } from "../table/screen";
import { upNext } from "../table/sides";
import type { Table } from "../table/table";
import { Gauges } from "../widgets/Gauges";
import { spoken } from "../widgets/words";
import type { Gauge, Menu } from "../wire/types";
import { Countdown } from "./Countdown";
import type { Controls } from "./controls";

/** The open interrupts, who is being waited for, and the pool. */
export function Situation({ menu, pools }: { menu: Menu | undefined; pools: Gauge[] | undefined }) {
  const controls = useControls();
  const { table } = controls;
  const { waiting, chain } = table.view;
  const heading = headline(table, menu?.by);
  const question = waiting?.text.startsWith(heading) ? null : waiting?.text;
  const deadline = table.asides.deadline.value;
  const next = upNext(table.view);
  const advice = adviceFor(controls, menu);
  return (
    <>
      {chain.length > (question ? 1 : 0) && (
        <ol class="chain" aria-label="Open interrupts">
          {chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
      )}
      <div class="situation">
        {pools && <Gauges gauges={menu && !menu.prompt ? pools : pools.slice(0, 1)} />}
        {deadline !== null && <Countdown key={deadline} deadline={deadline} />}
        <div role="status" aria-live={waiting && table.runs(waiting.on) ? "assertive" : "polite"}>
          <h2>{heading}</h2>
          {!menu && next && !table.isGm && table.runs(next) && <p class="next">You’re next</p>}
          {question && <p>{question}</p>}
          {advice && <p class="advice">{advice}</p>}
        </div>
      </div>
    </>
  );
}

function headline(table: Table, acting: string | undefined): string {
  const { phase, paused, waiting, turn } = table.view;
  if (phase === "ended") return "The encounter is over";
  if (paused) return "The GM has paused the game";
  if (waiting && !table.runs(waiting.on)) return `Waiting for ${table.nameOf(waiting.on)}`;
  if (waiting) return waiting.on === "gm" ? "Your ruling" : `${table.nameOf(waiting.on)}: ${asked(waiting.kind)}`;
  if (phase === "staging" && !table.isGm) return "The GM is setting up";
  if (phase === "staging") return acting ? `Setting up ${table.nameOf(acting)}` : "Invite your players, then start";
  if (turn === null) return table.isGm ? "Nobody can act" : "Waiting for the GM";
  return !table.isGm && table.runs(turn) ? `Your turn, ${table.nameOf(turn)}` : `${table.nameOf(turn)}’s turn`;
}

const asked = (kind: string | null) => (kind ? spoken(kind).toLowerCase() : "your answer");

/** One line for whoever has read no guide. */
function adviceFor(
  { table, draft, lookahead, pane, plainTurn, pointing }: Controls,
  menu: Menu | undefined,
): string | null {
  const { phase, round } = table.view;
  const ahead = lookahead.shown.value;
  if (pointing.value) return "Tap the tile to show everybody.";
  if (ahead?.route)
    return `Next turn: ${ahead.route.feet} ft.${ahead.route.provokes.length ? " This may provoke." : ""}`;
  if (ahead) return "Next turn you can reach the dotted tiles.";
  if (!draft.value && phase === "staging" && menu && table.seat.combatants.length > 1)
    return `For now, ${table.nameOf(menu.by)} can walk about. Tap another of yours to switch.`;
  if (draft.value || phase !== "fighting") return null;
  if (menu && table.isAway(menu.by)) return "Their player is offline. You can answer for them.";
  if (menu?.prompt) return table.runs(menu.by) ? null : "If they say their answer aloud, enter it here.";
  if (round > 1 || table.offer.value.slip || !(isWide.value || pane.value === "map")) return null;
  if (plainTurn.menu) return `Click an enemy to close in and attack.${isWide.value ? " Enter ends the turn." : ""}`;
  if (menu) return table.runs(menu.by) ? "Tap a dot to move, or an enemy to attack." : null;
  return lookahead.walker ? "Tap the map to plan your move." : null;
}
