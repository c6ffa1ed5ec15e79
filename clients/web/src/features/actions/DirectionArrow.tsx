import type { Tile } from "../../model/tiles";
import { Icon } from "../../ui/Icon";

const COMPASS = ["East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east"];

/** `DirectionArrow` labels a neighboring tile with an arrow toward it. Any other tile keeps its label. */
export function DirectionArrow({ from, to, label }: { from: Tile; to: Tile; label: string }) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  if (across === 0 && down === 0) return "Here";
  if (Math.max(Math.abs(across), Math.abs(down)) !== 1) return label;
  const eighths = Math.round((Math.atan2(down, across) * 4) / Math.PI);
  return (
    <span class="bearing" role="img" aria-label={COMPASS.at(eighths)} style={{ rotate: `${eighths * 45}deg` }}>
      <Icon name="arrow" />
    </span>
  );
}
