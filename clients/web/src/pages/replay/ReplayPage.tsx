import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { HistorySource } from "../../api/history";
import { FightReport } from "../../features/report/FightReport";
import { Sharing } from "../../features/sharing/Sharing";
import { isWide } from "../../lib/screen";
import { useRequest } from "../../lib/useRequest";
import type { ReplayAddress } from "../../state/replayAddress";
import { LAST_LINE, readAddress } from "../../state/replayAddress";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import { IconCredit } from "../../ui/IconCredit";
import type { Outline } from "../../wire/types";
import { Downloads } from "./Downloads";
import { useAddressBar, usePlaybackKeys } from "./keysAndAddressBar";
import { PlaybackControls } from "./PlaybackControls";
import { Playback } from "./playback";
import { ReplayHeader } from "./ReplayHeader";
import { ReplayMap } from "./ReplayMap";
import { ReplayRecaps } from "./ReplayRecaps";
import { ReplayStory } from "./ReplayStory";
import { ReplayTurnOrder } from "./ReplayTurnOrder";
import { WhyPane } from "./WhyPane";

type Tab = "Story" | "Why" | "Recap" | "Report" | "Downloads";

/** `ReplayPage` plays an encounter back, from the server or from an exported file. */
export function ReplayPage({ source }: { source: HistorySource }) {
  const [address, setAddress] = useState(readAddress);
  const { response: playback, problem, stale } = useRequest(JSON.stringify(address), () => load(source, address));
  useEffect(() => playback?.start(), [playback]);
  if (playback) return <Replay playback={playback} open={setAddress} busy={stale} />;
  if (!problem)
    return (
      <MessagePage>
        <p role="status">Opening the log…</p>
      </MessagePage>
    );
  return (
    <MessagePage>
      <h1>No replay</h1>
      <ErrorMessage text={problem} />
      {address.moment && <a href={location.pathname}>Go to the latest encounter</a>}
    </MessagePage>
  );
}

async function load(own: HistorySource, address: ReplayAddress): Promise<Playback> {
  const { who, kind } = address;
  const { entry, event, line = LAST_LINE } = address.moment ?? {};
  const [source, outline] = await viewedAs(own, address.viewer, entry);
  if (!entry || entry < outline.first || entry > outline.last) return new Playback(source, outline, { who, kind });
  if (!event) return new Playback(source, outline, { moment: { entry, line }, who, kind });
  const { chapters } = await source.readSlice(entry, 1, false);
  const found = chapters[0]?.beats.findIndex((replayLine) => replayLine.line.event === event) ?? -1;
  const missed = found < 0;
  return new Playback(source, outline, { moment: { entry, line: missed ? LAST_LINE : found }, missed, who, kind });
}

/** A seat that may not take the wanted view gets its own, so that a link opens for anybody at the table. */
async function viewedAs(own: HistorySource, viewer?: string, at?: number): Promise<[HistorySource, Outline]> {
  const outline = await own.outline(at);
  if (!own.server || !outline.viewers.some(({ id }) => id === viewer)) return [own, outline];
  const source = own.server.viewedAs(viewer);
  return [source, await source.outline(at)];
}

export function NoSeatPage() {
  return (
    <MessagePage>
      <h1>No seat</h1>
      <p role="alert">This browser has no seat at this table.</p>
      <p class="faint">A link to a moment opens no seat. Open your own link to the table first, then this one.</p>
    </MessagePage>
  );
}

function MessagePage({ children }: { children: ComponentChildren }) {
  return <main class="doorstep">{children}</main>;
}

interface Props {
  playback: Playback;
  open(address: ReplayAddress): void;
  busy: boolean;
}

function Replay({ playback, open, busy }: Props) {
  const [picked, setPicked] = useState<Tab>("Story");
  const { source } = playback;
  const { first, last, viewer } = playback.outline.value;
  const wide = isWide.value;
  const tab = wide && picked === "Why" ? "Story" : picked;
  const watching = tab === "Story" || tab === "Why";
  const tabs: Tab[] = ["Story", ...(wide ? [] : ["Why" as const]), "Recap", "Report"];
  if (source.server) tabs.push("Downloads");
  usePlaybackKeys(playback, watching);
  useAddressBar(playback);
  return (
    <div class={`replay ${wide ? "spread" : "stacked"}`} aria-busy={busy}>
      <ReplayHeader playback={playback} open={open} />
      {source.server && <Sharing source={source.server} />}
      <nav class="tabs" aria-label="Panes">
        {tabs.map((name) => (
          <button type="button" key={name} aria-current={name === tab} onClick={() => setPicked(name)}>
            <Icon name={TAB_ICONS[name]} />
            {name}
          </button>
        ))}
      </nav>
      {watching ? (
        <>
          <main class="stage">
            <ReplayTurnOrder playback={playback} />
            <ReplayMap playback={playback} />
            <PlaybackControls playback={playback} />
          </main>
          {tab === "Story" && <ReplayStory playback={playback} />}
          {(wide || tab === "Why") && <WhyPane playback={playback} />}
        </>
      ) : (
        <main class="appendix" tabindex={0}>
          {tab === "Recap" && <ReplayRecaps playback={playback} watch={() => setPicked("Story")} />}
          {tab === "Report" && <FightReport source={source} at={first} version={`${viewer.id} ${first} ${last}`} />}
          {tab === "Downloads" && source.server && (
            <Downloads source={source.server} outline={playback.outline.value} />
          )}
          <IconCredit />
        </main>
      )}
    </div>
  );
}

const TAB_ICONS = { Story: "story", Why: "why", Recap: "trophy", Report: "report", Downloads: "download" } as const;
