import { Icon } from "../../widgets/Icon";
import { Problem } from "../../widgets/Problem";
import type { Address } from "./address";
import type { Projector } from "./projector";

export function Masthead({ projector, open }: { projector: Projector; open(address: Address): void }) {
  const { title, first, viewer, viewers, volumes } = projector.outline.value;
  const { served } = projector.archive;
  const choosable = viewers.some(({ id }) => id === viewer.id) || !viewers.length ? viewers : [viewer, ...viewers];
  const viewAs = (id: string) =>
    open({ moment: projector.lineName.value, viewer: id, kind: projector.filter.value.kind });
  return (
    <header class="masthead">
      {served && (
        <a href={`/t/${served.table}`} aria-label="Back to the table">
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
          {volumes.map((volume, index) => (
            <option key={volume.first} value={volume.first}>
              {index + 1}. {volume.title}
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
      <Problem text={projector.problem.value} />
    </header>
  );
}
