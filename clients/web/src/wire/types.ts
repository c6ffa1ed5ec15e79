// Generated from counterturn_projections.wire by `npm run wire`. Do not edit.

export interface AbsentView {
  name: string;
  members: string[];
  tiles: [number, number][];
  when: string;
  fled?: boolean;
}

export interface Act {
  type: "act";
  id: string;
  by: string;
  step: Record<string, unknown>;
  commitment: string;
  nonce: string;
  cue?: number | null;
  faces?: number[] | null;
  reason?: string;
}

export interface Addend {
  label: string;
  value: number;
  rule: RuleCitation | null;
}

export interface Admission {
  secret: string | null;
  code?: string | null;
}

export interface Alternatives {
  view: View;
  options: Option[];
}

export interface Appeal {
  entry: number;
  text: string;
}

export interface Area {
  type: "area";
  id: string;
  tiles: [number, number][];
}

export interface AskArea {
  type: "area";
  id: string;
  at: [number, number];
  feet: number;
  shape?: "around" | "burst" | "cone" | "line" | "square";
  by?: string | null;
}

export interface AskMenu {
  type: "menu";
  id: string;
  by: string;
}

export interface AskRoutes {
  type: "routes";
  id: string;
  by: string;
  via?: [number, number][];
  ahead?: boolean;
  feet?: number | null;
  to?: [number, number] | null;
}

export interface AskRulings {
  type: "rulings";
  id: string;
  target?: string | null;
  also?: string[];
}

export interface AskSight {
  type: "sight";
  id: string;
}

export interface AskStory {
  type: "story";
  id: string;
  before: number;
}

export interface Backdrop {
  digest: string;
  corners: [number, number, number, number];
}

export interface Bearing {
  condition: string;
  stacks?: number;
  lasts?: string;
  secret?: boolean;
  innate?: boolean;
}

export interface Blank {
  key: string;
  label: string;
  phrase: string;
  kind: "amount" | "choice" | "flag" | "notes" | "number" | "opening" | "part" | "text" | "tile" | "word";
  holds?: "list" | "one" | "table";
  entry?: string;
  help?: string;
  group?: string;
  shown?: boolean;
  needs?: string;
  default?: unknown;
  start?: unknown;
  least?: number | null;
  most?: number | null;
  choices?: Choice[];
  menu?: string;
  sections?: string[];
  keys_menu?: string;
  joiner?: string;
  repeats?: boolean;
  sentences?: string[];
}

export interface Breakdown {
  entry: number;
  text: string;
  rule?: RuleCitation | null;
  addends?: Addend[];
  dice?: Die[];
  proof?: Proof | null;
  against?: boolean;
  event?: string;
  withheld?: string;
}

export interface Card {
  occasion: string;
  later: Menu[];
}

export interface Casualty {
  id: string;
  name: string;
  side: string;
  falls: Estimate;
}

export interface Catalog {
  rules: string;
  forms: Record<string, FieldSpec[]>;
  definitions: Record<string, Record<string, Record<string, unknown>>>;
}

export interface Cause {
  entry: number;
  time: string;
  text: string;
  by: string;
  rule: RuleCitation | null;
  waived: RuleCitation[];
  event: string;
}

export interface CharacterDraft {
  sheet: Record<string, unknown>;
  definitions?: Record<string, Record<string, Record<string, unknown>>>;
}

export interface CharacterReview {
  sheet: SheetReview;
  cards?: NewCard[];
  needed?: Record<string, Record<string, Record<string, unknown>>>;
}

export interface ChestView {
  name: string;
  at?: [number, number];
  open?: boolean;
  locked?: boolean;
  pile?: boolean;
  holds?: string[];
  terms?: Record<string, unknown> | null;
}

export interface Choice {
  value: unknown;
  label: string;
  warning?: string | null;
}

export interface Claim {
  id: string;
  seat: string;
  code: string;
  wants?: string;
  by?: string;
}

