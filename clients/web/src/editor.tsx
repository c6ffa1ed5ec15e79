/** The entry point of the editor of definitions, which `forms/DefinitionEditor.tsx` loads. */
import "./styles/editor.css";
import { render } from "preact";
import { EditorPanel } from "./features/definitionEditor/EditorPanel";
import type { ShowEditor } from "./forms/DefinitionEditor";

export const show: ShowEditor = (element, props) =>
  render(props && <EditorPanel key={`${props.access.rules} ${props.opened}`} {...props} />, element);
