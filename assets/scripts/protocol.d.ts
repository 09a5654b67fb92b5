// Written by `make protocol` from components/server/protocol.py.
// deno-fmt-ignore-file
// deno-lint-ignore-file no-explicit-any

export interface Channels {
  open: { request: OpenRequest; reply: OpenReply };
  update: { request: UpdateRequest; reply: ViewState };
  ahead: { request: AheadRequest; reply: AheadReply };
  work: { request: WorkRequest; reply: WorkReply };
  table: { request: TableRequest; reply: TableReply };
  lesson: { request: LessonRequest; reply: LessonReply };
  marks: { request: MarksRequest; reply: MarksReply };
}

export interface SetValue {
  key: string;
  text: string;
  student?: number | null;
  type: "set";
}

export interface Advance {
  key: string;
  type: "advance";
}

export interface Run {
  command: string;
  type: "run";
}

export interface UsePreset {
  name: string;
  type: "preset";
}

export interface RemoveStudent {
  student: number;
  type: "remove-student";
}

export interface EditPoint {
  action: "add" | "move" | "flip" | "remove";
  point?: number;
  x?: number;
  y?: number;
  label?: 0 | 1;
  type: "edit-point";
}

export interface TogglePin {
  type: "pin";
}

export interface AddPin {
  type: "add-pin";
}

export interface Reset {
  type: "reset";
}

export type Intent = SetValue | Advance | Run | UsePreset | RemoveStudent | EditPoint | TogglePin | AddPin | Reset;

export interface OpenRequest {
  path: string;
  query: string;
  via?: "inherit" | "link" | "address";
  remembered?: Record<string, string>;
  packed_lesson?: string;
}

export interface Renaming {
  key: string;
  value: string;
  name: string;
  help: string;
  options: Array<[string, string]>;
}

export interface Control {
  key: string;
  name: string;
  symbol: string;
  help: string;
  kind: "number" | "choice" | "switch" | "points";
  options: Array<[string, string]>;
  stops: Array<string>;
  cap: string;
  button: string;
  range: [number, number];
  whole: boolean;
  between: [string, string];
  noun: string;
  renaming: Renaming | null;
}

export interface ViewInfo {
  name: string;
  script: string;
  controls: Record<string, Control>;
  timeline: string;
  main: string;
}

export interface Line {
  color?: string;
  dash?: string;
  width?: number;
}

export interface Marker {
  color?: string;
  symbol?: string;
  size?: number;
  opacity?: number;
  line?: Line;
  pattern?: Record<string, string>;
}

export interface Trace {
  type?: string;
  meta?: string;
  name?: string;
  x?: any;
  y?: any;
  z?: any;
  error_y?: Record<string, any>;
  mode?: string;
  line?: Line;
  marker?: Marker;
  opacity?: number;
  fill?: string;
  fillcolor?: string;
  stackgroup?: string;
  cliponaxis?: boolean;
  showlegend?: boolean;
  legendgroup?: string;
  hoverinfo?: string;
  hovertext?: string | Array<string>;
  hovertemplate?: string;
  texttemplate?: string;
  textposition?: string;
  colorscale?: Array<[number, string]>;
  showscale?: boolean;
  colorbar?: Record<string, any>;
  zmin?: number;
  zmax?: number;
  zsmooth?: string;
  contours?: Record<string, number | string>;
}

export interface Annotation {
  name?: string;
  text?: string;
  x?: number;
  y?: number;
  xref?: string;
  yref?: string;
  xanchor?: string;
  yanchor?: string;
  yshift?: number;
  showarrow?: boolean;
  borderpad?: number;
  bgcolor?: string;
  captureevents?: boolean;
  font?: Record<string, string | number>;
}

export interface Target {
  x: number;
  y: number;
  intent: Intent;
}

export interface Spotlight {
  dots: Array<string>;
  counts: Array<Array<number>>;
  bootstrap: boolean;
  curves: string;
  line: string;
  resting: number | null;
}

export interface Handles {
  ids: Array<number>;
  x: Array<number>;
  y: Array<number>;
  labels: Array<number>;
}

export interface PlotInfo {
  title: string;
  reading: string;
  cursor: [string, string];
  targets: Array<Target>;
  awaits: Array<Trace>;
  spotlight: Spotlight | null;
  handles: Handles | null;
  scalable: boolean;
  logarithmic: boolean;
  fitted: boolean;
}

export interface Layout {
  xaxis: Record<string, any>;
  yaxis: Record<string, any>;
  shapes: Array<Record<string, any>>;
  annotations: Array<Annotation>;
  meta: PlotInfo;
}

