import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Controls } from "../acting/controls";
import type { Table } from "./table";

export const AtTable = createContext<Controls | null>(null);

export function useControls(): Controls {
  const controls = useContext(AtTable);
  if (!controls) throw new Error("This belongs inside a table's page.");
  return controls;
}

export function useTable(): Table {
  return useControls().table;
}
