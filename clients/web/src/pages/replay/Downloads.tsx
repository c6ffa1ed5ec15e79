import { useState } from "preact/hooks";
import type { ServerHistory } from "../../api/history";
import { DownloadReceipts } from "../../features/receipts/DownloadReceipts";
import { loadReceipts } from "../../state/table/receiptStorage";
import { DownloadButton } from "../../ui/DownloadButton";
import type { Outline } from "../../wire/types";

/** `Downloads` offers the exported replay, the log and the receipts. */
export function Downloads({ source, outline }: { source: ServerHistory; outline: Outline }) {
  const { title, first, viewers, disclosed } = outline;
  // Whoever may view it as anybody may have the log.
  const trusted = viewers.length > 0;
  return (
    <div class="downloads">
      <h2>Take it with you</h2>
      <ReplayFile source={source} outline={outline} />
      {trusted ? (
        <DownloadButton label="Download the log" name={`${title}.jsonl`} content={() => source.file("log", first)}>
          Every entry as it is stored, for <code>counterturn verify</code>.
          {!disclosed && " It holds every secret of the encounter."}
        </DownloadButton>
      ) : (
        <p class="faint">The log itself can be downloaded once the GM opens the finished encounter to everybody.</p>
      )}
      <DownloadReceipts table={source.table} receipts={() => loadReceipts(source.table)} />
    </div>
  );
}

/** The file is made to be passed on, so whoever has a choice of views starts with the spectator's. */
function ReplayFile({ source, outline }: { source: ServerHistory; outline: Outline }) {
  const { title, first, viewer, viewers, disclosed } = outline;
  const [chosen, setChosen] = useState("spectator");
  const seenBy = viewers.find(({ id }) => id === chosen);
  const content = () => source.viewedAs(seenBy?.id).file("replay.html", first);
  return (
    <>
      {seenBy && (
        <label>
          <span class="faint">The replay as seen by</span>{" "}
          <select value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
            {viewers.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <DownloadButton label="Download the replay" name={`${title}.html`} content={content}>
        One file that plays this replay with no server.{" "}
        {chosen === "gm" && !disclosed ? (
          <b class="warning">It holds every secret of the encounter.</b>
        ) : (
          `It holds all that ${(seenBy ?? viewer).name} could see, and no more.`
        )}
      </DownloadButton>
    </>
  );
}
