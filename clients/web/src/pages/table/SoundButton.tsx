import { muted, toggleSound } from "../../lib/speaker";
import { Icon } from "../../ui/Icon";

export function SoundButton() {
  return (
    <button type="button" class="quiet" aria-label="Sound" aria-pressed={!muted.value} onClick={toggleSound}>
      <Icon name={muted.value ? "muted" : "sound"} />
    </button>
  );
}
