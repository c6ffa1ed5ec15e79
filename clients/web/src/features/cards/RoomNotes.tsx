import { useEffect, useRef } from "preact/hooks";
import { useTable } from "../../state/context";
import { closeNote, openNote, openNotes } from "../../state/roomNotes";

/** `RoomNotes` shows the GM the note of a room that the party has just entered, or whose pin was tapped. */
export function RoomNotes() {
  const { rooms = [], phase } = useTable().view;
  const entered = rooms.filter((room) => room.entered).map(({ at }) => String(at));
  const earlier = useRef(entered);

  useEffect(() => {
    const fresh = entered.filter((tile) => !earlier.current.includes(tile));
    for (const tile of earlier.current) if (fresh.length > 0 || !entered.includes(tile)) closeNote(tile);
    for (const tile of fresh) openNote(tile);
    earlier.current = entered;
  }, [entered.join(" ")]);

  useEffect(() => {
    if (phase === "ended") openNotes.value = [];
  }, [phase]);

  const shown = openNotes.value.flatMap((tile) => rooms.find(({ at }) => String(at) === tile) ?? []);
  return (
    <>
      {shown.map(({ at, name, notes }) => (
        <aside key={String(at)} class="room-note" aria-label={`Note on ${name || "a room"}`}>
          <p>
            <b>{name || `The room at ${at.join(", ")}`}</b>
            {notes}
          </p>
          <button type="button" onClick={() => closeNote(String(at))}>
            Close
          </button>
        </aside>
      ))}
    </>
  );
}
