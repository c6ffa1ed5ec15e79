import { useControls } from "../../state/context";

/**
 * `SubjectMarks` ticks the tokens that the GM has picked, and shows on the selected one that it has a menu. Taps go
 * through to the token, so that the marks never cover a tile.
 */
export function SubjectMarks() {
  const { subjects, selected, table, draft } = useControls();
  const isPicking = subjects.isPicking.value;
  const ids = isPicking ? subjects.picked.value : table.isGm && selected.value && !draft.value ? [selected.value] : [];
  return (
    <g class="subject-marks">
      {ids.map((id) => {
        const { at, size = 1 } = table.view.tokens[id] ?? {};
        return (
          at && (
            <g key={id} transform={`translate(${at}) scale(0.01)`}>
              {isPicking && <rect x="2" y="2" width={100 * size - 4} height={100 * size - 4} rx="18" />}
              <circle cx="14" cy="14" r="21" />
              <path d={isPicking ? "M4 14l7 8 13-15" : "M3 14h.1M14 14h.1M25 14h.1"} />
            </g>
          )
        );
      })}
    </g>
  );
}
