import { useState } from "preact/hooks";
import { Draft } from "../../acting/draft";
import { grouped } from "../../acting/OptionButton";
import { Icon } from "../../widgets/Icon";
import { Problem } from "../../widgets/Problem";
import type { Alternatives, Option, View } from "../../wire/types";
import { useAnswer } from "../useAnswer";
import { Blanks } from "./Blanks";
import { useArchive } from "./seat";

interface InsteadProps {
  alternatives: Alternatives;
  draft: Draft | null;
  set(draft: Draft | null): void;
}

/** Another declaration or answer, from those that were on offer. */
export function Instead({ alternatives: { view, options }, draft, set }: InsteadProps) {
  return (
    <div class="change">
      <Picker
        label="Instead"
        none="The same as before"
        options={options}
        picked={draft?.option}
        pick={(option) => set(option ? new Draft("", option) : null)}
      />
      {draft && <Blanks key={options.indexOf(draft.option)} view={view} draft={draft} set={set} />}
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
  drafts: Draft[];
  set(drafts: Draft[]): void;
}

/** Any number of the GM's commands. */
export function Changes({ view, entry, head, drafts, set }: ChangesProps) {
  const archive = useArchive();
  const [target, setTarget] = useState(view.waiting?.on ?? view.turn ?? "");
  const known = target in view.tokens ? target : null;
  const { answer, problem, stale } = useAnswer(`${known} ${entry} ${head}`, () =>
    archive.changes(entry, known ?? undefined),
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
            <Blanks view={view} draft={draft} set={(filled) => set(drafts.with(index, filled))} />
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
        <Picker
          label="Add a change"
          none="Choose"
          options={(!stale && answer) || []}
          pick={(option) => option && set([...drafts, new Draft(known ?? "", { ...option }, true)])}
        />
      </div>
      <Problem text={problem} />
    </>
  );
}

interface PickerProps {
  label: string;
  none: string;
  options: Option[];
  picked?: Option;
  pick(option: Option | undefined): void;
}

function Picker({ label, none, options, picked, pick }: PickerProps) {
  return (
    <label class="blank">
      <span>{label}</span>
      <select
        value={picked ? options.indexOf(picked) : -1}
        onChange={(event) => pick(options[+event.currentTarget.value])}
      >
        <option value={-1}>{none}</option>
        {grouped(options).map(([group, members]) => (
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
