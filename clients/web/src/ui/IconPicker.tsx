import { useState } from "preact/hooks";
import { staticPath } from "../lib/serverPath";
import { humanize } from "../lib/text";
import { useRequest } from "../lib/useRequest";
import { ErrorMessage } from "./ErrorMessage";
import { GameIcon } from "./GameIcon";
import { IconCredit } from "./IconCredit";
import { Modal } from "./Modal";

/** By group, each icon's name with the words that it is found by. */
type IconGroups = Record<string, Record<string, string>>;

const MOST_FOUND = 64;

interface Props {
  value: string | undefined;
  /** With no name, the icon follows from the thing's own name again. */
  set(name: string | undefined): void;
}

const nameOf = (icon: string) => humanize(icon.replaceAll("-", " "));

/** `IconField` is a form's button that shows the chosen icon, and opens the picker. */
export function IconField({ value, set }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div class="rubric asks-text">
      <span aria-hidden="true">Icon</span>
      <button type="button" class="icon-field" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span class="unseen">Icon: </span>
        <GameIcon name={value} />
        {value ? nameOf(value) : "By its name"}
      </button>
      {open && <IconPicker value={value} set={set} close={() => setOpen(false)} />}
    </div>
  );
}

async function loadGroups(): Promise<IconGroups> {
  const response = await fetch(staticPath("icon-groups.json")).catch(() => undefined);
  if (!response?.ok) throw new Error("The icons did not load. Close this and try again.");
  return response.json();
}

function found(groups: IconGroups, typed: string): string[] {
  const wanted = typed.toLowerCase().split(/[\s_-]+/);
  const icons = Object.values(groups).flatMap((group) => Object.entries(group));
  return icons
    .filter(([name, words]) => wanted.every((word) => `${name} ${words}`.includes(word)))
    .map(([name]) => name)
    .slice(0, MOST_FOUND);
}

/** `IconPicker` is a dialog of all the icons, a group at a time, with a search over them. */
export function IconPicker({ value, set, close }: Props & { close(): void }) {
  const { response: groups = {}, problem } = useRequest("", loadGroups);
  const [typed, setTyped] = useState("");
  const [opened, open] = useState<string>();
  const titles = Object.keys(groups);
  const group = opened ?? titles.find((title) => value && groups[title]?.[value] !== undefined) ?? titles[0] ?? "";
  const shown = typed.trim() ? found(groups, typed) : Object.keys(groups[group] ?? {});

  function choose(name: string | undefined) {
    set(name);
    close();
  }

  function showGroup(title: string) {
    setTyped("");
    open(title);
  }

  /** Enter takes the first that was found, and does not send the form that the picker may stand in. */
  function takeFirst(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (typed.trim() && shown[0]) choose(shown[0]);
  }

  return (
    <Modal title="Choose an icon" wide close={close}>
      <div class="icon-picker">
        <input
          type="search"
          aria-label="Search the icons"
          placeholder="Search, such as wolf or axe"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={takeFirst}
        />
        <div class="chips">
          {titles.map((title) => (
            <button key={title} type="button" aria-pressed={!typed && title === group} onClick={() => showGroup(title)}>
              {title}
            </button>
          ))}
        </div>
        <ErrorMessage text={problem ?? null} />
        <div class="icon-grid">
          {shown.map((name) => (
            <button
              key={name}
              type="button"
              title={nameOf(name)}
              aria-label={nameOf(name)}
              aria-pressed={name === value}
              onClick={() => choose(name)}
            >
              <GameIcon name={name} />
            </button>
          ))}
          {typed && shown.length === 0 && <p role="status">No icon is found by that. Try another word.</p>}
        </div>
        <footer>
          <button type="button" onClick={() => choose(undefined)}>
            Go by its name
          </button>
          <IconCredit />
        </footer>
      </div>
    </Modal>
  );
}
