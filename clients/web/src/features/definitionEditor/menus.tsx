/** The editor's drop-down lists. Each is as wide as what it shows, so that it reads as a part of its sentence. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { focusOnce } from "../../lib/focusOnce";
import { nounOf } from "../../model/definitions";
import { slug } from "../../model/encounterDraft";
import type { Blank } from "../../wire/types";
import type { Writing } from "./context";
import { choicesFor, useWriting } from "./context";

export interface MenuItem {
  label: string;
  group?: string;
  chosen?: boolean;
  choose(): void;
}

interface MenuProps {
  label: string;
  /** What it shows. By default, that is the chosen item. */
  face?: ComponentChildren;
  /** Whether it adds something, and so holds no value. */
  adds?: boolean;
  items: MenuItem[];
}

export function Menu({ label, face, adds, items }: MenuProps) {
  const picked = items.findIndex((item) => item.chosen);
  const optionsOf = (group: string) =>
    items.map(
      (item, index) =>
        (item.group ?? "") === group && (
          <option key={index} value={index}>
            {item.label}
          </option>
        ),
    );

  function choose(select: HTMLSelectElement) {
    const item = items[Number(select.value)];
    select.value = picked < 0 ? "" : String(picked);
    item?.choose();
  }

  return (
    <span class={adds ? "menu adds" : picked < 0 ? "menu unanswered" : "menu"}>
      <span aria-hidden="true">{face ?? items[picked]?.label ?? "choose…"}</span>
      <select aria-label={label} value={picked < 0 ? "" : picked} onChange={(event) => choose(event.currentTarget)}>
        {picked < 0 && (
          <option value="" disabled>
            {label}
          </option>
        )}
        {[...new Set(items.map((item) => item.group ?? ""))].map((group) =>
          group ? (
            <optgroup key={group} label={group}>
              {optionsOf(group)}
            </optgroup>
          ) : (
            optionsOf(group)
          ),
        )}
      </select>
    </span>
  );
}

interface WordProps extends Pick<MenuProps, "face" | "adds"> {
  blank: Pick<Blank, "label" | "kind" | "choices" | "menu" | "sections">;
  value?: unknown;
  set(value: unknown): void;
  /** Those that are not offered, since they are there already. */
  taken?: unknown[];
  more?: MenuItem[];
}

/** `WordMenu` picks one of a blank's choices. Where the blank allows it, it takes any word, or makes a new definition. */
export function WordMenu({ blank, value, set, taken = [], more = [], ...looks }: WordProps) {
  const writing = useWriting();
  const [asking, setAsking] = useState<{ prompt: string; take(text: string): void } | null>(null);
  if (asking) return <AskForWord {...asking} done={() => setAsking(null)} />;
  const choices = choicesFor(writing, blank).filter((one) => one.value === value || !taken.includes(one.value));
  if (value && typeof value === "string" && !choices.some((one) => one.value === value))
    choices.push({ value, label: unlisted(writing, value) });
  const sections = blank.sections?.filter((section) => writing.book.sections[section]) ?? [];
  const home = sections.find((section) => writing.definitions[section]?.[String(value)]);
  const ask = (label: string, prompt: string, take: (text: string) => void): MenuItem => ({
    label,
    group: "Or",
    choose: () => setAsking({ prompt, take }),
  });
  const items: MenuItem[] = [
    ...choices.map((one) => ({ label: one.label, chosen: one.value === value, choose: () => set(one.value) })),
    ...(home ? [{ label: "Open this one…", group: "Or", choose: () => writing.open([home, String(value)]) }] : []),
    ...sections.map((section) =>
      ask(`A new ${nounOf(section)}…`, "Its name", (name) => writing.create(section, name, set)),
    ),
    ...(blank.kind === "word"
      ? [ask("Another word…", "A word", (text) => set(asId(text, writing.book.prefixes[blank.menu ?? ""])))]
      : []),
    ...more,
  ];
  return <Menu label={blank.label} items={items} {...looks} />;
}

/** A typed word as an id. Dots stay, since they join the parts of some names. */
function asId(text: string, prefix = ""): string {
  return text.includes(".") ? text.split(".").map(slug).join(".") : prefix + slug(text);
}

/** The label of a word that no menu has. One that begins with a role, such as `target.might`, is that creature's. */
function unlisted({ opening }: Writing, word: string): string {
  const [role = "", ...rest] = word.split(".");
  const spelled = (id: string) => id.replace(/[._]/g, " ");
  const whose = rest.length > 0 && opening?.roles[role];
  if (!whose) return spelled(word);
  return role === "me" ? `my ${spelled(rest.join(" "))}` : `the ${spelled(rest.join(" "))} of ${whose}`;
}

function AskForWord({ prompt, take, done }: { prompt: string; take(text: string): void; done(): void }) {
  const [text, setText] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    done();
    if (slug(text)) take(text.trim());
  }

  return (
    <form class="asking" onSubmit={submit}>
      <input
        type="text"
        aria-label={prompt}
        placeholder={prompt}
        maxLength={56}
        ref={focusOnce}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">{slug(text) ? "OK" : "Cancel"}</button>
    </form>
  );
}
