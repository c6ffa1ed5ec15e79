import type { ComponentChildren } from "preact";
import { humanize } from "../../lib/text";
import type { MapEditing, Tool } from "./editing";
import { THING_TOOLS } from "./thingTools";
import { DRAWING_TOOLS } from "./tools";

const HINTS = { ...DRAWING_TOOLS, ...THING_TOOLS };
/** These are taken up by a button of their own, beside what they work on. */
const ELSEWHERE = ["fit", "tiles"];
const SELECTING = "Tap a thing or a door to change it. Drag a thing to move it, or the map to pan.";

/** `Palette` holds the tools that are on show, and says how to use the one in hand. */
export function Palette({ editing, children }: { editing: MapEditing; children?: ComponentChildren }) {
  const forThings = editing.shown === "dungeon";
  const tools = Object.keys(forThings ? THING_TOOLS : DRAWING_TOOLS).filter((tool) => !ELSEWHERE.includes(tool));
  return (
    <>
      <div class="palette">
        {forThings && <ToolButton editing={editing} tool="move" label="Select" />}
        {tools.map((tool) => (
          <ToolButton key={tool} editing={editing} tool={tool as Tool} />
        ))}
      </div>
      {children}
      <p class="faint" role="status">
        {forThings && editing.inHand === "move" ? SELECTING : HINTS[editing.inHand]}
      </p>
    </>
  );
}

export function ToolButton({ editing, tool, label }: { editing: MapEditing; tool: Tool; label?: string }) {
  const take = () => {
    editing.tool.value = tool;
  };
  return (
    <button type="button" aria-pressed={editing.inHand === tool} onClick={take}>
      {label ?? humanize(tool)}
    </button>
  );
}
