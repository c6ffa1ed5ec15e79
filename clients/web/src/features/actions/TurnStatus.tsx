import { isWide } from "../../lib/screen";
import { humanize, inSentence } from "../../lib/text";
import { Portrait } from "../../map/Portrait";
import { isOut, PARTY, sidesAllDown, upNext } from "../../model/combatants";
import { hazardWarning } from "../../model/hazards";
import { plainly } from "../../model/plainWords";
import { lastingPools } from "../../model/pools";
import { useControls, useTable } from "../../state/context";
import type { Controls } from "../../state/controls/controls";
import type { TableState } from "../../state/table/tableState";
import { Gauges } from "../../ui/Gauges";
import type { Menu } from "../../wire/types";
import { exploringHeadline, exploringHint } from "./exploringStatus";
import { PromptCountdown } from "./PromptCountdown";

/** `TurnStatus` says whose turn or answer is awaited, which interrupts are open, and what is left in the pools. */
export function TurnStatus({ menu }: { menu: Menu | undefined }) {
  const controls = useControls();
  const { table } = controls;
  const { waiting, chain } = table.view;
  const heading = headline(table, menu);
  const question = waiting?.text.startsWith(heading) ? null : waiting?.text;
  const deadline = table.unlogged.deadline.value;
  const next = upNext(table.view);
  const stopped = table.view.phase === "exploring" ? table.stopped.value : null;
  const advice = stopped && !waiting && !controls.pointing.value ? null : hintFor(controls, menu);
  return (
    <>
      {!table.view.no_map && chain.length > (question ? 1 : 0) && (
        <ol class="chain" aria-label="Open interrupts">
          {chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
      )}
      <div class="situation">
        <Pools menu={menu} />
        <Portrait view={table.view} id={waiting?.on ?? table.view.turn ?? menu?.by ?? ""} />
        {deadline !== null && <PromptCountdown key={deadline} deadline={deadline} />}
        <div role="status" aria-live={waiting && table.runs(waiting.on) ? "assertive" : "polite"}>
          <h2>{heading}</h2>
          {!menu && next && !table.isGm && table.runs(next) && <p class="next">You’re next</p>}
          {stopped && <p class="stopped">{plainly(stopped)}</p>}
          {question && <p>{plainly(question)}</p>}
          {whoIsDown(table).map((sentence) => (
            <p key={sentence} class="fallen">
              {sentence}
            </p>
          ))}
          {advice && <p class="advice">{advice}</p>}
        </div>
      </div>
    </>
  );
}

/**
 * The pools of whoever is acting, and the gauges that their sheet defines. Between their turns, a player sees what
 * their one character has left to react with.
 */
function Pools({ menu }: { menu: Menu | undefined }) {
  const table = useTable();
  const { phase, sheets, tokens, vitals } = table.view;
  const [sole, another] = table.seat.combatants;
  const id = menu?.by ?? (another ? undefined : sole) ?? "";
  const token = tokens[id];
  const pools = vitals[id]?.gauges.filter(({ role }) => role === "pool");
  if (phase !== "fighting" || !token || !pools || (!menu && isOut(token))) return null;
  const defined = Object.keys(sheets[id]?.gauges ?? {});
  const own = vitals[id]?.gauges.filter(({ key, role }) => role !== "pool" && defined.includes(key)) ?? [];
  if (menu) return <Gauges gauges={[...(menu.prompt ? lastingPools(pools) : pools), ...own]} />;
  return <Gauges gauges={lastingPools(pools).map((pool) => ({ ...pool, label: `Your ${inSentence(pool.label)}` }))} />;
}

/** Says who can no longer fight, where that explains why nothing happens: a whole side, or a player's own characters. */
function whoIsDown({ view, seat, isGm }: TableState): string[] {
  if (view.phase !== "fighting") return [];
  const sides = sidesAllDown(view);
  const ofSides = sides.map((side) =>
    side === PARTY
      ? "The whole party is down."
      : `All of the ${inSentence(humanize(side))}${isGm ? "" : " in sight"} are down.`,
  );
  const own = seat.combatants.flatMap((id) => view.tokens[id] ?? []);
  const isOutAlone = own.every((token) => isOut(token) && !sides.includes(token.side));
  return [...ofSides, ...(isOutAlone ? own.map(({ name, health }) => `${name} is ${health}.`) : [])];
}

function headline(table: TableState, menu: Menu | undefined): string {
  const acting = menu?.by;
  const { phase, paused, waiting, turn } = table.view;
  if (phase === "ended") return "The encounter is over";
  if (paused) return "The GM has paused the game";
  if (waiting && !table.runs(waiting.on)) return `Waiting for ${table.nameOf(waiting.on)}`;
  if (waiting) return waiting.on === "gm" ? "Your ruling" : `${table.nameOf(waiting.on)}: ${promptName(waiting.kind)}`;
  if (phase === "staging" && !table.isGm) return "The GM is setting up";
  if (phase === "staging" && !acting && table.view.no_map) return "Start now, or invite your players first";
  if (phase === "staging") return acting ? `Setting up ${table.nameOf(acting)}` : "Invite your players, then start";
  if (phase === "exploring") return exploringHeadline(table, menu);
  if (turn === null) return table.isGm ? "Nobody can act" : "Waiting for the GM";
  return !table.isGm && table.runs(turn) ? `Your turn, ${table.nameOf(turn)}` : `${table.nameOf(turn)}’s turn`;
}

const promptName = (kind: string | null) => (kind ? humanize(kind).toLowerCase() : "your answer");

/** `hintFor` gives one line on what to do next, for whoever has read no guide. */
function hintFor(
  { table, draft, nextMove, pane, picksSubjects, oneClickTurn, pointing }: Controls,
  menu: Menu | undefined,
): string | null {
  const { phase, round } = table.view;
  const ahead = nextMove.shown.value;
  if (pointing.value) return "Tap the tile to show everybody.";
  if (ahead?.route)
    return `Next turn: ${ahead.route.feet} ft.${ahead.route.provokes.length ? " This may provoke." : ""} ${hazardWarning(ahead.route)}`.trim();
  if (ahead) return "Next turn you can reach the dotted tiles.";
  if (!draft.value && phase === "staging" && !table.view.no_map && menu && table.seat.combatants.length > 1)
    return `For now, ${table.nameOf(menu.by)} can walk about. Tap another of yours to switch.`;
  if (!draft.value && phase === "exploring") return exploringHint(table, menu?.by);
  if (draft.value || phase !== "fighting") return null;
  if (menu && table.isAway(menu.by)) return "Their player is offline. You can answer for them.";
  if (menu?.prompt) return table.runs(menu.by) ? null : "If they say their answer aloud, enter it here.";
  if (picksSubjects.value && isWide.value)
    return `While Rulings is open, a click on a ${table.view.no_map ? "card" : "token"} selects it.`;
  if (
    round > 1 ||
    sidesAllDown(table.view).length > 0 ||
    table.offer.value.slip ||
    !(isWide.value || pane.value === "map")
  )
    return null;
  if (table.view.no_map) return menu && table.runs(menu.by) ? "Tap an enemy’s card to attack." : null;
  if (oneClickTurn.menu) return `Click an enemy to close in and attack.${isWide.value ? " Enter ends the turn." : ""}`;
  if (menu) return table.runs(menu.by) ? "Tap a dot to move, or an enemy to attack." : null;
  return nextMove.walker ? "Tap the map to plan your move." : null;
}
