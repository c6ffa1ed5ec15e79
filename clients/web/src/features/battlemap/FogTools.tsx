import { tilesPath } from "../../model/tiles";
import { Icon } from "../../ui/Icon";
import type { FogBrush } from "./fogBrush";
import { RULINGS, SIZES } from "./fogBrush";

/** `FogButton` takes the GM's fog brush up, and puts it down. */
export function FogButton({ brush: { tool } }: { brush: FogBrush }) {
  const toggle = () => {
    tool.value = tool.value ? null : { verb: "Reveal", size: "Room" };
  };
  const label = "Reveal or cover the map";
  return (
    <button type="button" aria-label={label} title={label} aria-pressed={!!tool.value} onClick={toggle}>
      <Icon name="fog" />
    </button>
  );
}

/** `FogTools` lets the GM choose what the brush does, while it is in hand. */
export function FogTools({ brush }: { brush: FogBrush }) {
  const tool = brush.tool.value;
  if (!tool || !brush.active) return null;
  const choices = (key: keyof typeof tool, names: object) =>
    Object.keys(names).map((name) => {
      const choose = () => {
        brush.tool.value = { ...tool, [key]: name };
      };
      return (
        <button key={name} type="button" aria-pressed={tool[key] === name} onClick={choose}>
          {name}
        </button>
      );
    });
  return (
    <div class="fog-tools" role="toolbar" aria-label="Fog">
      <span>{choices("verb", RULINGS)}</span>
      <span>{choices("size", SIZES)}</span>
      <small role="status">
        {tool.size === "Room" ? "Tap a room" : "Drag over tiles"} to {tool.verb.toLowerCase()}{" "}
        {tool.size === "Room" ? "it" : "them"}.
      </small>
    </div>
  );
}

export function BrushStroke({ brush }: { brush: FogBrush }) {
  return <path class="brushed" d={tilesPath(brush.painted.value)} />;
}
