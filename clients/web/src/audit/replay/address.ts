/** A moment's link. It holds no secret: whoever opens it sees what their own seat may. */
import { type Moment, queryText } from "../archive";

/** Any line past an entry's last means its last. */
export const LAST_LINE = 1_000_000;

export interface Address {
  moment?: Moment;
  viewer?: string;
  who?: string;
  kind?: string;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const [viewer, who, kind] = ["as", "who", "kind"].map((name) => query.get(name) ?? undefined);
  const [entry, line] = ["at", "line"].map((name) => query.get(name)?.match(/^\d{1,15}$/)?.[0]);
  return { moment: entry ? { entry: +entry, line: line ? +line : LAST_LINE } : undefined, viewer, who, kind };
}

export function addressText({ moment, viewer, who, kind }: Address): string {
  const line = moment?.line === LAST_LINE ? undefined : moment?.line;
  return queryText({ at: moment?.entry, line, as: viewer, who, kind });
}
