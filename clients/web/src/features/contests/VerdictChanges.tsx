import { useState } from "preact/hooks";
import { useRequest } from "../../lib/useRequest";
import { CommandDraft } from "../../model/commandDraft";
import { groupOptions } from "../../model/options";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import type { Alternatives, Option, View } from "../../wire/types";
import { useServerHistory } from "./hooks";
import { VerdictFields } from "./VerdictFields";

interface ReplacementProps {
  alternatives: Alternatives;
  draft: CommandDraft | null;
  set(draft: CommandDraft | null): void;
}

/** `ReplacementStep` picks the declaration or answer that an amendment puts in place of the contested one. */
export function ReplacementStep({ alternatives: { view, options }, draft, set }: ReplacementProps) {
  return (
    <div class="change">
      <OptionSelect
        label="Instead"
        none="The same as before"
        options={options}
        picked={draft?.option}
        pick={(option) => set(option ? new CommandDraft("", option) : null)}
      />
      {draft && <VerdictFields key={options.indexOf(draft.option)} view={view} draft={draft} set={set} />}
    </div>
  );
}

interface ChangesProps {
  /** The table that they will apply to. */
  view: View;
  /** The entry that they amend. With none, they correct things as they are now. */
  entry?: number;
  /** The latest entry, since what fits a correction changes with play. */
  head?: number;
  drafts: CommandDraft[];
  set(drafts: CommandDraft[]): void;
}

/** `VerdictChanges` edits the list of rulings that a verdict applies. */
export function VerdictChanges({ view, entry, head, drafts, set }: ChangesProps) {
  const source = useServerHistory();
  const [target, setTarget] = useState(view.waiting?.on ?? view.turn ?? "");
  const known = target in view.tokens ? target : null;
  const { response, problem, stale } = useRequest(`${known} ${entry} ${head}`, () =>
    source.changes(entry, known ?? undefined),
  );
  return (
    <>
      {drafts.map((draft, index) => {
        const title = [draft.option.label, view.tokens[draft.by]?.name ?? []].flat().join(": ");
        return (
          <fieldset key={draft.option} class="change" aria-label={title}>
            <header>
              <b>{title}</b>
              <button
                type="button"
                class="quiet"
                aria-label={`Remove ${title}`}
                onClick={() => set(drafts.toSpliced(index, 1))}
              >
                <Icon name="close" />
              </button>
            </header>
            <VerdictFields view={view} draft={draft} set={(filled) => set(drafts.with(index, filled))} />
          </fieldset>
        );
      })}
      <div class="adding">
        <label class="blank">
          <span>Change on</span>
          <select value={known ?? ""} onChange={(event) => setTarget(event.currentTarget.value)}>
            {Object.entries(view.tokens).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
            <option value="">The table</option>
          </select>
        </label>
        <OptionSelect
          label="Add a change"
          none="Choose"
          options={(!stale && response) || []}
          pick={(option) => option && set([...drafts, new CommandDraft(known ?? "", { ...option }, true)])}
        />
      </div>
      <ErrorMessage text={problem} />
    </>
  );
}

interface OptionSelectProps {
  label: string;
  none: string;
  options: Option[];
  picked?: Option;
  pick(option: Option | undefined): void;
}

function OptionSelect({ label, none, options, picked, pick }: OptionSelectProps) {
  return (
    <label class="blank">
      <span>{label}</span>
      <select
        value={picked ? options.indexOf(picked) : -1}
        onChange={(event) => pick(options[+event.currentTarget.value])}
      >
        <option value={-1}>{none}</option>
        {groupOptions(options).map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map((option) => (
              <option key={options.indexOf(option)} value={options.indexOf(option)}>
                {option.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}
