import type { ComponentChildren } from "preact";
import type { Line } from "../wire/types";

const DEEPEST_INDENT = 4;

interface Props {
  line: Line;
  undone?: boolean;
  current: boolean;
  /** Whether Tab stops here. In a long list, only the current line does. */
  tabbable?: boolean;
  /** What stands before its words. */
  children?: ComponentChildren;
  pick(): void;
}

/** `LineButton` is a line of the story that can be picked. */
export function LineButton({
  line: { kind, text, depth = 0 },
  undone,
  current,
  tabbable = true,
  children,
  pick,
}: Props) {
  return (
    <button
      type="button"
      class={`sentence ${kind}`}
      style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}
      aria-current={current}
      tabindex={tabbable ? 0 : -1}
      onClick={pick}
    >
      {children}
      {undone ? <UndoneText text={text} /> : text}
    </button>
  );
}

export function UndoneText({ text }: { text: string }) {
  return (
    <>
      <del>{text}</del>
      <span class="unseen"> (undone)</span>
    </>
  );
}
