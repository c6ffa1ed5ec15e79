import type { Contest } from "../../wire/types";
import { VERDICTS } from "./verdicts";

/** `ContestNote` quotes a contest's note, and the verdict if there is one. */
export function ContestNote({ contest: { by, note, verdict, reason } }: { contest: Contest }) {
  return (
    <blockquote class="plea">
      <p>
        <b>{by}:</b> {note}
      </p>
      <small>
        {verdict ? `The GM’s verdict: ${VERDICTS[verdict].label.toLowerCase()}. ${reason}` : "Not yet ruled on."}
      </small>
    </blockquote>
  );
}
