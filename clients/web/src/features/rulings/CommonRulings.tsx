import { useState } from "preact/hooks";
import { humanize } from "../../lib/text";
import { CommandDraft } from "../../model/commandDraft";
import { optionKey } from "../../model/options";
import { amountField } from "../../model/rulingSearch";
import { useControls } from "../../state/context";
import { Icon } from "../../ui/Icon";
import type { Field, Option } from "../../wire/types";

/**
 * `CommonRulings` shows the few rulings that the server marks as common. One that lacks nothing is sent at a tap, one
 * that lacks a number shares a box for it, and one that lacks a choice unfolds into those. Any other opens its form.
 */
export function CommonRulings({ options }: { options: Option[] }) {
  const controls = useControls();
  const [amount, setAmount] = useState("");
  const [unfolded, setUnfolded] = useState<string | null>(null);
  const drafts = options
    .filter(({ common }) => common)
    .sort((a, b) => (a.common ?? 0) - (b.common ?? 0))
    .map((option) => new CommandDraft("gm", option, true));
  const counted = drafts.filter(amountField);

  function take(draft: CommandDraft, sends = isQuick(draft)) {
    if (controls.busy.value) return;
    controls.subjects.closeMenu();
    setAmount("");
    setUnfolded(null);
    if (sends) controls.send(draft);
    else controls.open(draft);
  }

  function count(draft: CommandDraft) {
    const [field, typed] = [amountField(draft), amount.trim()];
    take(field && typed ? draft.with(field, field.kind === "number" ? Number(typed) : typed) : draft);
  }

  return (
    <div class="common-rulings">
      {counted.length > 0 && (
        <form
          class="amounts"
          onSubmit={(event) => {
            event.preventDefault();
            if (counted[0]) count(counted[0]);
          }}
        >
          <input
            aria-label="How much"
            placeholder="Amount"
            inputMode="numeric"
            autocomplete="off"
            maxlength={20}
            value={amount}
            onInput={(event) => setAmount(event.currentTarget.value)}
          />
          {counted.map((draft) => (
            <RulingButton key={optionKey(draft.option)} draft={draft} take={() => count(draft)} />
          ))}
        </form>
      )}
      {drafts
        .filter((draft) => !counted.includes(draft))
        .map((draft) => {
          const [key, field] = [optionKey(draft.option), lastChoice(draft)];
          const open = unfolded === key;
          const tap = () => (field ? setUnfolded(open ? null : key) : take(draft));
          return (
            <div key={key} class={field && "unfolds"}>
              <RulingButton draft={draft} expanded={field && open} take={tap} />
              {field && open && (
                <div class="chips">
                  {field.choices?.map(({ value, label }) => (
                    <button type="button" key={String(value)} onClick={() => take(draft.with(field, value))}>
                      {humanize(label)}
                    </button>
                  ))}
                  <button type="button" class="link" onClick={() => take(draft, false)}>
                    The whole form…
                  </button>
                </div>
              )}
            </div>
          );
        })}
    </div>
  );
}

/** A ruling on the whole table is always confirmed first. */
const isQuick = ({ option }: CommandDraft) => !!option.step.target;

function lastChoice({ missing: [field, another] }: CommandDraft): Field | undefined {
  return field?.kind === "choice" && !another ? field : undefined;
}

/** One that takes a number says what else is preset, such as the part of the body. */
function RulingButton({ draft, expanded, take }: { draft: CommandDraft; expanded?: boolean; take(): void }) {
  const { label, note, step } = draft.option;
  const preset = (field: Field) => field.choices?.find(({ value }) => value === draft.values[field.name])?.label ?? [];
  const detail = [note ?? [], amountField(draft) ? draft.fields.flatMap(preset) : []].flat().join(" · ");
  return (
    <button type="button" class="ruling" data-do={String(step.do)} aria-expanded={expanded} onClick={take}>
      <span>{label}</span>
      {detail && <small>{detail}</small>}
      {expanded !== undefined && <Icon name="forward" />}
    </button>
  );
}
