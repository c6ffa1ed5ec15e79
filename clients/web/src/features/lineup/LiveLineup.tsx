import { humanize } from "../../lib/text";
import { CardStage } from "../../map/stage/stages";
import type { CommandDraft } from "../../model/commandDraft";
import { closeTo } from "../../model/lineup";
import { useControls } from "../../state/context";
import { fieldForCard, pickedIn, tapCard, targetFields } from "../../state/controls/cardTaps";
import { useShowing } from "../../state/controls/useShowing";
import { Icon } from "../../ui/Icon";
import { MenuHandle } from "../../ui/MenuHandle";
import type { CardMarks } from "./Lineup";
import { Lineup } from "./Lineup";

/** `LiveLineup` is the live table's lineup, with the open interrupts. Its cards pick targets. */
export function LiveLineup() {
  const controls = useControls();
  const { view, isGm, offer, pending } = controls.table;
  const showing = useShowing();
  const draft = controls.draft.value;
  const selected = controls.selected.value;
  const anchor = [selected, view.turn].find((id) => id && id in view.tokens);
  const mends = isGm && view.phase !== "ended" && anchor;
  const [aimed] = draft?.fields.filter(({ kind }) => kind === "target").flatMap((it) => pickedIn(draft, it)) ?? [];

  function marks(id: string): CardMarks {
    const aside = (
      <>
        {mends && <CloseToggle id={id} to={anchor} />}
        {controls.subjects.hasHandle(id) && <MenuHandle />}
      </>
    );
    return {
      aside,
      ...(draft && targetFields(draft).length > 0 ? pickMarks(draft, id) : { pressed: controls.subjects.isChosen(id) }),
    };
  }

  return (
    <div class="no-map" data-meaning={`${offer.value.cue} ${pending.count.value}`}>
      <Lineup
        view={showing.view}
        follow={[aimed, selected, view.waiting?.on, view.turn, view.fighting?.[view.turn ?? ""]]}
        marks={marks}
        tap={(id) => tapCard(controls, id)}
      >
        <CardStage {...showing} />
      </Lineup>
      {mends && !draft && (
        <p class="legend">
          <Icon name="link" /> Tap a card’s link to say who is close to {controls.table.nameOf(anchor)}.
        </p>
      )}
      {view.chain.length > 0 && (
        <ol class="unseen" aria-label="Open interrupts">
          {view.chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
      )}
    </div>
  );
}

function pickMarks(draft: CommandDraft, id: string): CardMarks {
  const tags = targetFields(draft).flatMap((field) => {
    const count = pickedIn(draft, field).filter((other) => other === id).length;
    const word = field.name.match(/(leaves|enters)$/)?.[0] ?? (draft.isRuling ? "picked" : "target");
    return count === 0 ? [] : [humanize(word) + (count > 1 ? ` ×${count}` : "")];
  });
  return { pressed: tags.length > 0, barred: !fieldForCard(draft, id), tag: tags.join(", ") || undefined };
}

/** With one tap, the GM says whether a combatant is close to the one who is selected, or whose turn it is. */
function CloseToggle({ id, to }: { id: string; to: string }) {
  const { table, busy } = useControls();
  const token = table.view.tokens[id];
  const close = closeTo(table.view, to).includes(id);
  if (id === to || !token || token.health === "dead") return null;
  const label = `${token.name} is close to ${table.nameOf(to)}`;
  const mend = () => table.act({ by: "gm", step: { do: "closeness", target: to, to: id, close: !close } });
  return (
    <button
      type="button"
      class="near"
      aria-label={label}
      title={label}
      aria-pressed={close}
      onClick={() => busy.value || mend()}
    >
      <Icon name="link" />
    </button>
  );
}
