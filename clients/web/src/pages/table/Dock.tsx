import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ActionBar } from "../../features/actions/ActionBar";
import { DraftForm } from "../../features/actions/DraftForm";
import { ExploringBar } from "../../features/actions/ExploringBar";
import { foesAreMet } from "../../features/actions/exploringStatus";
import { LootCard } from "../../features/actions/LootCard";
import { Notice } from "../../features/actions/Notice";
import { OptionButton } from "../../features/actions/OptionButton";
import { PromptAnswers } from "../../features/actions/PromptAnswers";
import { ReactionCard } from "../../features/actions/ReactionCard";
import { LockedWhileSending, SendingStatus } from "../../features/actions/SendingStatus";
import { isHappening, SpeakingUp } from "../../features/actions/SpeakingUp";
import { StandingOrderBadges } from "../../features/actions/StandingOrders";
import { TurnStatus } from "../../features/actions/TurnStatus";
import { Afflictions, GmNotes } from "../../features/cards/dockNotes";
import { Hint } from "../../features/lesson/Hint";
import { isDecided, NextSteps } from "../../features/lesson/NextSteps";
import { SheetsToFill } from "../../features/sheetEditor/SheetsToFill";
import { isWide } from "../../lib/screen";
import { optionKey } from "../../model/options";
import { useControls } from "../../state/context";
import { lessonProgress } from "../../state/lesson";
import type { Option } from "../../wire/types";
import { AfterEncounter } from "./AfterEncounter";
import { isUndoOrRedo } from "./UndoRedo";
import { useGmParts } from "./WithGmParts";

/** `Dock` is the panel that says what is happening and what this seat can do about it. It is always on screen. */
export function Dock() {
  const controls = useControls();
  const gm = useGmParts();
  const { table } = controls;
  const { waiting, phase } = table.view;
  const { appeal, card, cue } = table.offer.value;
  const menu = controls.menu.value;
  const draft = controls.draftInPane.value ? null : controls.draft.value;
  const leftToPlayer = controls.leftToPlayer.value;
  const asked = !!waiting && table.runs(waiting.on);
  const interjected = !!controls.gmMenu.value?.options.some(({ step }) => step.do === "allow_reaction");
  const summoned = asked || interjected || (table.isGm && foesAreMet(table));
  // While several are picked, a phone's map needs the room of the usual buttons.
  const isPicking = controls.subjects.isPicking.value;
  const exploring = phase === "exploring";
  const Bar = exploring ? ExploringBar : ActionBar;
  const dock = useRef<HTMLElement>(null);

  // What is new is at the top, and the last tap may have been far down a long list.
  useLayoutEffect(
    () => dock.current?.scrollTo(0, 0),
    [cue, table.pending.count.value, table.notice.value, appeal?.entry, interjected],
  );

  const isLesson = lessonProgress.value?.table === table.id && !table.isGm && table.seat.combatants.length > 0;
  if (isLesson && isDecided(table.view) && !waiting)
    return (
      <section class="dock" aria-label="Actions" aria-busy={false}>
        <NextSteps view={table.view} />
        {phase === "ended" && <AfterEncounter />}
      </section>
    );

  return (
    <section
      class={summoned ? "dock summoned" : "dock"}
      ref={dock}
      aria-label="Actions"
      aria-busy={controls.busy.value || controls.whole.loading.value}
      data-meaning={cue}
    >
      <SendingStatus />
      <TurnStatus menu={menu} />
      <Notice />
      {isLesson && <Hint />}
      <LockedWhileSending>
        {draft && <DraftForm key={`${optionKey(draft.option)} ${draft.isRuling || cue}`} draft={draft} />}
        {!draft && isPicking && gm && <gm.PickedBar />}
        {!draft && !(isPicking && !isWide.value && !summoned) && (
          <>
            {gm && <gm.SeatClaims />}
            <SheetsToFill />
            <RefusedOption />
            <GmOptions>
              {exploring && gm && !waiting && menu && <gm.GmExploring key={menu.by} target={menu.by} />}
            </GmOptions>
            {menu && menu.by !== "gm" && <GmNotes by={menu.by} />}
            {!menu?.prompt && phase !== "ended" && <Reminders />}
            {menu?.prompt && <PromptAnswers menu={menu} />}
            {menu && leftToPlayer && <ActFor who={menu.by} />}
            {menu && !menu.prompt && !leftToPlayer && (
              <LootCard menu={menu}>{(rest) => <Bar key={menu.by} menu={rest} />}</LootCard>
            )}
            {menu && !!card?.later.length && <ReactionCard menu={menu} later={card.later} />}
            {menu?.prompt && (
              <div class="reminders">
                <SpeakingUp />
              </div>
            )}
            {phase === "ended" && <AfterEncounter />}
          </>
        )}
      </LockedWhileSending>
      {gm && <gm.RoomNotes />}
    </section>
  );
}

/** `ActFor` brings the GM the options of a player whose turn it is. */
function ActFor({ who }: { who: string }) {
  const { table, steppedIn } = useControls();
  const stepIn = () => {
    steppedIn.value = true;
  };
  return (
    <div class="options">
      <button type="button" class="option" aria-keyshortcuts="m" onClick={stepIn}>
        <b>Act for {table.nameOf(who)}</b>
      </button>
    </div>
  );
}

/** Why the dashed option that was tapped is refused. It stays in view however far the dock is scrolled. */
function RefusedOption() {
  const controls = useControls();
  const draft = controls.refusedDraft.value;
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

/**
 * `Reminders` shows conditions, standing orders and Take back. They stand above the buttons, so as not to move those.
 */
function Reminders() {
  const { table, menu } = useControls();
  const { slip } = table.offer.value;
  const exploring = table.view.phase === "exploring";
  return (
    <div class="reminders">
      {menu.value && <Afflictions by={menu.value.by} />}
      {!exploring && <StandingOrderBadges />}
      <SpeakingUp />
      {!!slip && !exploring && (
        <OptionButton
          by=""
          option={{ label: "Take back", group: "", step: { do: "take_back", entry: slip } }}
          shortcut="u"
        />
      )}
    </div>
  );
}

/** The GM's own menu, less what has a place of its own, such as Undo and Redo in the header. */
function GmOptions({ children }: { children: ComponentChildren }) {
  const { gmMenu } = useControls();
  const shown = gmMenu.value?.options.filter((option) => !isUndoOrRedo(option) && !isHappening(option)) ?? [];
  if (shown.length === 0) return null;
  const goesOn = shown.some(({ step }) => step.do === "explore");
  const isAside = ({ step, warning }: Option) =>
    step.do === "start"
      ? !!warning || !!step.surprised
      : step.do === "rest" || step.do === "refuse_reaction" || (step.do === "end_encounter" && goesOn);
  return (
    <div class="options">
      {shown.map((option) => (
        <OptionButton
          key={optionKey(option)}
          by="gm"
          option={option}
          emphasis={isAside(option) ? undefined : "primary"}
        />
      ))}
      {children}
    </div>
  );
}
