import type { Outline } from "../../wire/types";
import type { ServedArchive } from "../archive";
import { Download } from "../Download";
import { DownloadReceipts } from "../proof/DownloadReceipts";
import { keptAt } from "../proof/drawer";

export function Downloads({ archive, outline }: { archive: ServedArchive; outline: Outline }) {
  const { title, first, viewer, viewers, disclosed } = outline;
  // Whoever may view it as anybody may have the log.
  const trusted = viewers.length > 0;
  return (
    <div class="downloads">
      <h2>Take it with you</h2>
      <Download label="Download the replay" name={`${title}.html`} content={() => archive.file("replay.html", first)}>
        One file that plays this replay with no server. It holds all that {viewer.name} could see, and no more.
      </Download>
      {trusted ? (
        <Download label="Download the log" name={`${title}.jsonl`} content={() => archive.file("log", first)}>
          Every entry as it is stored, for <code>counterturn verify</code>.
          {!disclosed && " It holds every secret of the encounter."}
        </Download>
      ) : (
        <p class="faint">The log itself can be downloaded once the GM opens the finished encounter to everybody.</p>
      )}
      <DownloadReceipts table={archive.table} stubs={() => keptAt(archive.table)} />
    </div>
  );
}
