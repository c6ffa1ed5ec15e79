import { useIsOwnSeat, useServerHistory } from "../../features/contests/hooks";
import { Sharing } from "../../features/sharing/Sharing";
import { isWide } from "../../lib/screen";
import { useRequest } from "../../lib/useRequest";
import { verdictOf } from "../../model/recap";
import { useTable } from "../../state/context";
import { lessonProgress } from "../../state/lesson";
import { ShareButton } from "../../state/sharing";
import { NOT_LOADED } from "../../ui/Bundle";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import { type RecapState, useRecap } from "./useRecap";

/** On a phone the recap takes the map's place, so there it opens unasked only for one who has no more use for that. */
export function useTableRecap(): RecapState | null {
  const table = useTable();
  const isLesson = lessonProgress.value?.table === table.id;
  const { phase } = table.view;
  const isDone = !table.isGm && (phase === "ended" || isLesson);
  return useRecap(isDone || (isWide.value && phase !== "fighting"));
}

/** `TableRecap` is the last fight's recap, or a bar that opens it. */
export function TableRecap({ state }: { state: RecapState }) {
  const { recap, open, setOpen } = state;
  const { waiting } = useTable().view;
  // A prompt may need the map.
  if (open && (isWide.value || !waiting)) return <OpenRecap {...state} />;
  return (
    <button type="button" class="recap-bar" onClick={() => setOpen(true)}>
      <Icon name="trophy" />
      <b>{recap ? verdictOf(recap) : "The last fight"}</b> <span>Recap</span>
    </button>
  );
}

function OpenRecap({ recap, problem, setOpen }: RecapState) {
  const code = useRequest("", () => import("../../features/recap/RecapCard"));
  const mayShare = useIsOwnSeat();
  const failure = problem ?? (code.problem && NOT_LOADED);
  return (
    <section class="open-recap" aria-label="Recap" tabindex={0}>
      {recap && code.response ? (
        <code.response.RecapCard
          recap={recap}
          beside={(line) => mayShare && <ShareButton line={line} />}
          putAway={() => setOpen(false)}
        />
      ) : (
        <button type="button" class="recap-bar" onClick={() => setOpen(false)}>
          <b>{failure ? "No recap" : "Looking back…"}</b> <span>Put away</span>
        </button>
      )}
      <ErrorMessage text={failure} />
    </section>
  );
}

export function TableSharing() {
  const source = useServerHistory();
  return useIsOwnSeat() ? <Sharing source={source} /> : null;
}
