import { useControls, useTable } from "../table/context";
import { isWide } from "../table/screen";
import { isOut, PARTY, sidesAllDown, upNext } from "../table/sides";
import type { Table } from "../table/table";
import { Gauges } from "../widgets/Gauges";
import { lastingPools } from "../widgets/pools";
import { inSentence, spoken } from "../widgets/words";
import type { Menu } from "../wire/types";
import { Countdown } from "./Countdown";
import type { Controls } from "./controls";

/** The open interrupts, who is being waited for, and the pool. */
export function Situation({ menu }: { menu: Menu | undefined }) {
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
        <Pools menu={menu} />
        {deadline !== null && <Countdown key={deadline} deadline={deadline} />}
        <div role="status" aria-live={waiting && table.runs(waiting.on) ? "assertive" : "polite"}>
          <h2>{heading}</h2>
          {!menu && next && !table.isGm && table.runs(next) && <p class="next">You’re next</p>}
          {question && <p>{question}</p>}
          {fallen(table).map((sentence) => (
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

/** The pools of whoever is acting. Between their turns, a player sees what their one character has left to react with. */
function Pools({ menu }: { menu: Menu | undefined }) {
  const table = useTable();
  const { phase, tokens, vitals } = table.view;
  const [sole, another] = table.seat.combatants;
  const id = menu?.by ?? (another ? undefined : sole) ?? "";
  const token = tokens[id];
  const pools = vitals[id]?.gauges.filter(({ role }) => role === "pool");
  if (phase !== "fighting" || !token || !pools || (!menu && isOut(token))) return null;
  if (menu) return <Gauges gauges={menu.prompt ? lastingPools(pools) : pools} />;
  return <Gauges gauges={lastingPools(pools).map((pool) => ({ ...pool, label: `Your ${inSentence(pool.label)}` }))} />;
}

/** Says who can no longer fight, where that explains why nothing happens: a whole side, or a player's own characters. */
function fallen({ view, seat, isGm }: Table): string[] {
  if (view.phase !== "fighting") return [];
  const sides = sidesAllDown(view);
  const ofSides = sides.map((side) =>
    side === PARTY
      ? "The whole party is down."
      : `All of the ${inSentence(spoken(side))}${isGm ? "" : " in sight"} are down.`,
  );
  const own = seat.combatants.flatMap((id) => view.tokens[id] ?? []);
  const isOutAlone = own.every((token) => isOut(token) && !sides.includes(token.side));
  return [...ofSides, ...(isOutAlone ? own.map(({ name, health }) => `${name} is ${health}.`) : [])];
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
  { table, draft, lookahead, pane, picksSubjects, plainTurn, pointing }: Controls,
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
  if (picksSubjects.value && isWide.value) return "While Rulings is open, a click on a token selects it.";
  if (
    round > 1 ||
    sidesAllDown(table.view).length > 0 ||
    table.offer.value.slip ||
    !(isWide.value || pane.value === "map")
  )
    return null;
  if (plainTurn.menu) return `Click an enemy to close in and attack.${isWide.value ? " Enter ends the turn." : ""}`;
  if (menu) return table.runs(menu.by) ? "Tap a dot to move, or an enemy to attack." : null;
  return lookahead.walker ? "Tap the map to plan your move." : null;
}
