import { serverPath } from "../../lib/serverPath";
import { BlowSoundsSwitch } from "../../state/blowSounds";
import type { ReplayAddress } from "../../state/replayAddress";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import type { Playback } from "./playback";

/** `ReplayHeader` chooses which encounter is replayed, and as whom. */
export function ReplayHeader({ playback, open }: { playback: Playback; open(address: ReplayAddress): void }) {
  const { title, first, viewer, viewers, volumes } = playback.outline.value;
  const { server } = playback.source;
  const choosable = viewers.some(({ id }) => id === viewer.id) || !viewers.length ? viewers : [viewer, ...viewers];
  const viewAs = (id: string) => open({ moment: playback.lineRef.value, viewer: id, kind: playback.filter.value.kind });
  return (
    <header class="masthead">
      {server && (
        <a href={serverPath(`t/${server.table}`)} aria-label="Back to the table">
          <Icon name="back" />
        </a>
      )}
      <h1 class={volumes.length > 1 ? "unseen" : undefined}>{title}</h1>
      {volumes.length > 1 && (
        <select
          class="volumes"
          aria-label="Encounter"
          value={first}
          onChange={(event) => open({ moment: { entry: +event.currentTarget.value } })}
        >
          {volumes.map((encounter, index) => (
            <option key={encounter.first} value={encounter.first}>
              {index + 1}. {encounter.title}
            </option>
          ))}
        </select>
      )}
      {choosable.length > 0 ? (
        <label>
          <span class="faint">View as</span>
          <select value={viewer.id} onChange={(event) => viewAs(event.currentTarget.value)}>
            {choosable.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <p class="faint">As seen by {viewer.name}</p>
      )}
      <BlowSoundsSwitch byDefault={false} />
      <ErrorMessage text={playback.problem.value} />
    </header>
  );
}
