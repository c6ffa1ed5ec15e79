/** The entry point of the editor of definitions and of a dungeon's things, which `forms/DefinitionEditor.tsx` loads. */
import "./styles/editor.css";
import { render } from "preact";
import { EditorPanel } from "./features/definitionEditor/EditorPanel";
import { ThingSentences } from "./features/definitionEditor/ThingSentences";
import type { DefinitionEditorProps, ThingEditorProps } from "./forms/DefinitionEditor";
import type { Show } from "./ui/Bundle";

function editorFor(props: DefinitionEditorProps | ThingEditorProps) {
  if ("sentence" in props) return <ThingSentences {...props} />;
  return <EditorPanel key={`${props.access.rules} ${props.opened}`} {...props} />;
}

export const show: Show<DefinitionEditorProps | ThingEditorProps> = (element, props) =>
  render(props && editorFor(props), element);
