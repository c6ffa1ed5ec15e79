/** The entry point of the GM's map editor at a table, which `pages/table/EditMap.tsx` loads. */
import "./styles/map-editor.css";
import "./styles/table-map-editor.css";
import { render } from "preact";
import { TableMapEditor } from "./features/mapEditor/TableMapEditor";
import type { TableMapProps } from "./features/mapEditor/tableEditing";
import type { Show } from "./ui/Bundle";

export const show: Show<TableMapProps> = (element, props) => render(props && <TableMapEditor {...props} />, element);
