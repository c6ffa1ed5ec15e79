import { describeChest } from "../model/loot";
import { openNote } from "../state/roomNotes";
import type { AbsentView, ChestView, RoomView, View } from "../wire/types";

/** `Chests` draws chests and piles, and for the GM the notes on rooms and where reinforcements will come. */
export function Chests({ view: { chests = [], rooms = [], absent = [] } }: { view: View }) {
  return (
    <>
      {absent.map((them) => !them.fled && <Arrival key={them.members[0]} them={them} />)}
      {chests.map((chest) => (
        <ChestShape key={String(chest.at)} chest={chest} />
      ))}
      {rooms.map((room) => (
        <RoomPin key={String(room.at)} room={room} tap={() => openNote(String(room.at))} />
      ))}
    </>
  );
}

/** Each shape is a hundred units wide, because browsers round very small font sizes. */
const onTile = (at: number[]) => `translate(${at}) scale(0.01)`;

function ChestShape({ chest }: { chest: ChestView }) {
  const { at, open, locked, pile, holds } = chest;
  if (!at) return null;
  return (
    <g class="chest" data-at={String(at)} transform={onTile(at)}>
      <title>{describeChest(chest)}</title>
      {!pile && <path class="lid" d={open ? "M22 50L14 20H86L78 50z" : "M18 50V42Q18 26 34 26H66Q82 26 82 42V50z"} />}
      {open && !!holds?.length && (
        <g class="gold" transform={pile ? "translate(-18 36)" : undefined}>
          <circle cx="37" cy="48" r="10" />
          <circle cx="63" cy="48" r="10" />
          <circle cx="50" cy="42" r="10" />
        </g>
      )}
      {!pile && <rect x="18" y="50" width="64" height="30" rx="4" />}
      {!open && <rect class={locked ? "lock" : "gold"} x="42" y="42" width="16" height="19" rx="3" />}
    </g>
  );
}

function RoomPin({ room: { at, name, notes, entered }, tap }: { room: RoomView; tap?(): void }) {
  function click(event: Event) {
    if (tap) event.stopPropagation();
    tap?.();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the map's cursor reads the same note out.
    <g class={entered ? "room-pin entered" : "room-pin"} transform={onTile(at)} onClick={click}>
      <title>{[name, notes].filter(Boolean).join(": ")}</title>
      <path d="M6 6H46V34L34 46H6z" />
      <path class="writing" d="M14 17H38M14 26H38M14 35H27" />
      <text x="54" y="36">
        {name}
      </text>
    </g>
  );
}

function Arrival({ them: { name, tiles, when } }: { them: AbsentView }) {
  return (
    <>
      {tiles.map((at) => (
        <g key={String(at)} class="arrival" transform={onTile(at)}>
          <title>{`${name}, ${when}`}</title>
          <rect x="12" y="12" width="76" height="76" rx="16" />
          <path d="M50 32V68M32 50H68" />
        </g>
      ))}
    </>
  );
}
