import type { Query } from "../lib/queryString";
import { queryString } from "../lib/queryString";
import type { Tile } from "../model/tiles";
import type {
  Alternatives,
  Option,
  Outline,
  Preview,
  Recap,
  ReplaySlice,
  Report,
  SharedMoment,
  VerdictProposal,
  Why,
} from "../wire/types";
import { sendRequest } from "./http";
import { servedPieces } from "./pieces";

/**
 * `Moment` is a place in one viewer's story: an entry, and the index of a line among those that this viewer is told of
 * it.
 */
export interface Moment {
  entry: number;
  line: number;
}

/** `LineRef` names a line for any viewer, by its event. A `line` number serves only where no event is known. */
export interface LineRef {
  entry: number;
  event?: string;
  line?: number;
}

/**
 * `HistorySource` is where an encounter's history is read from, as one viewer saw it. `at` is any entry of the
 * encounter that is meant.
 */
export interface HistorySource {
  outline(at?: number, after?: number): Promise<Outline>;
  readSlice(at: number, count: number, views: boolean): Promise<ReplaySlice>;
  why(name: LineRef): Promise<Why>;
  sight(at: number): Promise<Tile[]>;
  report(at: number): Promise<Report>;
  /** Those of the latest `count` fights, earliest first. */
  recaps(at: number | undefined, count: number): Promise<Recap[]>;
  /** Null where there is no server behind it. */
  readonly server: ServerHistory | null;
}

/** `ServerHistory` reads an encounter's history over HTTP, with a seat's secret. */
export class ServerHistory implements HistorySource {
  readonly server = this;

  constructor(
    readonly table: string,
    private readonly secret: string,
    readonly viewer?: string,
  ) {}

  viewedAs = (viewer?: string) => new ServerHistory(this.table, this.secret, viewer);
  outline = (at?: number, after?: number) => this.read<Outline>("outline", { at, after });
  readSlice = (at: number, count: number, views: boolean) => this.read<ReplaySlice>("reel", { at, count, views });
  why = ({ entry, event, line }: LineRef) => this.read<Why>("why", { at: entry, event, line });
  sight = (at: number) => this.read<Tile[]>("sight", { at });
  pieces = (at: number) => servedPieces(this.table, this.secret, { at, as: this.viewer });
  report = (at: number) => this.read<Report>("report", { at });
  recaps = (at: number | undefined, count: number) => this.read<Recap[]>("recaps", { at, count });
  /** It is null if spectators saw nothing of that line's exchange. */
  sharedMoment = ({ entry, event }: LineRef) => this.read<SharedMoment | null>("moment", { at: entry, event });
  alternatives = (at: number) => this.read<Alternatives>("alternatives", { at });
  changes = (at?: number, target?: string) => this.read<Option[]>("changes", { at, target });
  preview = (proposal: VerdictProposal) => this.read<Preview>("preview", {}, proposal);
  file = async (name: "log" | "replay.html", at: number) => (await this.request(name, { at })).blob();

  private async read<Data>(name: string, query: Query, body?: VerdictProposal): Promise<Data> {
    return (await this.request(name, query, body)).json();
  }

  private request(name: string, query: Query, body?: VerdictProposal): Promise<Response> {
    const path = `tables/${this.table}/${name}${queryString({ ...query, as: this.viewer })}`;
    return sendRequest(this.secret, body ? "POST" : "GET", path, body);
  }
}
