/**
 * A moment's link. It names an event and nobody, so it holds no secret, and whoever opens it sees what their own seat
 * may. Whom the page is viewed as and filtered by stays with the tab, in its history.
 */
import type { LineRef } from "../api/history";
import { queryString } from "../lib/queryString";

/** This line number stands for an entry's last line, as does any that is past its end. */
export const LAST_LINE = 1_000_000;

export interface ReplayAddress {
  moment?: LineRef;
  viewer?: string;
  who?: string;
  kind?: string;
}

export function readAddress(): ReplayAddress {
  const query = new URLSearchParams(location.search);
  const kept: ReplayAddress = history.state ?? {};
  const [viewer, who, kind, event] = ["as", "who", "kind", "event"].map((name) => query.get(name) ?? undefined);
  const [entry, line] = ["at", "line"].map((name) => query.get(name)?.match(/^\d{1,15}$/)?.[0]);
  const moment = entry ? { entry: +entry, event, line: line ? +line : undefined } : undefined;
  return { moment, viewer: query.has("tv") ? "spectator" : (viewer ?? kept.viewer), who: who ?? kept.who, kind };
}

export function writeAddress(address: ReplayAddress): void {
  const { viewer, who } = address;
  history.replaceState({ viewer, who }, "", location.href.replace(/[?#].*/, "") + addressText(address));
}

/** The part of a link that follows its path. */
export function addressText({ moment, kind }: ReplayAddress): string {
  const { entry, event, line } = moment ?? {};
  return queryString({ at: entry, event, line: event ? undefined : line, kind });
}
