/** Draws whatever a blank holds: one value, a list or a table, of plain values or of parts with sentences. */

import type { FunctionComponent } from "preact";
import { Fragment } from "preact";
import type { JsonObject } from "../../lib/json";
import { without } from "../../lib/json";
import { isObject, listed, sentenceOf } from "../../model/definitions";
import { Icon } from "../../ui/Icon";
import { RemoveButton } from "../../ui/RemoveButton";
import type { Blank, Sentence } from "../../wire/types";
import { useWriting } from "./context";
import type { ValueProps } from "./inputs";
import { AmountInput, PlainInput, TileInput } from "./inputs";
import type { MenuItem } from "./menus";
import { Menu, WordMenu } from "./menus";

export interface SentenceProps {
  sentence: Sentence;
  record: JsonObject;
  set(record: JsonObject): void;
  /** Whether it is a whole definition, whose added blanks each take a line. */
  whole?: boolean;
}

interface Props extends ValueProps {
  /** What draws a part, which has blanks in its turn. */
  Form: FunctionComponent<SentenceProps>;
  /** Whom a new part goes to. */
  aim?: string;
}

/** Whether it is a list of parts, each on a line of its own. */
export const takesLines = ({ kind, holds }: Blank) => kind === "part" && holds === "list";

export function BlankValue(props: Props) {
  const { blank } = props;
  if (takesLines(blank)) return <Parts {...props} />;
  if (blank.holds === "list") return blank.kind === "text" ? <Texts {...props} /> : <Words {...props} />;
  return blank.holds === "table" ? <Table {...props} /> : <OneValue {...props} />;
}

const removal = (choose: () => void): MenuItem => ({ label: "Remove it", group: "Or", choose });

function OneValue({ Form, ...props }: Props) {
  const { book } = useWriting();
  const { blank, value, set } = props;
  const sentence = sentenceOf(book, blank.sentences, value);
  const part = sentence && isObject(value) && <Form sentence={sentence} record={value} set={set} />;
  if (blank.kind === "tile") return <TileInput {...props} />;
  if (blank.kind !== "choice" && blank.kind !== "word")
    return part || (blank.kind === "amount" ? <AmountInput {...props} /> : <PlainInput {...props} />);
  const parts = (blank.sentences ?? []).flatMap((name) => book.sentences[name] ?? []);
  const more = parts.map((one) => ({ label: one.title, chosen: one === sentence, choose: () => set(one.start) }));
  return (
    <>
      <WordMenu {...props} more={more} />
      {part}
    </>
  );
}

function Words({ blank, value, set }: Props) {
  const words = listed(value);
  const taken = blank.repeats ? [] : words;
  const adding = { ...blank, label: `Add to: ${blank.label}` };
  return (
    <>
      {words.map((word, index) => (
        <Fragment key={index}>
          {index > 0 && <span>{blank.joiner ?? "and"}</span>}
          <WordMenu
            blank={blank}
            value={word}
            taken={taken}
            set={(other) => set(words.with(index, other))}
            more={[removal(() => set(words.toSpliced(index, 1)))]}
          />
        </Fragment>
      ))}
      <WordMenu
        adds={words.length > 0}
        face={words.length > 0 ? "+" : undefined}
        blank={adding}
        taken={taken}
        set={(word) => set([...words, word])}
      />
    </>
  );
}

/** A list in the writer's own words, with a box for each entry and an empty one for the next. */
function Texts({ blank, value, set }: Props) {
  const texts = listed(value);
  return (
    <span class="texts">
      {[...texts, ""].map((text, index) => (
        <PlainInput
          key={index}
          blank={{ ...blank, label: `${blank.label} ${index + 1}` }}
          value={text}
          set={(typed) => set(texts.toSpliced(index, 1, ...(typed ? [typed] : [])))}
        />
      ))}
    </span>
  );
}

function Table({ blank, value, set, Form }: Props) {
  const table = isObject(value) ? value : {};
  const entries = Object.entries(table);
  const keys = (label: string) => ({ label: `${label}: ${blank.label}`, kind: "word", menu: blank.keys_menu }) as const;
  const usual = Object.values(blank.start ?? {})[0] ?? 1;
  return (
    <>
      {entries.map(([key, entry], index) => (
        <Fragment key={index}>
          {index > 0 && <span>{blank.joiner ?? "and"}</span>}
          {(blank.entry ?? "{value} {key}")
            .split(/\s*(\{\w+\})\s*/)
            .map((piece) =>
              piece === "{value}" ? (
                <OneValue
                  key={piece}
                  Form={Form}
                  blank={blank}
                  value={entry}
                  set={(changed) => set({ ...table, [key]: changed })}
                />
              ) : piece === "{key}" ? (
                <WordMenu
                  key={piece}
                  blank={keys("Of what")}
                  value={key}
                  taken={Object.keys(table)}
                  set={(other) => set(Object.fromEntries(entries.with(index, [String(other), entry])))}
                  more={[removal(() => set(without(table, key)))]}
                />
              ) : (
                piece && <span key={piece}>{piece}</span>
              ),
            )}
        </Fragment>
      ))}
      <WordMenu
        adds
        face="and…"
        blank={keys("Add to")}
        taken={Object.keys(table)}
        set={(key) => set({ ...table, [String(key)]: usual })}
      />
    </>
  );
}

function Parts({ blank, value, set, Form, aim }: Props) {
  const { book, explain } = useWriting();
  const parts = listed(value).filter(isObject);
  const kinds = (blank.sentences ?? []).flatMap((name) => book.sentences[name] ?? []);
  const [only] = kinds.length === 1 ? kinds : [];

  function add({ start, aimed, help }: Sentence) {
    set([...parts, aimed && aim ? { ...start, [aimed]: aim } : start]);
    explain(help ?? "");
  }

  return (
    <ol class="parts" aria-label={blank.label}>
      {parts.map((part, index) => {
        const sentence = sentenceOf(book, blank.sentences, part);
        const what = sentence?.title.toLowerCase() ?? "it";
        return (
          <li key={index}>
            {sentence && <Form sentence={sentence} record={part} set={(changed) => set(parts.with(index, changed))} />}
            {index > 0 && !only && (
              <button
                type="button"
                class="quiet earlier"
                aria-label={`Do sooner: ${what}`}
                onClick={() => set(parts.toSpliced(index - 1, 2, part, parts[index - 1] ?? part))}
              >
                <Icon name="arrow" />
              </button>
            )}
            <RemoveButton what={what} remove={() => set(parts.toSpliced(index, 1))} />
          </li>
        );
      })}
      <li class="last">
        {only ? (
          <button type="button" class="adds" onClick={() => add(only)}>
            + Add {only.title}
          </button>
        ) : (
          <Menu
            adds
            label={`Add to: ${blank.label}`}
            face={parts.length > 0 ? "+ And then…" : "+ Do something…"}
            items={kinds.map((kind) => ({ label: kind.title, choose: () => add(kind) }))}
          />
        )}
      </li>
    </ol>
  );
}
