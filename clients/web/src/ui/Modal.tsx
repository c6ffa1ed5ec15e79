import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  wide?: boolean;
  close(): void;
  children: ComponentChildren;
}

/** `Modal` is a dialog with a title, which its button, Escape and the browser's Back all close. */
export function Modal({ title, wide, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useBackCloses(dialog);
  return (
    <dialog class={wide ? "modal broad" : "modal"} ref={dialog} aria-label={title} onClose={close}>
      <header>
        <h2>{title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}

/** An open dialog has a step of its own in the browser's history, so that Back closes it and stays on the page. */
function useBackCloses(dialog: RefObject<HTMLDialogElement | null>): void {
  useLayoutEffect(() => {
    const opened = Math.random();
    const isCurrent = () => history.state?.dialogs?.includes(opened);
    const closeIfLeft = () => isCurrent() || dialog.current?.close();
    history.pushState({ ...history.state, dialogs: [...(history.state?.dialogs ?? []), opened] }, "");
    addEventListener("popstate", closeIfLeft);
    return () => {
      removeEventListener("popstate", closeIfLeft);
      if (isCurrent()) history.back();
    };
  }, []);
}
