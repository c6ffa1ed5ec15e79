import { TerrainLayer } from "../../features/mapEditor/layers";
import { MapEditor } from "../../features/mapEditor/MapEditor";
import { ThingLayer } from "../../features/mapEditor/ThingLayer";
import { GroupOutline } from "../../map/GmMarks";
import { initials, PARTY } from "../../model/combatants";
import type { DraftCombatant } from "../../model/encounterDraft";
import { draftSideClass, nameOf } from "../../model/encounterDraft";
import { isReinforcement } from "../../model/groups";
import { useEditor } from "./editorState";

/** `DraftMap` is the map editor on the draft, with its things, its groups of foes and its tokens. */
export function DraftMap() {
  const editor = useEditor();
  const { editing, review, groups } = editor;
  const { map, combatants } = editor.draft.value;
  return (
    <MapEditor editing={editing}>
      <TerrainLayer map={map} address={editor.addressOf(map.picture?.source)} numbered={editing.shown === "map"} />
      <ThingLayer
        layout={editing.layout}
        shade={review.value.shade ?? []}
        selected={editing.thing}
        flawed={editing.flawed.value}
      />
      {editing.shown === "dungeon" &&
        groups.value.map(({ entry, title, members, byRoom }) => (
          <GroupOutline key={entry.id} name={byRoom ? undefined : title} members={members} />
        ))}
      {combatants.map((one) => (
        <DraftToken key={one.id} one={one} color={draftSideClass({ combatants }, one.side)} />
      ))}
    </MapEditor>
  );
}

function DraftToken({ one, color }: { one: DraftCombatant; color: string }) {
  const editor = useEditor();
  if (!one.at) return null;
  const name = nameOf(one, one.id);
  const address = editor.addressOf(one.picture);
  const corner = one.side === PARTY ? 50 : 16;
  const states = [
    one.id === editor.selected.value && "selected",
    (one.hidden || isReinforcement(one)) && "concealed",
    editor.review.value.sheets[one.id]?.fault && "flawed",
  ];
  return (
    <g
      class={["token", color, ...states.filter(Boolean)].join(" ")}
      data-id={one.id}
      data-at={String(one.at)}
      transform={`translate(${one.at}) scale(${(one.size ?? 1) / 100})`}
    >
      <title>{name}</title>
      <rect class="ring" x="1" y="1" width="98" height="98" rx={corner + 8} />
      <rect class="body" x="10" y="10" width="80" height="80" rx={corner} />
      {address ? (
        <image
          class="likeness"
          href={address}
          x="16"
          y="16"
          width="68"
          height="68"
          preserveAspectRatio="xMidYMid slice"
        />
      ) : (
        <text x="50" y="62">
          {initials(name)}
        </text>
      )}
    </g>
  );
}
