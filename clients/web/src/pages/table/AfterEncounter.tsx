import { ReplayLink } from "../../features/contests/ReplayLink";
import { useTable } from "../../state/context";
import { DownloadLog } from "./DownloadLog";
import { useGmParts } from "./WithGmParts";

/**
 * `AfterEncounter` offers what is left to do once the encounter is over: the replay, the log and the next encounter.
 */
export function AfterEncounter() {
  const table = useTable();
  const gm = useGmParts();
  const { disclosed } = table.view;
  return (
    <>
      {disclosed && (
        <p role="status">The GM has opened the log. Anybody here can replay the fight as anybody, secrets and all.</p>
      )}
      {gm && <gm.NextEncounter />}
      {(disclosed || table.isGm) && (
        <div class="options">
          {disclosed && <ReplayLink label="Replay the fight" />}
          <DownloadLog />
        </div>
      )}
    </>
  );
}
