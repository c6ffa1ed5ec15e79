import { humanize, inSentence } from "../../lib/text";
import { plainText } from "../../model/plainWords";
import type { Scene } from "../../model/stage/scene";
import { isFoiled } from "../../model/stage/scene";
import { Icon } from "../../ui/Icon";
import type { Line, View } from "../../wire/types";
import { Portrait } from "../Portrait";

interface Props {
  view: View;
  scene: Scene;
  /** The question that holds them up. */
  waiting?: View["waiting"];
  /** Of a stack with more rows, the first action and the latest reactions are shown. */
  most?: number;
}

/** An action's sentence, without what it is done with. */
const inBrief = (line: Line) => plainText(line).replace(/ with the .*|( \(standing order\))?\.$/, "");

/** `InterruptStack` shows an action that is held up, the reactions on top of it, and on top of all who is asked. */
export function InterruptStack({ view, scene, waiting = view.waiting, most = 6 }: Props) {
  const { open } = scene;
  if (open.length <= (waiting ? 0 : 1)) return null;
  const left = Math.max(0, open.length + (waiting ? 1 : 0) - most);
  const rows = open.map((line, depth) => ({ line, depth })).filter(({ depth }) => depth === 0 || depth > left);
  return (
    <ol class="interrupt-stack" aria-label="Held up">
      {rows.map(({ line, depth }, row) => (
        <li key={`${depth} ${line.act}`} class={isFoiled(scene, line) ? "foiled" : undefined} style={{ "--row": row }}>
          <Portrait view={view} id={line.who ?? ""} />
          <span>{inBrief(line)}</span>
          {row === 0 && left > 0 && <small>+{left}</small>}
          {(waiting || depth < open.length - 1) && <Icon name="pause" />}
        </li>
      ))}
      {waiting && (
        <li key={`${waiting.on} ${waiting.kind}`} class="asked" style={{ "--row": rows.length }}>
          <Portrait view={view} id={waiting.on} />
          <span>
            {view.tokens[waiting.on]?.name ?? "The GM"} decides
            {waiting.kind && `: ${inSentence(humanize(waiting.kind))}?`}
          </span>
        </li>
      )}
    </ol>
  );
}
