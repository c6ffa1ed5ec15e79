import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isWide } from "../../table/screen";
import { Icon } from "../../widgets/Icon";
import { Problem } from "../../widgets/Problem";
import type { Outline } from "../../wire/types";
import type { Archive } from "../archive";
import { Report } from "../report/Report";
import { useAnswer } from "../useAnswer";
import { type Address, LAST_LINE, readAddress } from "./address";
import { Downloads } from "./Downloads";
import { Inspector } from "./Inspector";
import { Masthead } from "./Masthead";
import { Projector } from "./projector";
import { Cast, Stage } from "./Stage";
import { Transcript } from "./Transcript";
import { Transport } from "./Transport";
import { useAddressBar, useKeys } from "./window";

type Tab = "Story" | "Why" | "Report" | "Downloads";

export function ReplayPage({ archive }: { archive: Archive }) {
  const [address, setAddress] = useState(readAddress);
  const { answer: projector, problem, stale } = useAnswer(JSON.stringify(address), () => load(archive, address));
  useEffect(() => projector?.switchOn(), [projector]);
  if (projector) return <Replay projector={projector} open={setAddress} busy={stale} />;
  if (!problem)
    return (
      <Doorstep>
        <p role="status">Opening the log…</p>
      </Doorstep>
    );
  return (
    <Doorstep>
      <h1>No replay</h1>
      <Problem text={problem} />
      {address.moment && <a href={location.pathname}>Go to the latest encounter</a>}
    </Doorstep>
  );
}

async function load(own: Archive, address: Address): Promise<Projector> {
  const { who, kind } = address;
  const { entry, event, line = LAST_LINE } = address.moment ?? {};
  const [archive, outline] = await viewedAs(own, address.viewer, entry);
  if (!entry || entry < outline.first || entry > outline.last) return new Projector(archive, outline, { who, kind });
  if (!event) return new Projector(archive, outline, { moment: { entry, line }, who, kind });
  const { chapters } = await archive.reel(entry, 1, false);
  const found = chapters[0]?.beats.findIndex((beat) => beat.line.event === event) ?? -1;
  const missed = found < 0;
  return new Projector(archive, outline, { moment: { entry, line: missed ? LAST_LINE : found }, missed, who, kind });
}

/** A seat that may not take the wanted view gets its own, so that a link opens for anybody at the table. */
async function viewedAs(own: Archive, viewer?: string, at?: number): Promise<[Archive, Outline]> {
  const outline = await own.outline(at);
  if (!own.served || !outline.viewers.some(({ id }) => id === viewer)) return [own, outline];
  const archive = own.served.viewedAs(viewer);
  return [archive, await archive.outline(at)];
}

export function Unseated() {
  return (
    <Doorstep>
      <h1>No seat</h1>
      <p role="alert">This browser has no seat at this table.</p>
      <p class="faint">A link to a moment opens no seat. Open your own link to the table first, then this one.</p>
    </Doorstep>
  );
}

function Doorstep({ children }: { children: ComponentChildren }) {
  return <main class="doorstep">{children}</main>;
}

interface Props {
  projector: Projector;
  open(address: Address): void;
  busy: boolean;
}

function Replay({ projector, open, busy }: Props) {
  const [picked, setPicked] = useState<Tab>("Story");
  const { archive } = projector;
  const { first, last, viewer } = projector.outline.value;
  const wide = isWide.value;
  const tab = wide && picked === "Why" ? "Story" : picked;
  const watching = tab === "Story" || tab === "Why";
  const tabs: Tab[] = ["Story", ...(wide ? [] : ["Why" as const]), "Report"];
  if (archive.served) tabs.push("Downloads");
  useKeys(projector, watching);
  useAddressBar(projector);
  return (
    <div class={`replay ${wide ? "spread" : "stacked"}`} aria-busy={busy}>
      <Masthead projector={projector} open={open} />
      <nav class="tabs" aria-label="Panes">
        {tabs.map((name) => (
          <button type="button" key={name} aria-current={name === tab} onClick={() => setPicked(name)}>
            <Icon name={GLYPHS[name]} />
            {name}
          </button>
        ))}
      </nav>
      {watching ? (
        <>
          <main class="stage">
            <Cast projector={projector} />
            <Stage projector={projector} />
            <Transport projector={projector} />
          </main>
          {tab === "Story" && <Transcript projector={projector} />}
          {(wide || tab === "Why") && <Inspector projector={projector} />}
        </>
      ) : (
        <main class="appendix" tabindex={0}>
          {tab === "Report" && <Report archive={archive} at={first} edition={`${viewer.id} ${first} ${last}`} />}
          {tab === "Downloads" && archive.served && (
            <Downloads archive={archive.served} outline={projector.outline.value} />
          )}
        </main>
      )}
    </div>
  );
}

const GLYPHS = { Story: "story", Why: "why", Report: "report", Downloads: "download" } as const;
