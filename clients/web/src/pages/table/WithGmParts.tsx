import type { ComponentChildren } from "preact";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { useTable } from "../../state/context";
import { NOT_LOADED } from "../../ui/Bundle";

type GmParts = typeof import("./gmParts");

const GmPartsContext = createContext<GmParts | null>(null);

/** The GM's parts of the page, or null at any other seat. */
export const useGmParts = () => useContext(GmPartsContext);

/** `WithGmParts` shows its children at once to a player, and to the GM once the GM's script has loaded. */
export function WithGmParts({ children }: { children: ComponentChildren }) {
  const { isGm } = useTable();
  const [loaded, setLoaded] = useState<GmParts | Error | null>(null);
  useEffect(() => void (isGm && import("./gmParts").then(setLoaded, setLoaded)), [isGm]);
  if (loaded instanceof Error || (isGm && !loaded))
    return (
      <main class="doorstep">
        {loaded ? <p role="alert">{NOT_LOADED}</p> : <p role="status">Finding your seat…</p>}
      </main>
    );
  return <GmPartsContext.Provider value={isGm ? loaded : null}>{children}</GmPartsContext.Provider>;
}
