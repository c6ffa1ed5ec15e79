import { useLayoutEffect, useRef } from "preact/hooks";
import { Claims } from "../panes/Claims";
import { OrdersInForce } from "../panes/Orders";
import { SheetsToFill } from "../prepare/seat/SheetsToFill";
import { useControls } from "../table/context";
import { isTv } from "../table/screen";
import { isUndoOrRedo } from "../table/UndoRedo";
import { ActionBar, Answers } from "./ActionBar";
import { Aftermath } from "./Aftermath";
import { DraftForm } from "./DraftForm";
import { keyOf } from "./draft";
import { Notice } from "./Notice";
import { OptionButton } from "./OptionButton";
import { ReactionCard } from "./ReactionCard";
import { LockedWhileSending, Sending } from "./Sending";
import { Situation } from "./Situation";

/** What is happening, and what this seat can do about it. It is on screen whatever else is. */
export function Dock() {
  const controls = useControls();
  const { table } = controls;
  const { waiting, phase } = table.view;
  const { appeal, card, cue } = table.offer.value;
  const menu = isTv ? undefined : controls.menu.value;
  const draft = controls.draftInPane.value ? null : controls.draft.value;
  const summoned = !!waiting && (isTv ? waiting.on !== "gm" : table.runs(waiting.on));
  const dock = useRef<HTMLElement>(null);

  // What is new is at the top, and the last tap may have been far down a long list.
  useLayoutEffect(
    () => dock.current?.scrollTo(0, 0),
    [cue, table.pending.count.value, table.notice.value, appeal?.entry],
  );

  return (
    <section
      class={summoned ? "dock summoned" : "dock"}
      ref={dock}
      aria-label="Actions"
      aria-busy={controls.busy.value}
      data-meaning={cue}
    >
      <Sending />
      <Situation menu={menu} />
      <Notice />
      <LockedWhileSending>
        {draft && <DraftForm key={`${keyOf(draft.option)} ${draft.isRuling || cue}`} draft={draft} />}
        {!draft && !isTv && (
          <>
            <Claims />
            <SheetsToFill />
            <Barred />
            <GmOptions />
            {!menu?.prompt && phase !== "ended" && <Reminders />}
            {menu && (menu.prompt ? <Answers menu={menu} /> : <ActionBar key={menu.by} menu={menu} />)}
            {menu && !!card?.later.length && <ReactionCard menu={menu} later={card.later} />}
            {phase === "ended" && <Aftermath />}
          </>
        )}
      </LockedWhileSending>
    </section>
  );
}

/** Why the dashed option that was tapped is refused. It stays in view however far the dock is scrolled. */
function Barred() {
  const controls = useControls();
  const draft = controls.barred.value;
  if (!draft) return null;
  return (
    <div class="barred" role="status">
      <p>
        <b>{draft.option.label}:</b> {draft.option.refused}
      </p>
      <button type="button" onClick={() => controls.askAnyway(draft)}>
        {controls.table.isGm ? "Try anyway" : "Ask the GM"}
      </button>
    </div>
  );
}

/** A player's standing orders, and the way out of a slip. They stand above the buttons, so as not to move those. */
function Reminders() {
  const { table } = useControls();
  const { slip } = table.offer.value;
  return (
    <div class="reminders">
      <OrdersInForce />
      {!!slip && (
        <OptionButton
          by=""
          option={{ label: "Take back", group: "", step: { do: "take_back", entry: slip } }}
          shortcut="u"
        />
      )}
    </div>
  );
}

/** The GM's own menu, less Undo and Redo, which are in the header. */
function GmOptions() {
  const { gmMenu } = useControls();
  const shown = gmMenu.value?.options.filter((option) => !isUndoOrRedo(option)) ?? [];
  if (shown.length === 0) return null;
  return (
    <div class="options">
      {shown.map((option) => (
        <OptionButton key={keyOf(option)} by="gm" option={option} emphasis="primary" />
      ))}
    </div>
  );
}
