import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { staticPath } from "../lib/serverPath";
import { ErrorMessage } from "./ErrorMessage";

export const NOT_LOADED = "This did not load. Reload the page to try again.";

/** What a bundle exports. It draws its editor in an element or, with null, takes it away. */
export type Show<Props> = (element: Element, props: Props | null) => void;

/** `Bundle` shows an editor whose code and styles are files of their own, which a page loads only when it needs them. */
export function Bundle<Props>({ name, props }: { name: string; props: Props }) {
  const element = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ show: Show<Props> } | Error>();
  const show = loaded instanceof Error ? undefined : loaded?.show;
  const script = staticPath(`${name}.js`);
  useEffect(() => void import(script).then(setLoaded, setLoaded), []);
  useLayoutEffect(() => void (element.current && show?.(element.current, props)));
  useLayoutEffect(() => {
    const root = element.current;
    return () => void (root && show?.(root, null));
  }, [show]);
  return (
    <>
      <link rel="stylesheet" href={staticPath(`${name}.css`)} />
      <ErrorMessage text={loaded instanceof Error ? NOT_LOADED : null} />
      <div ref={element} />
    </>
  );
}
