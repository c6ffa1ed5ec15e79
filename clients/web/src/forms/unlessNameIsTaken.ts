import { RequestRefused } from "../api/http";
import type { IfTaken } from "../api/preparing";
import { askInDialog } from "../ui/askInDialog";

const NAME_TAKEN = 409;

/** Keeps something in the library. If that has something else by its name, this asks what to do. */
export function unlessNameIsTaken<Kept>(send: (ifTaken: IfTaken) => Promise<Kept>): Promise<Kept | null> {
  return send("ask").catch(async (error) => {
    if (!(error instanceof RequestRefused && error.status === NAME_TAKEN)) throw error;
    const sentences = [error.message, "What is replaced stays in the library as an older version."];
    const answer = await askInDialog(sentences, { replace: "Replace", keep_both: "Keep both" });
    return answer ? send(answer) : null;
  });
}
