import { TerrainLayer } from "../../features/mapEditor/layers";
import { MapEditor } from "../../features/mapEditor/MapEditor";
import { ThingLayer } from "../../features/mapEditor/ThingLayer";
import { GroupOutline } from "../../map/GmMarks";
import type { DraftCombatant } from "../../model/encounterDraft";
import { draftSideClass, nameOf } from "../../model/encounterDraft";
import { isReinforcement } from "../../model/groups";
import { tagsAmong } from "../../model/lookalikes";
import { Nameplate, Pawn, Ring } from "../../ui/Pawn";
import { useEditor } from "./editorState";

/** `DraftMap` is the map editor on the draft, with its things, its groups of foes and its tokens. */
export function DraftMap() {
  const editor = useEditor();
  const { editing, review, groups } = editor;
  const { map, combatants } = editor.draft.value;
  const tags = tagsAmong(
    combatants.map((one) => [one.id, { name: nameOf(one, one.id), side: String(one.side), icon: editor.iconOf(one) }]),
  );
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
        <DraftToken key={one.id} one={one} tag={tags.get(one.id)} color={draftSideClass({ combatants }, one.side)} />
      ))}
    </MapEditor>
  );
}

function DraftToken({ one, color, tag }: { one: DraftCombatant; color: string; tag?: string }) {
  const editor = useEditor();
  if (!one.at) return null;
  const name = nameOf(one, one.id);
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
      <Ring color={color} />
      <Pawn name={name} color={color} icon={editor.iconOf(one)} picture={editor.addressOf(one.picture)} tag={tag} />
      <Nameplate name={name} size={one.size ?? 1} />
    </g>
  );
}
