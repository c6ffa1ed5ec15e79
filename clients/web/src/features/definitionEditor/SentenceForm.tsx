/** Draws a sentence of the phrasebook over a definition's data. A key that it has no blank for is left as it is. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { JsonObject } from "../../lib/json";
import { without } from "../../lib/json";
import { includes, openingOf, reaimed, reopened } from "../../model/definitions";
import { RemoveButton } from "../../ui/RemoveButton";
import type { Blank } from "../../wire/types";
import { useWriting, WritingContext, worded } from "./context";
import { Menu } from "./menus";
import type { SentenceProps } from "./values";
import { BlankValue, takesLines } from "./values";

export function SentenceForm({ sentence, record, set, whole }: SentenceProps) {
  const writing = useWriting();
  // A key that says no more than the opening does is not shown twice, unless it is asked for.
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const opening = whole ? writing.opening : undefined;
  const implied = (key: string) => opening?.keys[key];
  const saysMore = ({ key }: Blank) =>
    record[key] != null && (unfolded.includes(key) || !includes(implied(key), record[key]));
  const holds = (blank: Blank) => (implied(blank.key) === undefined ? record[blank.key] != null : saysMore(blank));
  const offered = sentence.blanks.filter((blank) => !blank.needs || record[blank.needs] != null || holds(blank));
  const present = offered.filter((blank) => blank.shown || holds(blank));
  const put = (key: string, value: unknown) =>
    set(value === undefined ? without(record, key) : { ...record, [key]: value });

  function add({ key, start }: Blank) {
    setUnfolded([...unfolded, key]);
    put(key, record[key] ?? start ?? "");
  }

  function remove({ key }: Blank) {
    setUnfolded(unfolded.filter((other) => other !== key));
    put(key, implied(key));
  }

  const drawn = (blank: Blank) => (
    <Phrase
      key={blank.key}
      blank={blank}
      help={blank.help || sentence.help}
      remove={blank.shown ? undefined : () => remove(blank)}
    >
      {blank.kind === "opening" ? (
        <OpeningMenu blank={blank} sentence={sentence} record={record} set={set} />
      ) : (
        <BlankValue
          Form={SentenceForm}
          aim={opening?.aim}
          blank={blank}
          value={record[blank.key] ?? blank.default}
          set={(value) => put(blank.key, value)}
        />
      )}
    </Phrase>
  );
  const absent = offered.filter((blank) => !present.includes(blank));
  const more = absent.length > 0 && (
    <Menu
      adds
      label={whole ? "Add a detail" : `More about: ${sentence.title}`}
      face={whole ? "+ Add a detail" : present.length === 0 ? "choose…" : sentence.tag ? "more…" : "⋯"}
      items={absent.map((blank) => ({
        label: worded(writing, blank.label),
        group: blank.group,
        choose: () => add(blank),
      }))}
    />
  );
  if (whole) {
    return (
      <div class="clause whole" onFocusCapture={() => writing.explain("")}>
        {[...present.map(drawn), more]}
      </div>
    );
  }
  // A part that waits for a moment of its own has that moment's roles.
  const itsOpening = openingOf(record, writing.book.openings.slice(1));
  return (
    <WritingContext value={itsOpening ? { ...writing, opening: itsOpening } : writing}>
      <span class="clause">
        {sentence.lead && <span>{sentence.lead}</span>}
        {present.filter((blank) => !takesLines(blank)).map(drawn)}
        {more}
        {present.filter(takesLines).map(drawn)}
      </span>
    </WritingContext>
  );
}

interface PhraseProps {
  blank: Blank;
  help?: string;
  remove?(): void;
  children: ComponentChildren;
}

/** A blank's control amid its words. */
function Phrase({ blank, help, remove, children }: PhraseProps) {
  const writing = useWriting();
  const [before, after] = worded(writing, blank.phrase).split("{}");
  const label = worded(writing, blank.label);
  const classes = ["phrase", takesLines(blank) && "lines", remove && "added"];
  const removal = remove && <RemoveButton what={label.toLowerCase()} remove={remove} />;
  const lead = before?.trim() && <span>{before}</span>;
  // A part that can grow has its words and its button on a line of their own, where they are not taken for its blanks'.
  const inner = writing.book.sentences[blank.sentences?.[0] ?? ""]?.blanks ?? [];
  const headed = lead && removal && blank.kind === "part" && inner.some(({ shown }) => !shown);
  // The innermost phrase hears last, so its help is what shows.
  return (
    <span class={classes.filter(Boolean).join(" ")} onFocusCapture={() => help && writing.explain(help)}>
      {headed ? (
        <span class="heading">
          {lead}
          {removal}
        </span>
      ) : (
        lead
      )}
      {after !== undefined && children}
      {after?.trim() && <span>{after}</span>}
      {!headed && removal}
    </span>
  );
}

function OpeningMenu({ blank, sentence, record, set }: SentenceProps & { blank: Blank }) {
  const { book, opening: present } = useWriting();
  const items = book.openings.map((opening) => ({
    label: opening.label,
    group: opening.group,
    chosen: opening === present,
    choose() {
      const changed = reaimed(book, sentence, reopened(record, present, opening), present, opening);
      const idle = sentence.blanks.filter(({ needs }) => needs === blank.key && changed[needs] === undefined);
      set(idle.reduce((rest: JsonObject, { key }) => without(rest, key), changed));
    },
  }));
  return <Menu label={blank.label} items={items} />;
}
