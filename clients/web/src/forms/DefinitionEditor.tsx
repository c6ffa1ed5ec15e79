import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EditorAccess } from "../api/editor";
import type { Reference } from "../model/definitions";
import type { Definitions } from "../model/encounterDraft";
import { ErrorMessage } from "../ui/ErrorMessage";

export interface DefinitionEditorProps {
  access: EditorAccess;
  /** The definitions that are being written. They count over those that the server knows. */
  own: Definitions;
  /** The one that is open, which is among either. The editor adds to `own` any other that it is asked to make. */
  opened: Reference;
  set(own: Definitions): void;
}

/** Draws the editor in an element or, with null, takes it away. */
export type ShowEditor = (element: Element, props: DefinitionEditorProps | null) => void;

const SCRIPT = "/static/editor.js";

/**
 * `DefinitionEditor` edits an ability, a spell, a condition or a piece of gear. Its code and its styles are a bundle of
 * their own, `src/editor.tsx`, which a page loads only when it first shows one.
 */
export function DefinitionEditor(props: DefinitionEditorProps) {
  const element = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ show: ShowEditor } | Error>();
  const show = loaded instanceof Error ? undefined : loaded?.show;
  useEffect(() => void import(SCRIPT).then(setLoaded, setLoaded), []);
  useLayoutEffect(() => void (element.current && show?.(element.current, props)));
  useLayoutEffect(() => {
    const root = element.current;
    return () => void (root && show?.(root, null));
  }, [show]);
  return (
    <>
      <link rel="stylesheet" href="/static/editor.css" />
      <ErrorMessage text={loaded instanceof Error ? "The editor did not load. Reload the page to try again." : null} />
      <div ref={element} />
    </>
  );
}
