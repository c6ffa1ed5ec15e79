import { cornersOf, fitted } from "../../../features/mapEditor/gridFitting";
import { Palette, ToolButton } from "../../../features/mapEditor/Palette";
import { countThings, onGrid, withDrawing } from "../../../model/dungeon";
import type { EncounterDraft } from "../../../model/encounterDraft";
import { withMap } from "../../../model/encounterDraft";
import type { MapDrawing, Opening } from "../../../model/mapDrawing";
import { countFeatures, LONGEST_SIDE, openingsOf, resized, rounded, withOpening } from "../../../model/mapDrawing";
import { FileButton } from "../../../ui/FileButton";
import { NumberInput } from "../../../ui/NumberInput";
import { useEditor } from "../editorState";
import { importFile } from "../importAndExport";
import { SaveToLibraryButton } from "./SaveToLibrary";

const MAP_FILES = ".dd2vtt,.uvtt,.df2vtt,.json,.png,.jpg,.jpeg,.webp,.gif";
const KINDS = {
  closed: "Closed door",
  open: "Open door",
  locked: "Locked door",
  window: "Window",
  wall: "Wall",
  gap: "Gap",
};

interface Props {
  map: MapDrawing;
  redraw(map: MapDrawing): void;
}

/** `MapPanel` imports a map, and holds the drawing tools, the grid's size and the list of doors and windows. */
export function MapPanel() {
  const editor = useEditor();
  const { map, dungeon } = editor.draft.value;
  const redraw = (drawn: MapDrawing) => editor.change((draft) => withDrawing(draft, drawn));
  const side = { least: 1, most: LONGEST_SIDE };
  return (
    <>
      <FileButton card accept={MAP_FILES} take={(file) => importFile(editor, file)}>
        <b>Bring a map</b>
        <small>A Universal VTT export or a picture. Any file can also be dropped on the page.</small>
      </FileButton>
      <h3>Draw</h3>
      <Palette editing={editor.editing} />
      <div class="rubrics">
        <NumberInput label="Width" {...side} value={map.width} set={(to) => redraw(resized(map, to, map.height))} />
        <NumberInput label="Height" {...side} value={map.height} set={(to) => redraw(resized(map, map.width, to))} />
      </div>
      {(countFeatures(map.outside) > 0 || countThings(onGrid({ map, dungeon })) < countThings(dungeon)) && (
        <p class="warning" role="status">
          Some of what was drawn now lies off the grid. It comes back if the grid grows, and is left out of the
          encounter until then.
        </p>
      )}
      {map.picture && <GridFitting map={map} redraw={redraw} />}
      <Openings map={map} redraw={redraw} />
      <div class="chips">
        <SaveToLibraryButton kind="map" />
        <button type="button" onClick={() => editor.replace(cleared, "clearing the map")}>
          Clear the map
        </button>
      </div>
    </>
  );
}

/** The draft with nothing drawn or placed. Its fog and its groups of foes stay. */
function cleared(draft: EncounterDraft): EncounterDraft {
  const {
    map: { width, height },
    dungeon,
  } = draft;
  return withMap({ ...draft, dungeon: { fog: dungeon?.fog, groups: dungeon?.groups } }, { map: { width, height } });
}

function GridFitting({ map, redraw }: Props) {
  const { editing } = useEditor();
  const [left, top, right] = cornersOf(map);
  const across = rounded(right - left);
  const shift = { least: -LONGEST_SIDE, most: LONGEST_SIDE, step: "any" } as const;
  return (
    <>
      <h3>Fit the grid to the picture</h3>
      <div class="rubrics">
        <NumberInput
          label="Tiles across"
          {...shift}
          least={1}
          value={across}
          set={(to) => redraw(fitted(map, left, top, to))}
        />
        <NumberInput label="Left edge" {...shift} value={left} set={(to) => redraw(fitted(map, to, top, across))} />
        <NumberInput label="Top edge" {...shift} value={top} set={(to) => redraw(fitted(map, left, to, across))} />
      </div>
      <div class="chips">
        <ToolButton editing={editing} tool="fit" label="Fit by dragging" />
        <button type="button" onClick={() => redraw({ ...map, picture: undefined })}>
          Remove the picture
        </button>
      </div>
    </>
  );
}

function Openings({ map, redraw }: Props) {
  const openings = openingsOf(map);
  if (openings.length === 0) return null;
  return (
    <>
      <h3>Doors and windows</h3>
      <p class="faint">An export does not always tell them apart. Say what each numbered one is.</p>
      <div class="openings">
        {openings.map((opening, index) => (
          <label key={String(opening.span ?? opening.at)}>
            <b>{index + 1}</b>
            <select
              aria-label={`Opening ${index + 1}`}
              value={opening.is}
              onChange={(event) =>
                redraw(withOpening(map, { ...opening, is: event.currentTarget.value as Opening["is"] }))
              }
            >
              {Object.entries(KINDS).map(([is, label]) => (
                <option key={is} value={is} disabled={!opening.span && (is === "window" || is === "wall")}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
    </>
  );
}
