import { spoken } from "../../widgets/words";
import { useDesk } from "../desk";
import { withMap } from "../draft";
import {
  countOf,
  type Drawing,
  LONGEST_SIDE,
  type Opening,
  openingsOf,
  resized,
  rounded,
  withOpening,
} from "../drafting/drawing";
import { cornersOf, fitted } from "../drafting/fitting";
import { TOOLS, type Tool } from "../drafting/tools";
import { bring } from "../files";
import { FileButton } from "../forms/FileButton";
import { Quantity } from "../forms/inputs";
import { KeepButton } from "./Keeping";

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
  map: Drawing;
  redraw(map: Drawing): void;
}

export function MapPanel() {
  const desk = useDesk();
  const { map } = desk.draft.value;
  const redraw = (drawn: Drawing) => desk.change((draft) => ({ ...draft, map: drawn }));
  const side = { least: 1, most: LONGEST_SIDE };
  return (
    <>
      <FileButton card accept={MAP_FILES} take={(file) => bring(desk, file)}>
        <b>Bring a map</b>
        <small>A Universal VTT export or a picture. Any file can also be dropped on the page.</small>
      </FileButton>
      <h3>Draw</h3>
      <div class="palette">
        {(Object.keys(TOOLS) as Tool[]).map((tool) => tool !== "fit" && <ToolButton key={tool} tool={tool} />)}
      </div>
      <p class="faint" role="status">
        {TOOLS[desk.tool.value]}
      </p>
      <div class="rubrics">
        <Quantity label="Width" {...side} value={map.width} set={(to) => redraw(resized(map, to, map.height))} />
        <Quantity label="Height" {...side} value={map.height} set={(to) => redraw(resized(map, map.width, to))} />
      </div>
      {countOf(map.outside) > 0 && (
        <p class="warning" role="status">
          Some of what was drawn now lies off the grid. It comes back if the grid grows, and is left out of the
          encounter until then.
        </p>
      )}
      {map.picture && <Fitting map={map} redraw={redraw} />}
      <Openings map={map} redraw={redraw} />
      <div class="chips">
        <KeepButton kind="map" />
        <button
          type="button"
          onClick={() =>
            desk.replace((draft) => withMap(draft, { width: map.width, height: map.height }), "clearing the map")
          }
        >
          Clear the map
        </button>
      </div>
    </>
  );
}

function ToolButton({ tool, label = spoken(tool) }: { tool: Tool; label?: string }) {
  const inHand = useDesk().tool;
  const take = () => {
    inHand.value = tool;
  };
  return (
    <button type="button" aria-pressed={inHand.value === tool} onClick={take}>
      {label}
    </button>
  );
}

function Fitting({ map, redraw }: Props) {
  const [left, top, right] = cornersOf(map);
  const across = rounded(right - left);
  const shift = { least: -LONGEST_SIDE, most: LONGEST_SIDE, step: "any" } as const;
  return (
    <>
      <h3>Fit the grid to the picture</h3>
      <div class="rubrics">
        <Quantity
          label="Tiles across"
          {...shift}
          least={1}
          value={across}
          set={(to) => redraw(fitted(map, left, top, to))}
        />
        <Quantity label="Left edge" {...shift} value={left} set={(to) => redraw(fitted(map, to, top, across))} />
        <Quantity label="Top edge" {...shift} value={top} set={(to) => redraw(fitted(map, left, to, across))} />
      </div>
      <div class="chips">
        <ToolButton tool="fit" label="Fit by dragging" />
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