export interface Figure {
  data: Array<Trace>;
  pinned: Array<Trace>;
  layout: Layout | null;
}

export interface TextBlock {
  text: string;
  tone: "" | "quiet" | "warning" | "when-enlarged";
  type: "text";
}

export interface Items {
  lines: Array<string>;
  type: "items";
}

export interface Equation {
  formula: Array<Array<any>>;
  source: string;
  says: string;
  values: Record<string, string>;
  exact: Record<string, string>;
  type: "equation";
}

export interface Code {
  text: string;
  label: string;
  type: "code";
}

export interface Readouts {
  rows: Array<[string, string]>;
  curves: Record<string, string>;
  exact: Record<string, string>;
  type: "readouts";
}

export interface Link {
  label: string;
  address: string;
  type: "link";
}

export interface Table {
  caption: string;
  header: Array<string>;
  rows: Array<Array<string | Link>>;
  type: "table";
}

export interface Button {
  label: string;
  intent: Intent;
  solves: boolean;
  type: "button";
}

export interface Thumbnails {
  pixels: string;
  titles: Array<string>;
  wrong: Array<Array<Array<number>>>;
  averaged: number;
  tags: Array<string>;
  outlined: Array<number>;
  spot: [number, number] | null;
  type: "maps";
}

export interface Narration {
  step: number;
  titles: Array<string>;
  controls: Array<string>;
  side: boolean;
  onward: string;
  type: "narration";
}

export interface Scene {
  figures: Record<string, Figure>;
  sentence: string;
  badges: Array<string>;
  blocks: Record<string, Array<TextBlock | Items | Equation | Code | Readouts | Link | Table | Button | Thumbnails | Narration>>;
  pins: Array<string>;
  computed: Record<string, [string, string]>;
  unused: Array<string>;
}

export interface JobOrder {
  job: string;
  pinned: number;
  link: string;
  progress_link: string;
  until: number | null;
  essential: boolean;
  shown_in: Array<string>;
}

export interface ViewState {
  link: string;
  values: Record<string, string>;
  students: Array<Record<string, string>>;
  preset: string | null;
  scene: Scene;
  jobs: Array<JobOrder>;
  own_link: string;
  hidden_students: Array<Record<string, string>>;
  messages: Record<string, string>;
  amendments: Record<string, string | null>;
}

export interface InheritedSetting {
  key: string;
  meaning: string;
  label: string;
  usual: string;
}

export interface FormattedWords {
  says: Array<string | Record<string, any>>;
  asks: Array<string | Record<string, any>>;
  choices: Array<Array<string | Record<string, any>>>;
  answer: Array<string | Record<string, any>>;
}

export interface Exercise {
  value: number;
  within: number;
  shown: string;
}

export interface StepQuestion {
  kind: "" | "number" | "choice" | "text";
  index: number;
  correct: number | null;
}

export interface ListedQuestion {
  step: number;
  title: string;
  kind: "" | "number" | "choice" | "text";
  asks: string;
  choices: Array<string>;
  formatted_asks: Array<string | Record<string, any>>;
  formatted_choices: Array<Array<string | Record<string, any>>>;
}

export interface ShownStep {
  lesson: string;
  number: number;
  addresses: Array<string>;
  link: string;
  title: string;
  says: string;
  asks: string;
  answer: string;
  formatted: FormattedWords;
  exercise: Exercise | null;
  question: StepQuestion | null;
  has_view: boolean;
  reveals: boolean;
  hides_plot: boolean;
  hides_readouts: boolean;
  action: string;
  panel: string;
  controls: Array<string> | null;
  digest: string;
  is_finish: boolean;
  listed: Array<ListedQuestion>;
}

export interface OpenReply {
  layout: any;
  title: string;
  view: ViewInfo | null;
  state: ViewState | null;
  inherited: Array<InheritedSetting>;
  lesson: ShownStep | null;
}

export interface UpdateRequest {
  view: string;
  link: string;
  intents: Array<Intent>;
  hidden_students: Array<Record<string, string>>;
  attachment?: any;
}

export interface AheadRequest {
  view: string;
  link: string;
  hidden_students: Array<Record<string, string>>;
  key: string;
  stops: Array<string>;
  student?: number | null;
}

export interface AheadReply {
  snapshots: Array<Array<[Array<string | number>, any]>>;
}

export interface PackedProgress {
  position: number;
  single: boolean;
  data: string;
}

export interface WorkRequest {
  view: string;
  link: string;
  job: string;
  pinned?: number;
  progress?: PackedProgress | null;
}

export interface WorkReply {
  scene: Scene;
  progress: PackedProgress | null;
  done: boolean;
}

export interface TableFile {
  file: string;
  filename: string;
}

