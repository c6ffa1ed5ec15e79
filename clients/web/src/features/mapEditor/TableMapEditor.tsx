import { useLayoutEffect, useMemo } from "preact/hooks";
import { pictureAddress } from "../../map/pictures";
import { Tokens } from "../../map/Tokens";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { DungeonTools } from "./DungeonTools";
import { TerrainLayer } from "./layers";
import { MapEditor } from "./MapEditor";
import { Palette } from "./Palette";
import { ThingLayer } from "./ThingLayer";
import type { TableMapProps } from "./tableEditing";
import { TableEditing } from "./tableEditing";

const TABS = [
  ["dungeon", "Things"],
  ["map", "Walls"],
] as const;

/** `TableMapEditor` gives the GM the preparing page's tools on the map of a live table. */
export function TableMapEditor(props: TableMapProps) {
  const editing = useMemo(() => new TableEditing(props), []);
  const { view } = props;
  useLayoutEffect(() => {
    editing.view.value = view;
  }, [view]);
  const { layout, tab } = editing;
  const show = (name: typeof tab.value) => {
    tab.value = name;
  };
  return (
    // The table's own keys, such as Enter for ending a turn, mean nothing here.
    <section
      class="table-map-editor"
      aria-label="Editing the map"
      aria-busy={editing.sending.value > 0}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <MapEditor editing={editing}>
        <TerrainLayer map={layout.map} address={layout.map.picture && pictureAddress(layout.map.picture.source)} />
        <ThingLayer layout={layout} shade={view.lighting?.shade ?? []} selected={editing.thing} />
        <Tokens view={view} />
      </MapEditor>
      <header>
        <div class="segments">
          {TABS.map(([name, label]) => (
            <button type="button" key={name} aria-pressed={tab.value === name} onClick={() => show(name)}>
              {label}
            </button>
          ))}
        </div>
        <button type="button" class="primary" onClick={async () => (await editing.apply()) && props.close()}>
          Done
        </button>
      </header>
      <div class="leaf">{tab.value === "map" ? <Palette editing={editing} /> : <DungeonTools editing={editing} />}</div>
      <footer>
        {view.waiting && (
          <p class="warning" role="status">
            Play waits for an answer. If that is yours to give, press Done.
          </p>
        )}
        <ErrorMessage text={editing.refusal.value} />
        {editing.unsent.value && (
          <div class="chips">
            <button type="button" class="primary" onClick={() => editing.apply()}>
              Apply
            </button>
            <button type="button" onClick={() => editing.discard()}>
              Discard
            </button>
          </div>
        )}
      </footer>
    </section>
  );
}
