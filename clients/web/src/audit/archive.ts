import type { Tile } from "../map/tiles";
import { call } from "../wire/api";
import type { Alternatives, Option, Outline, Preview, Proposal, Reel, Report, Why } from "../wire/types";

/** A place in one viewer's story: an entry, and which of the lines that this viewer is told of it. */
export interface Moment {
  entry: number;
  line: number;
}

/** A line as it is named to others, which is by its event. A `line` number serves only where no event is known. */
export interface LineName {
  entry: number;
  event?: string;
  line?: number;
}

/** Where an encounter is read back from, as one viewer saw it. `at` is any entry of the encounter that is meant. */
export interface Archive {
  outline(at?: number, after?: number): Promise<Outline>;
  reel(at: number, count: number, views: boolean): Promise<Reel>;
  why(name: LineName): Promise<Why>;
  sight(at: number): Promise<Tile[]>;
  report(at: number): Promise<Report>;
  /** Null where there is no server behind it. */
  readonly served: ServedArchive | null;
}

export type Query = Record<string, string | number | boolean | undefined>;

export function queryText(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

export class ServedArchive implements Archive {
  readonly served = this;

  constructor(
    readonly table: string,
    private readonly secret: string,
    readonly viewer?: string,
  ) {}

  viewedAs = (viewer?: string) => new ServedArchive(this.table, this.secret, viewer);
  outline = (at?: number, after?: number) => this.read<Outline>("outline", { at, after });
  reel = (at: number, count: number, views: boolean) => this.read<Reel>("reel", { at, count, views });
  why = ({ entry, event, line }: LineName) => this.read<Why>("why", { at: entry, event, line });
  sight = (at: number) => this.read<Tile[]>("sight", { at });
  report = (at: number) => this.read<Report>("report", { at });
  alternatives = (at: number) => this.read<Alternatives>("alternatives", { at });
  changes = (at?: number, target?: string) => this.read<Option[]>("changes", { at, target });
  preview = (proposal: Proposal) => this.read<Preview>("preview", {}, proposal);
  file = async (name: "log" | "replay.html", at: number) => (await this.request(name, { at })).blob();

  private async read<Answer>(name: string, query: Query, body?: Proposal): Promise<Answer> {
    return (await this.request(name, query, body)).json();
  }

  private request(name: string, query: Query, body?: Proposal): Promise<Response> {
    const path = `tables/${this.table}/${name}${queryText({ ...query, as: this.viewer })}`;
    return call(this.secret, body ? "POST" : "GET", path, body);
  }
}
