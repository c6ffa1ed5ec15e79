import { RecapCard } from "../../features/recap/RecapCard";
import { useRequest } from "../../lib/useRequest";
import { ShareButton } from "../../state/sharing";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import type { Line } from "../../wire/types";
import type { Playback } from "./playback";

/** The server gives no more in one answer. */
const MOST_FIGHTS = 200;

/** `ReplayRecaps` has a recap for each of the encounter's fights. `watch` shows the map, at a moment that was picked. */
export function ReplayRecaps({ playback, watch }: { playback: Playback; watch(): void }) {
  const { source } = playback;
  const { viewer, first, last } = playback.outline.value;
  const { response: recaps, problem } = useRequest(`${viewer.id} ${first} ${last}`, () =>
    source.recaps(first, MOST_FIGHTS),
  );

  async function seek({ entry, event }: Line) {
    const { chapters } = await source.readSlice(entry, 1, false).catch(() => ({ chapters: [] }));
    playback.seek({ entry, line: Math.max(0, chapters[0]?.beats.findIndex(({ line }) => line.event === event) ?? 0) });
    watch();
  }

  const beside = (line: Line) => (
    <span class="beside">
      <button type="button" class="quiet share-moment" aria-label="Watch this moment" onClick={() => seek(line)}>
        <Icon name="play" />
      </button>
      {source.server && <ShareButton line={line} />}
    </span>
  );
  if (!recaps) return problem ? <ErrorMessage text={problem} /> : <p role="status">Looking back…</p>;
  return (
    <div class="recaps">
      {recaps.length === 0 && <p class="faint">No fight is over yet.</p>}
      {recaps.map((recap) => (
        <section key={recap.last}>
          <h2 class={recaps.length > 1 ? undefined : "unseen"}>Fight {recap.fight}</h2>
          <RecapCard recap={recap} beside={beside} />
        </section>
      ))}
    </div>
  );
}