export interface CombatantStats {
  who: Named;
  side: string;
  rounds: RoundStats[];
  dice: DiceStats[];
  fate?: "dead" | "down" | "fled" | "yielded" | null;
}

export interface Contest {
  id: number;
  by: string;
  entry: number;
  note: string;
  verdict: "amend" | "correct" | "rewind" | "stand" | null;
  reason: string;
  event?: string;
}

export interface Countdown {
  type: "countdown";
  seconds: number | null;
}

export interface DefinitionDraft {
  rules: string;
  definitions: Record<string, Record<string, Record<string, unknown>>>;
  section: string;
  id: string;
  seed?: number;
}

export interface DefinitionReview {
  summary: string;
  fault: string | null;
  needed: Record<string, Record<string, Record<string, unknown>>>;
}

export interface Device {
  id: string;
  name: string;
  since: string;
}

export interface DiceStats {
  sides: number;
  counts: number[];
  mean: number;
  margin: number;
}

export interface Die {
  sides: number;
  face: number;
  source: "entered" | "kept" | "rolled";
  number: number | null;
}

export interface Door {
  at: [number, number];
  span: [number, number, number, number] | null;
  closed: boolean;
  locked: boolean;
}

export interface DoorNote {
  at: [number, number];
  secret?: boolean;
  find?: number | null;
  key?: string | null;
  found_by?: string[];
}

export interface DraftFault {
  part: "combatants" | "definitions" | "dungeon" | "house_rules" | "map";
  text: string;
  who?: string | null;
  misplaced?: boolean;
  definition?: [string, string] | null;
  thing?: [string, number] | null;
}

export interface Dropped {
  id: string;
  name: string;
  at?: [number, number];
}

export interface EditableSheet {
  catalog: Catalog;
  sheet: Record<string, unknown>;
  proposed: Record<string, unknown> | null;
  returned?: Record<string, unknown> | null;
  definitions?: Record<string, Record<string, Record<string, unknown>>>;
}

