import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Controls } from "./controls/controls";
import type { TableState } from "./table/tableState";

/**
 * `ControlsContext` gives every component of the table page the seat's `Controls`, and through them its `TableState`.
 */
export const ControlsContext = createContext<Controls | null>(null);

export function useControls(): Controls {
  const controls = useContext(ControlsContext);
  if (!controls) throw new Error("This belongs inside a table's page.");
  return controls;
}

export function useTable(): TableState {
  return useControls().table;
}