export interface TableSource {
  decimal?: "auto" | "point" | "comma";
  separator?: "auto" | "comma" | "semicolon" | "tab" | "bar" | "space";
  encoding?: "auto" | "utf-8" | "utf-16" | "windows-1252";
  task?: "auto" | "numbers" | "classes";
  sheet?: string | null;
  header_row?: number | null;
  missing?: Array<string>;
  not_missing?: Array<string>;
  numbers?: Array<string>;
  categories?: Array<string>;
  target?: string | null;
  inputs?: Array<string> | null;
  ignore?: Array<string>;
  keep?: Array<string>;
  group?: string | null;
  order?: string | null;
  weigh_by?: string | null;
  fold?: string | null;
  join?: string | null;
  positive?: string | null;
  match?: Array<string>;
  file?: string | null;
  filename?: string;
  more_files?: Array<TableFile>;
}

export interface TableRequest {
  link: string;
  task: "read" | "check" | "curves" | "apply";
  holds?: "forecast" | "blend";
  source?: TableSource | null;
  new_rows?: TableSource | null;
  attachment?: any;
}

export interface TableColumn {
  name: string;
  kind: string;
  can_be_target: boolean;
  numeric: boolean;
  cells: Array<string>;
}

export interface TableReading {
  target: string;
  inputs: Array<string>;
  columns: Array<TableColumn>;
  rows: Array<number>;
  header_row: number;
  sheet: string;
  gaps: Array<string>;
  description: string;
  notes: Array<string>;
}

export interface Answer {
  label: string;
  option: string;
  values: Array<string>;
}

export interface Question {
  text: string;
  answers: Array<Answer>;
}

export interface TableReply {
  reading: TableReading | null;
  attachment: any;
  is_sample: boolean;
  sheets: Array<string>;
  scene: Scene | null;
  csv: string;
  note: string;
  refusal: string;
  questions: Array<Question>;
  ordered: boolean;
}

export interface DraftStep {
  title?: string;
  link?: string;
  markdown?: boolean;
  says?: string;
  asks?: string;
  takes?: string;
  choices?: Array<string>;
  correct?: number | null;
  answer?: string;
  check?: string;
  expected?: number | string | null;
  within?: number | string | null;
  within_percent?: number | string | null;
  show_plot?: boolean;
  hide_readouts?: boolean | null;
  panel?: string;
  controls?: Array<string> | null;
  action?: string;
  minutes?: number | string;
  compare?: Record<string, string>;
}

export interface Draft {
  title?: string;
  about?: string;
  step?: Array<DraftStep>;
}

export interface LessonRequest {
  task: "list" | "open" | "write" | "review" | "student_copy" | "answer_key";
  name?: string;
  packed?: string;
  file?: string | null;
  draft?: Draft;
  step?: DraftStep;
  readouts?: boolean;
  digests?: Array<string>;
}

export interface ListedLesson {
  name: string;
  title: string;
  about: string;
  minutes: number;
  steps: Array<[string, string]>;
  problem: string;
  is_checked: boolean;
  digest: string;
}

export interface Listing {
  lessons: Array<ListedLesson>;
  limits: string;
  most_bytes: number;
}

export interface Review {
  problems: Record<string, string>;
  labels: Record<string, string>;
  view: string;
  panels: Array<[string, string]>;
  controls: Array<[string, string]>;
  plays: boolean;
  readouts: Array<[string, string, boolean]> | null;
  readings: Record<string, Array<string | Record<string, any>>>;
  unknown: Array<string>;
  accepted: string;
  gives_away: boolean | null;
}

export interface KeyedQuestion {
  title: string;
  is_free_text: boolean;
  choices: number;
  correct: number | null;
  expected: [number, number] | null;
}

export interface AnswerKey {
  title: string;
  digest: string;
  questions: Array<KeyedQuestion>;
}

export interface LessonReply {
  listing: Listing | null;
  draft: Draft | null;
  file: string;
  packed: string;
  review: Review | null;
  key: AnswerKey | null;
  refusal: string;
}

export interface HandedFile {
  name: string;
  content?: string;
  problem?: string;
}

export interface MarksRequest {
  files: Array<HandedFile>;
  key?: AnswerKey | null;
}

export interface MarkedRow {
  name: string;
  score: number;
  marks: Array<number | null>;
  note: string;
}

export interface Refused {
  file: string;
  cause: string;
}

export interface MarksReply {
  named: Array<[string, string]>;
  lessons: Array<string>;
  rows: Array<MarkedRow>;
  refused: Array<Refused>;
  warnings: Array<string>;
  summary: string;
  csv: string;
  refusal: string;
}
