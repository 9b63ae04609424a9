// The data of a page that `explain` writes. `run` is what `check --json` prints; the rest comes
// from src/report/explain.c and recording_json.c, and src/results/recording.h says what it means.
type Stage = "vertex"|"geometry"|"fragment"|"compute";
type Counters = Record<string, number>;
type Values = Record<string, string>;
type Mask = string;         // hexadecimal, a bit a lane
type Real = number|string;  // "nan" and "inf" are strings

interface Place {
  source: number;
  line: number
}

interface Pass {
  name: string;
  kind: "draw"|"compute";
  counters: Counters;
  lines: {file: string; line: number; counters: Counters}[];
  worst_line?: {file: string; line: number; message: string};
  blank?: {stage: string; message: string; hint: string};
}

interface Hazard {
  kind: string;
  severity: string;
  file: string;
  line: number;
  count: number;
  expected?: boolean;
  made_up_data?: boolean;
}

interface HazardDetail {
  what: string;
  why: string;
  cure: string;
  repeat: string;
  element: string;
  sides: (Place&{
    who: string;
    writes: boolean
  })[];
}

interface Vertex {
  pass: number;
  stage: Stage;
  name: string;
  inputs: Values;
  outputs: Values
}

interface Fragment {
  x: number;
  y: number;
  pass: string;
  primitive: string;
  front: boolean;
  barycentrics: Real[];
  depth: Real;
  inputs: Values;
  outputs: Values;
  lines: (Place&{text: string})[];
  lines_omitted: number;
  nan?: Partial<Place>&{message: string};
  merge: string;
  written: boolean;
  before: Real[];
  after: Real[];
}

interface Shift {
  pass: number;
  stage: Stage;
  core: number;
  warps: number;
  start: number;
  end: number;
  issued: number;
}

type Turn = [
  warp: number, stage: Stage, wait: "memory"|"barrier"|"ended", start: number, end: number,
  ready: number
];

interface Schedule {
  pass: number;
  own: boolean;
  resident: number;
  cycles: number;
  stall_cycles: number;
  turns: Turn[];
}

interface Step extends Place {
  lanes: Mask;
  instructions: number;
  stack: (Place&{lanes: Mask})[]
}
interface Assignment {
  step: number;
  name: string;
  values: string[]
}

interface Access {
  step: number;
  bytes: number;
  shared: boolean;
  verb: "load"|"store"|"atomic";
  lanes: Mask;
  cost: number;
  ideal: number;
  addresses: number[];
  element: string;
}

interface Warp {
  pass: number;
  stage: Stage;
  number: number;
  size: number;
  names: (string|null)[];
  helpers: Mask;
  alike: number;
  examined: number;
  instructions: number;
  lane_instructions: number;
  requests: number;
  steps_with_values: number;
  steps: Step[];
  assignments: Assignment[];
  accesses: Access[];
}

interface Grid {
  pass: number;
  size: number[];
  counts: number[];
  elements: (string|null)[]
}

interface Snapshot extends Place {
  pass: number;
  barrier: number;
  barriers: number;
  variable: string;
  variables: number;
  total: number;
  columns: number;
  values: (string|null)[];
}

interface Stages {
  pass: number;
  width: number;
  height: number;
  panels: {
    title: string; caption: string; inflow: string | null; counter: string | null;
    picture: string | null
  }[];
}

interface Picture {
  url: string;
  width: number;
  height: number;
  is_reduced: boolean;
  is_clamped: boolean;
  region: number[];
  region_url: string|null;
  spacing: number
}

interface Data {
  run: {
    passes: Pass[]; hazards: Hazard[]; unreached: {file: string; line: number}[];
    made_up?: string[];
    zeros?: string[];
    quick?: {data_device: string};
    pixel?: {x: number; y: number};
  };
  recording: {
    sources: {file: string; text: string}[]; hazards: HazardDetail[]; vertices: Vertex[];
    fragments: Fragment[];
    shifts: Shift[];
    schedules: Schedule[];
    warps: Warp[];
    grids: Grid[];
    snapshots: Snapshot[];
    gaps: {x: number; y: number; omitted: number}[];
    turns_kept: number;
    shifts_kept: number;
    fragments_kept: number;
  };
  command: string[];
  first_pass: number;
  warp_size: number;
  multiprocessors: number;
  stages: Stages|null;
  picture: Picture|null;
}
