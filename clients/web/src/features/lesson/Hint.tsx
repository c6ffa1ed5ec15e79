import { useEffect, useLayoutEffect } from "preact/hooks";
import { hasNoGoodChoice } from "../../model/options";
import { useControls } from "../../state/context";
import { dropHints, lessonProgress } from "../../state/lesson";
import { Icon } from "../../ui/Icon";
import type { LessonHint, Menu } from "../../wire/types";

/** The first of the hints to come whose moment this is. */
function hintFor(hints: LessonHint[], { prompt, options }: Menu): LessonHint | undefined {
  const can = (what: string) => options.some((one) => one.step.do === what && !one.refused && !hasNoGoodChoice(one));
  return hints.find(
    (hint) =>
      (hint.prompt ?? null) === prompt &&
      (!hint.offers || can(hint.offers)) &&
      !(hint.unless && can(hint.unless)) &&
      !hints.some(({ id }) => id === hint.after),
  );
}

/** `Hint` shows the newcomer one hint at a time, and lights up its button. It stays until it is followed, or its prompt is answered. */
export function Hint() {
  const { table, menu, draft } = useControls();
  const hint = menu.value && hintFor(lessonProgress.value?.hints ?? [], menu.value);
  const drop = () => dropHints(({ id }) => id === hint?.id);

  useLayoutEffect(() => {
    if (!hint) return;
    const earlier = table.pending.commands.peek();
    const settles = (what: unknown) => what !== "say" && (!!hint.prompt || !hint.offers || what === hint.offers);
    return table.pending.commands.subscribe((sent) => {
      if (sent.some((one) => !earlier.includes(one) && settles(one.command.step.do))) drop();
    });
  }, [hint?.id]);

  useEffect(() => {
    const button = hint?.offers && document.querySelector(`.dock [data-do="${hint.offers}"]:not(.refused)`);
    if (!button) return;
    button.setAttribute("data-hinted", "");
    return () => button.removeAttribute("data-hinted");
  });

  if (!hint || draft.value) return null;
  return (
    <aside class="lesson-hint" aria-label="Hint">
      <p role="status">
        <b class="display">{hint.title}</b> {hint.text}{" "}
        <button type="button" class="link" onClick={() => dropHints(() => true)}>
          No more hints
        </button>
      </p>
      <button type="button" class="quiet" aria-label="Dismiss the hint" onClick={drop}>
        <Icon name="close" />
      </button>
    </aside>
  );
}
