import { OrdersInForce } from "../panes/Orders";
import { useControls } from "../table/context";
import { isTv } from "../table/screen";
import { isOut } from "../table/sides";
import type { Table } from "../table/table";
import { Gauges } from "../widgets/Gauges";
import { Icon } from "../widgets/Icon";
import { spoken } from "../widgets/words";
import { ActionBar, Answers } from "./ActionBar";
import { Aftermath } from "./Aftermath";
import { DraftForm } from "./DraftForm";
import { keyOf, OptionButton } from "./OptionButton";

/** What is happening, and what this seat can do about it. It is on screen whatever else is. */
export function Dock() {
  const controls = useControls();
  const { table } = controls;
  const { waiting, chain, vitals, phase } = table.view;
  const menu = isTv ? undefined : controls.menu.value;
  const draft = controls.draftInPane.value ? null : controls.draft.value;
  const heading = headline(table, menu?.by);
  const question = waiting?.text.startsWith(heading) ? null : waiting?.text;
  const summoned = !!waiting && table.runs(waiting.on);
  const own = vitals[menu?.by ?? table.seat.combatants[0] ?? ""];
  const pools = own?.gauges.filter(({ role }) => role === "pool");
  return (
    <section class={summoned ? "dock summoned" : "dock"} aria-label="Actions" aria-busy={controls.busy.value}>
      {chain.length > (question ? 1 : 0) && (
        <ol class="chain" aria-label="Open interrupts">
          {chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
      )}
      <div class="situation">
        {pools && <Gauges gauges={menu && !menu.prompt ? pools : pools.slice(0, 1)} />}
        <div role="status" aria-live={summoned ? "assertive" : "polite"}>
          <h2>{heading}</h2>
          {question && <p>{question}</p>}
        </div>
      </div>
      <Notice />
      {!menu && own && <OrdersInForce orders={own.orders} />}
      {draft && <DraftForm key={keyOf(draft.option)} draft={draft} />}
      {!draft && menu && (menu.prompt ? <Answers menu={menu} /> : <ActionBar key={menu.by} menu={menu} />)}
      {!draft && <GmOptions />}
      {!draft && table.isGm && phase === "ended" && <Aftermath />}
    </section>
  );
}

function headline(table: Table, acting: string | undefined): string {
  const { phase, paused, waiting, turn, order, tokens } = table.view;
  if (phase === "ended") return "The encounter is over";
  if (paused) return "The GM has paused the game";
  if (waiting && !table.runs(waiting.on)) return `Waiting for ${table.nameOf(waiting.on)}`;
  if (waiting) return waiting.on === "gm" ? "Your ruling" : `${table.nameOf(waiting.on)}: ${asked(waiting.kind)}`;
  if (phase === "staging" && !table.isGm) return "The GM is setting up";
  if (phase === "staging") return acting ? `Setting up ${table.nameOf(acting)}` : "Hand out the links, then start";
  if (turn === null) return table.isGm ? "Nobody can act" : "Waiting for the GM";
  if (table.isGm) return `${table.nameOf(turn)}’s turn`;
  if (table.runs(turn)) return `Your turn, ${table.nameOf(turn)}`;
  const place = order.indexOf(turn);
  const next = [...order.slice(place + 1), ...order.slice(0, place)].find((id) => tokens[id] && !isOut(tokens[id]));
  return `${table.nameOf(turn)}’s turn${next && table.runs(next) ? ". You’re next" : ""}`;
}

const asked = (kind: string | null) => (kind ? spoken(kind).toLowerCase() : "your answer");

function Notice() {
  const { notice } = useControls().table;
  if (!notice.value) return null;
  const dismiss = () => {
    notice.value = null;
  };
  return (
    <div class="problem" role="alert">
      <p>{notice.value}</p>
      <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** The GM's own menu, less the undo, which is in the header. */
function GmOptions() {
  const { gmMenu, undo } = useControls();
  const shown = gmMenu.value?.options.filter((option) => option !== undo.value) ?? [];
  if (shown.length === 0) return null;
  return (
    <div class="options">
      {shown.map((option) => (
        <OptionButton key={keyOf(option)} by="gm" option={option} emphasis="primary" />
      ))}
    </div>
  );
}
