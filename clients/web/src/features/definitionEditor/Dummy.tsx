import { useState } from "preact/hooks";
import type { EditorAccess, Written } from "../../api/editor";
import { tryDefinition } from "../../api/editor";
import { sameJson } from "../../lib/json";
import { signed } from "../../lib/text";
import { SendButton } from "../../ui/SendButton";
import type { Line, Trial } from "../../wire/types";

/** `Dummy` has the server try a definition in a tiny fight, and shows the story of that. */
export function Dummy({ access, written, sound }: { access: EditorAccess; written: Written; sound: boolean }) {
  const [last, setLast] = useState<{ written: Written; seed: number; trial: Trial } | null>(null);
  const current = last && sameJson(last.written, written) ? last : null;

  async function run() {
    const seed = current ? current.seed + 1 : 0;
    const failed = (error: Error): Trial => ({ scene: "", lines: [], problem: error.message });
    setLast({ written, seed, trial: await tryDefinition(access, { ...written, seed }).catch(failed) });
  }

  return (
    <div class="dummy">
      <SendButton disabled={!sound} send={run}>
        {current ? "Try it with other dice" : "Try it on a dummy"}
      </SendButton>
      {current && (
        <section aria-label="What happened to the dummy" key={current.seed} ref={bringIntoView}>
          <p class="faint">{current.trial.scene}</p>
          {current.trial.problem && <p class="warning">{current.trial.problem}</p>}
          {current.trial.lines.map((line, index) => (
            <p key={index} class={`told-${line.kind}`} style={{ "--depth": Math.min(line.depth ?? 0, 3) }}>
              {line.text} <small>{termsOf(line)}</small>
            </p>
          ))}
        </section>
      )}
    </div>
  );
}

const bringIntoView = (story: HTMLElement | null) => story?.scrollIntoView({ block: "nearest" });

/** What was added to a roll's dice, which is where a condition shows. */
function termsOf({ roll }: Line): string {
  const added = roll?.terms?.slice(1).filter(({ value }) => value !== 0) ?? [];
  return added.map(({ label, value }) => `${label} ${signed(value)}`).join(", ");
}
