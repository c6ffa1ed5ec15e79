import { useEffect, useRef, useState } from "preact/hooks";
import { inSentence } from "../../lib/text";
import { namesOf } from "../../model/combatants";
import type { CommandDraft } from "../../model/commandDraft";
import { optionKey, singleChoices } from "../../model/options";
import { poolsLeftAfter } from "../../model/pools";
import { useControls } from "../../state/context";
import { DraftCard } from "./DraftCard";
import { DraftField } from "./DraftField";
import { OptionButton } from "./OptionButton";

/** `DraftForm` is the form of the command that is being filled in, with its warnings and the button that sends it. */
export function DraftForm({ draft }: { draft: CommandDraft }) {
  const controls = useControls();
  const form = useRef<HTMLFormElement>(null);
  const [reason, setReason] = useState("");
  const { warnings, raisedPrice } = draft;
  const { rule, note } = draft.option;
  // A label ends with the part of its usual price that is not paid from a pool.
  const label = raisedPrice ? draft.option.label.replace(/ \(.*\)$/, "") : draft.option.label;
  const cost = raisedPrice ?? draft.option.cost;
  const left = cost && !raisedPrice && poolsLeftAfter(draft.option, controls.table.view.vitals[draft.by]);
  const needed = draft.missing.filter(({ kind }) => kind !== "faces").map((field) => inSentence(field.label));
  const detail = needed.length > 0 ? [`Needs: ${needed.join(", ")}`, cost] : [note, cost, left, rule];
  const subject = namesOf(
    controls.table.view,
    [draft.option.step.target ?? [], draft.option.step.also ?? []].flat() as string[],
  );
  const menu = controls.menu.value;
  const rolling = menu?.prompt && menu.by === draft.by && draft.fields.some(({ kind }) => kind === "faces");
  const otherAnswers = rolling ? menu.options.filter((option) => optionKey(option) !== optionKey(draft.option)) : [];

  // The button that opened this is gone, so the keyboard goes to where it is needed next.
  useEffect(() => {
    form.current?.closest(".dock, .pane")?.scrollTo(0, 0);
    const map = document.querySelector<SVGElement>(".map > svg");
    if (document.activeElement === map || document.activeElement?.matches(".write-in input")) return;
    const [next] = draft.missing;
    const onMapAlone = next && next === draft.mapField && singleChoices(next).length === 0;
    const typed = next && ["text", "number", "faces"].includes(next.kind) ? form.current?.querySelector("input") : null;
    (onMapAlone ? map : (typed ?? form.current))?.focus({ preventScroll: true });
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    // Enter in a field may fill that in and submit at once, before this form is drawn again.
    const latest = controls.draft.value ?? draft;
    const unanswered = latest.fields.findIndex((field) => latest.missing.includes(field));
    form.current?.querySelectorAll(".blank, .check")[unanswered]?.scrollIntoView({ block: "center" });
    controls.confirm(latest, reason);
  }

  return (
    <form class="draft" aria-label={label} ref={form} tabindex={-1} onSubmit={submit}>
      {draft.isRuling && <h2>{subject ? `${label}: ${subject}` : label}</h2>}
      {draft.fields.map((field) => (
        <DraftField key={field.name} draft={draft} field={field} />
      ))}
      <InTheArea />
      <DraftCard draft={draft} />
      {draft.isRuling && (
        <label class="blank">
          <span>Reason (optional)</span>
          <input maxlength={500} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
        </label>
      )}
      <div class="options verdict" data-meaning={warnings.join(" ")}>
        {warnings.length > 0 && (
          <p class="caution" role="alert">
            {warnings.join(" ")}
          </p>
        )}
        {otherAnswers.map((option) => (
          <OptionButton key={optionKey(option)} by={draft.by} option={option} />
        ))}
        {!rolling && (
          <button type="button" onClick={() => controls.cancel()}>
            Cancel
          </button>
        )}
        {draft.awaitsConfirmation && (
          <button type="submit" class="option primary" aria-disabled={draft.missing.length > 0 || undefined}>
            <b>{label}</b>
            {detail.some(Boolean) && <small>{detail.filter(Boolean).join(" · ")}</small>}
          </button>
        )}
      </div>
    </form>
  );
}

/** Names those in sight whom the draft's area covers. */
function InTheArea() {
  const { area, draft, table } = useControls();
  if (table.view.no_map) return null;
  if (draft.value?.option.around == null && !draft.value?.fields.some((field) => field.area)) return null;
  const names = area.inside.value.map((id) => table.nameOf(id)).join(", ");
  // It keeps its line while it is empty, so that the map does not move between two taps.
  return (
    <p class="in-the-area" role="status">
      {area.tiles.value && `In the area: ${names || "nobody in sight"}`}
    </p>
  );
}