export interface EncounterRef {
  title: string;
  first: number;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Example {
  id: string;
  title: string;
  rules: string;
  combatants: number;
  no_map?: boolean;
  follows?: string;
  thumbnail?: Thumbnail | null;
}

export interface Explored {
  own: boolean;
  tiles: [number, number, number][];
  squares: [number, number, number][];
  outlines: [number, number][][];
  pieces?: Piece[];
}

export interface FallenView {
  name: string;
  side: string;
  at: [number, number];
  size: number;
  fate: "dead" | "down" | "yielded";
  icon?: string;
}

export interface Field {
  name: string;
  label: string;
  kind: "choice" | "faces" | "flag" | "number" | "path" | "target" | "targets" | "text" | "tile" | "tiles";
  choices?: Choice[];
  optional?: boolean;
  least?: number | null;
  most?: number | null;
  sides?: number[];
  only_if?: [string, string | null] | null;
  deliberate?: boolean;
  if_empty?: string | null;
  repeats?: boolean;
  area?: ["around" | "burst" | "cone" | "line" | "square", number] | null;
  prices?: string[];
  suggested?: string[];
  warned?: Choice[];
}

export interface FieldSpec {
  name: string;
  label: string;
  kind: "choice" | "flag" | "icon" | "notes" | "number" | "picture" | "record" | "text";
  holds?: "list" | "one" | "table";
  group?: string;
  note?: string;
  required?: boolean;
  default?: unknown;
  least?: number | null;
  most?: number | null;
  choices?: (string | number)[];
  sections?: string[];
  suggestions?: string[];
  form?: string;
  varies_with?: string;
}

export interface Figure {
  label: string;
  text: string;
  terms: Term[];
}

export interface Forecast {
  title: string;
  fights: number;
  seed: number;
  sides: SideOdds[];
  stalemate: Estimate;
  most_rounds: number;
  rounds: Estimate | null;
  won_in_round: number[];
  casualties: Casualty[];
  left_to_gm?: string[];
  cut_short?: number;
}

export interface ForecastProgress {
  fought: number;
  forecast?: Forecast | null;
}

export interface Gauge {
  key: string;
  label: string;
  role: "health" | "other" | "pool";
  value: number;
  most: number | null;
  part?: string | null;
  armor?: number;
  turn_only?: boolean;
}

export interface Gear {
  id: string;
  name: string;
  slot: string;
  note: string;
}

export interface GroupView {
  id: string;
  name: string;
  members: string[];
}

export interface Handover {
  remarks: string[];
  overruled: Record<string, string>;
}

export interface Head {
  n: number;
  hash: string;
}

export interface Held {
  type: "held";
  delay: number;
}

export interface Hello {
  type: "hello";
  table: string;
  secret: string;
  head?: Head | null;
  asides?: boolean;
  viewing?: string | null;
  tv?: boolean;
  browser?: string;
  lean?: boolean;
  story_to?: number;
}

export interface Highlight {
  round: number;
  lines: Line[];
  feat?: "counters" | "defends" | "fells" | "heals" | "helps" | "hinders" | "rescues" | "stops" | "tries" | "wounds" | null;
}

export interface Hint {
  purpose: "aid" | "aim" | "arm" | "attack" | "charge" | "defend" | "escape" | "guard" | "heal" | "hinder" | "hurry" | "load" | "move" | "open" | "protect" | "ready" | "rest" | "stand" | "stow";
  worth?: number;
  reach?: number;
  area?: number | null;
  condition?: string | null;
  ally?: string | null;
  keep?: number;
  limited?: boolean;
  needs?: "aid" | "aim" | "arm" | "attack" | "charge" | "defend" | "escape" | "guard" | "heal" | "hinder" | "hurry" | "load" | "move" | "open" | "protect" | "ready" | "rest" | "stand" | "stow" | null;
  gain?: number | null;
  gains?: Record<string, number>;
  aim?: Record<string, unknown>;
  points?: number;
  other_points?: Record<string, number>;
}

export interface Hosted {
  id: string;
  title: string;
  secret: string;
}

export interface Invite {
  type: "invite";
  id: string;
  seat?: string | null;
  role?: "player" | "spectator";
  combatants?: string[];
  open?: boolean;
  add?: boolean;
  share?: boolean;
  delay?: number;
  sees_all?: boolean;
}

export interface Lesson {
  title: string;
  rules: string;
  thumbnail: Thumbnail;
  hints: LessonHint[];
  next_example: string;
}

export interface LessonHint {
  id: string;
  title: string;
  text: string;
  offers?: string | null;
  unless?: string | null;
  prompt?: string | null;
  after?: string | null;
}

export interface LibraryItem {
  id: string;
  kind: "definition" | "encounter" | "foe" | "house_rules" | "map";
  name: string;
  rules: string | null;
  versions?: Version[];
  definition?: [string, string] | null;
}

export interface LightView {
  at: [number, number];
  radius: number;
  standing: boolean;
}

export interface Lighting {
  dark: boolean;
  lights: LightView[];
  shade: [number, number, number, number][];
  darkness?: [number, number, number, number][];
}

export interface Line {
  entry: number;
  kind: "act" | "chat" | "contest" | "harm" | "note" | "outcome" | "refusal" | "rewind" | "roll" | "ruling" | "turn";
  text: string;
  depth?: number;
  rule?: string | null;
  roll?: Roll | null;
  undoes_after?: number | null;
  event?: string;
  lasting?: boolean;
  who?: string | null;
  deed?: "act" | "block" | "cast" | "defend" | "evade" | "failure" | "fall" | "fizzle" | "gain" | "harm" | "heal" | "heavy" | "hit" | "lose" | "miss" | "move" | "rise" | "shoot" | "strike" | "success" | "trap" | null;
  whom?: string[];
  label?: string;
  amount?: number | null;
  part?: string;
  area?: [number, number, number][];
  act?: string;
  of?: string;
}

export interface Link {
  type: "link";
  id: string;
  seat: string | null;
  secret: string;
  url: string;
  local: boolean;
  others?: string[];
}

export interface Listed {
  id: string;
  title: string;
  rules: string;
  created: string;
  archived?: boolean;
}

export interface Map {
  width: number;
  height: number;
  unit: number;
  solid: [number, number][];
  difficult: [number, number][];
  walls: [number, number, number, number][];
  windows?: [number, number, number, number][];
  picture?: Backdrop | null;
}

export interface MapParts {
  solid?: [number, number][];
  difficult?: [number, number][];
  walls?: [number, number, number, number][];
  windows?: [number, number, number, number][];
  doors?: Door[];
  tiles?: [number, number, number][];
  squares?: [number, number, number][];
  outlines?: [number, number][][];
  pieces?: Piece[];
}

export interface Menu {
  by: string;
  prompt: string | null;
  options: Option[];
  more?: boolean;
}

export interface MergeRequest {
  definitions: Record<string, Record<string, Record<string, unknown>>>;
  brought: Preparation;
  wanted?: [string, string][];
}

export interface Named {
  id: string;
  name: string;
}

export interface NewCard {
  section: string;
  id: string;
  card: RuleCard;
  secret?: boolean;
}

export interface Offer {
  type: "offer";
  cue: number | null;
  menus: Menu[];
  slip?: number | null;
  card?: Card | null;
  appeal?: Appeal | null;
  interjections?: Menu[];
  interjected?: string[];
}

export interface Online {
  seat: string;
  device: string;
  browser: string;
}

export interface Opening {
  label: string;
  group: string;
  keys: Record<string, unknown>;
  roles: Record<string, string>;
  aim?: string;
}

export interface Option {
  label: string;
  step: Record<string, unknown>;
  group: string;
  rule?: string | null;
  cost?: string | null;
  fields?: Field[];
  refused?: string | null;
  hint?: Hint | null;
  warning?: string | null;
  front?: boolean;
  note?: string | null;
  around?: number | null;
  common?: number;
  keywords?: string;
}

export interface Order {
  prompt: string;
  label: string;
  answer: string;
  choices: string[];
  this_round: boolean;
}

export interface Outage {
  type: "outage";
  away: boolean;
}

export interface Outline {
  title: string;
  first: number;
  last: number;
  finished: boolean;
  disclosed: boolean;
  viewer: Named;
  viewers: Named[];
  combatants: Named[];
  landmarks: TurnMarker[];
  rewinds: [number, number][];
  volumes: EncounterRef[];
  address?: string;
}

export interface OwnSeat {
  title: string;
  seat: SeatView;
}

export interface Participant {
  id: string;
  name: string;
  side: string;
  icon: string;
  picture: string | null;
  fate: "dead" | "down" | "fled" | "yielded" | null;
  is_character: boolean;
  best?: Highlight | null;
}

export interface Patch {
  set?: Record<string, unknown>;
  tokens?: Record<string, Token | null>;
  vitals?: Record<string, Vitals | null>;
  sheets?: Record<string, Record<string, unknown> | null>;
  cards?: Record<string, RuleCard | null>;
  bearings?: Record<string, Bearing[] | null>;
  removed?: MapParts | null;
  added?: MapParts | null;
  vitals_changes?: Record<string, VitalsChange>;
}

export interface Phrasebook {
  catalog: Catalog;
  sections: Record<string, string>;
  sentences: Record<string, Sentence>;
  menus: Record<string, Choice[]>;
  prefixes: Record<string, string>;
  openings: Opening[];
  ready: Record<string, Record<string, Record<string, unknown>>>;
  things: Record<string, string>;
  ready_traps: Record<string, unknown>[];
}

export interface Piece {
  name: string;
  corners: [number, number, number, number];
}

export interface Ping {
  type: "ping";
  id: string;
}

export interface Point {
  type: "point";
  id: string;
  at: [number, number];
}

export interface Pointed {
  type: "pointed";
  by: string;
  at: [number, number];
}

export interface Pong {
  type: "pong";
  id: string;
}

export interface Preparation {
  title: string;
  rules: string;
  map: Record<string, unknown>;
  house_rules: Record<string, unknown>;
  definitions: Record<string, Record<string, Record<string, unknown>>>;
  combatants: Record<string, unknown>[];
  pictures?: Record<string, string>;
  dungeon?: Record<string, unknown>;
  no_map?: boolean;
}

export interface Presence {
  type: "presence";
  seats: string[];
  devices?: Online[];
  own?: string;
}

export interface Preview {
  lines: Line[];
  complete: boolean;
  waiting: string | null;
  refused?: string | null;
  warning?: string | null;
}

export interface Problem {
  text: string;
}

export interface Proof {
  commitment: string;
  key: string;
  nonce: string;
}

export interface Recap {
  fight: number;
  last: number;
  rounds: number;
  winner: string | null;
  participants: Participant[];
  turning_point: Highlight | null;
  side: string;
  lead: number[];
  turned_at: number;
}

export interface Recapped {
  type: "recap";
  recap: Recap | null;
}

export interface ReceiptHead {
  n: number;
  hash: string;
}

export interface ReceiptRoll {
  entry: number;
  sides: number[];
  faces: number[];
}

export interface Receipts {
  table: string;
  heads: ReceiptHead[];
  rolls?: ReceiptRoll[];
  ends?: ReceiptHead[];
}

export interface Refusal {
  type: "refusal";
  id: string | null;
  fault: "busy" | "dice" | "forbidden" | "internal" | "malformed" | "rule" | "stale" | "too_large" | "unknown";
  text: string;
  rule?: string | null;
  entry?: number | null;
  resend?: boolean;
}

export interface Reopening {
  device?: string;
}

export interface ReplayEntry {
  n: number;
  time: string;
  hash: string;
  beats: ReplayLine[];
  patch: Patch;
  strides: Stride[];
  reveal: Reveal | null;
  commitment: string;
}

export interface ReplayExport {
  outline: Outline;
  reel: ReplaySlice;
  whys: Why[];
  explained: Record<string, number>;
  report: Report;
  sights: SightChange[];
  recaps?: Recap[];
}

export interface ReplayLine {
  line: Line;
  who: string[];
  patch: Patch;
}

export interface ReplaySlice {
  view: View;
  chapters: ReplayEntry[];
}

export interface Report {
  pool: string;
  combatants: CombatantStats[];
  other_pools?: string[];
}

export interface Reveal {
  key: string;
  nonce: string;
}

export interface Review {
  faults: DraftFault[];
  remarks: string[];
  sheets: Record<string, SheetReview>;
  places: Record<string, [number, number]>;
  groups?: Record<string, string[]>;
  shade?: [number, number, number, number][];
}

export interface Roll {
  purpose: string;
  sides: number[];
  faces: number[];
  source: "entered" | "kept" | "rolled";
  first: number | null;
  total: number | null;
  terms: Term[] | null;
  kept?: number[];
}

export interface RoomView {
  at: [number, number];
  name?: string;
  notes?: string;
  entered?: boolean;
}

export interface RosterChoices {
  rules?: string | null;
  worksheet?: string | null;
  header_row?: number | null;
  columns?: Record<string, string>;
}

export interface RosterColumn {
  letters: string;
  heading: string;
  sample: string;
  field: string;
}

export interface RosterField {
  name: string;
  label: string;
}

export interface RosterLayout {
  rules: string;
  worksheets: string[];
  header_row: number;
  top_rows: [number, string][];
  columns: RosterColumn[];
  fields: RosterField[];
}

export interface RosterPreview {
  rules: string;
  combatants: Record<string, unknown>[];
  sheets: Record<string, SheetReview>;
  remarks: string[];
  layout?: RosterLayout | null;
  fault?: string | null;
}

export interface RosterSource {
  draft: Preparation;
  text?: string | null;
  file?: string | null;
  choices?: RosterChoices | null;
}

export interface RoundStats {
  round: number;
  dealt: number | null;
  taken: number;
  attacks: number;
  hits: number;
  reactions: number;
  pool: number;
  other_pools?: number[];
  fight?: number;
}

export interface Route {
  path: [number, number][];
  feet: number;
  provokes: [number, number][];
  hazards?: [[number, number], string][];
}

export interface Routes {
  type: "routes";
  id: string;
  routes: Route[];
  more?: boolean;
}

export interface RuleCard {
  name: string;
  kind: string;
  summary: string;
  text?: string;
  step?: Record<string, string>;
  holders?: string[];
  see?: string[];
  icon?: string;
}

export interface RuleCitation {
  id: string;
  title: string;
  text: string;
  origin: "both" | "game" | "gm" | "house" | "ours";
}

export interface Rulings {
  type: "rulings";
  id: string;
  options: Option[];
}

export interface SaveFoesRequest {
  draft: Preparation;
  if_taken?: "ask" | "keep_both" | "replace";
}

export interface SaveRequest {
  kind: "definition" | "encounter" | "foe" | "house_rules" | "map";
  name: string;
  draft: Preparation;
  if_taken?: "ask" | "keep_both" | "replace";
  definition?: [string, string] | null;
}

export interface SeatView {
  id: string;
  role: "gm" | "player" | "spectator";
  name: string;
  combatants: string[];
  devices?: Device[];
  person?: string;
  delay?: number;
  sees_all?: boolean;
}

export interface Seen {
  type: "seen";
  strips: [number, number, number][];
}

export interface Sentence {
  title: string;
  blanks: Blank[];
  start: Record<string, unknown>;
  lead?: string;
  help?: string;
  tag?: Record<string, unknown>;
  aimed?: string;
}

export interface SharedMoment {
  entry: number;
  round: number;
  lines: Line[];
  names: Named[];
  view: View;
  viewer: string;
  undone: boolean;
  amended: boolean;
}

export interface SheetReview {
  figures: Figure[];
  fault: string | null;
  icon?: string;
}

export interface SideOdds {
  side: string;
  wins: Estimate;
}

export interface Sight {
  type: "sight";
  id: string;
  tiles: [number, number][];
}

export interface SightChange {
  entry: number;
  strips: [number, number, number][];
}

export interface SmallPawn {
  name: string;
  side: string;
  icon?: string | null;
  at?: [number, number] | null;
  size?: number;
  out?: boolean;
}

export interface Snapshot {
  type: "snapshot";
  seat: SeatView;
  head: Head;
  view: View;
  lines: Line[];
  diverged: boolean;
  follows?: Head | null;
  continues?: boolean;
  cut_at?: number;
}

export interface Source {
  example?: string | null;
  text?: string | null;
  format?: "json" | "toml";
}

export interface StoredPortrait {
  picture: string;
}

export interface Story {
  type: "story";
  id: string;
  lines: Line[];
}

export interface Stride {
  who: string;
  to: [number, number];
  lines_after?: number;
}

export interface Taken {
  type: "taken";
  id: string;
  entry: number;
}

export interface Term {
  label: string;
  value: number;
  rule: string;
}

export interface Thumbnail {
  pawns: SmallPawn[];
  status: string;
  map?: Map | null;
  doors?: Door[];
  window?: [number, number, number, number] | null;
}

export interface Token {
  name: string;
  side: string;
  size: number;
  health: "badly hurt" | "dead" | "down" | "hurt" | "unhurt";
  hidden: boolean;
  conditions: string[];
  main_hand: Named | null;
  off_hand: Named | null;
  armor: Named | null;
  picture?: string | null;
  at?: [number, number];
  icon?: string;
}

export interface TrapView {
  name: string;
  strips: [number, number, number][];
  armed?: boolean;
  unfound?: boolean;
  terms?: Record<string, unknown>;
}

export interface Trial {
  scene: string;
  lines: Line[];
  problem?: string | null;
}

export interface TurnMarker {
  entry: number;
  line: number;
  round: number;
  turn: string | null;
}

export interface Update {
  type: "update";
  head: Head;
  patch: Patch;
  lines?: Line[];
  strides?: Stride[];
  reveal?: Reveal | null;
}

export interface Upload {
  pictures: Record<string, string>;
  remarks: string[];
  encounter?: Preparation | null;
  map?: Record<string, unknown> | null;
  picture?: string | null;
  pixels?: [number, number] | null;
  character?: Preparation | null;
  lights?: Record<string, unknown>[];
  bestiary?: Preparation | null;
}

export interface VerdictProposal {
  step: Record<string, unknown>;
  reason?: string;
}

export interface Version {
  number: number;
  kept_at: string | null;
  digest: string;
}

export interface View {
  title: string;
  rules: string;
  house_rules: Record<string, unknown>;
  phase: "ended" | "exploring" | "fighting" | "staging";
  paused: boolean;
  round: number;
  turn: string | null;
  order: string[];
  waiting: Waiting | null;
  chain: string[];
  map: Map;
  doors: Door[];
  ground: Dropped[];
  seats: SeatView[];
  inviting: boolean;
  claims: Claim[];
  clock: number;
  contests: Contest[];
  disclosed: boolean;
  commitment: string;
  tokens: Record<string, Token>;
  vitals: Record<string, Vitals>;
  sheets: Record<string, Record<string, unknown>>;
  proposals?: string[];
  undone?: [number, number][];
  figure?: string[];
  cards?: Record<string, RuleCard>;
  bearings?: Record<string, Bearing[]>;
  zones?: ZoneView[];
  traps?: TrapView[];
  door_notes?: DoorNote[];
  summoners?: Record<string, string>;
  lighting?: Lighting | null;
  groups?: GroupView[];
  fights_over?: number;
  explored?: Explored | null;
  fallen?: FallenView[];
  chests?: ChestView[];
  rooms?: RoomView[];
  absent?: AbsentView[];
  no_map?: boolean;
  close?: [string, string][];
  fighting?: Record<string, string>;
  acts?: string[];
}

export interface Vitals {
  initiative: number | null;
  gauges: Gauge[];
  readied: string | null;
  effects: string[];
  gear: Gear[];
  orders: Order[];
  bot?: boolean;
  returned_sheet?: string | null;
}

export interface VitalsChange {
  values?: number[];
  set?: Record<string, unknown>;
}

export interface Waiting {
  on: string;
  kind: string | null;
  text: string;
}

export interface Welcome {
  title: string;
  free: Named[];
  seats: Named[];
  icons?: Record<string, string>;
}

export interface WholeMenu {
  type: "menu";
  id: string;
  entry: number;
  menu: Menu | null;
}

export interface Why {
  text: string;
  causes: Cause[];
  reckonings: Breakdown[];
  reactions: WhyNot[];
  answers: Cause[];
  event: string;
  undone: boolean;
  contestable: boolean;
}

export interface WhyNot {
  who: Named;
  offered: boolean;
  text: string;
  rule: RuleCitation | null;
}

export interface Wish {
  ticket: string;
  combatants?: string[];
  seat?: string | null;
  name?: string;
  device?: string;
  withdraw?: boolean;
}

export interface ZoneView {
  condition: string;
  side: string | null;
  strips: [number, number, number][];
  around?: string | null;
  inside?: string[];
}

export type ClientMessage = Hello | Act | Invite | AskRoutes | AskSight | AskArea | AskMenu | AskStory | AskRulings | Point | Ping;

export type ServerMessage = Snapshot | Update | Offer | Presence | Countdown | Pointed | Outage | Held | Seen | Recapped | Taken | Refusal | Link | Routes | Sight | Area | WholeMenu | Story | Rulings | Pong;

export type Reply = Taken | Refusal | Link | Routes | Sight | Area | WholeMenu | Story | Rulings | Pong;
