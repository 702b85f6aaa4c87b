/** Everything that passes between the kernel and the browser. */

export type Cell = readonly [row: number, col: number];

/** A rectangle of cells. `bottom` and `right` lie just outside it. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** What a cell shows when it is not a count from 0 to 8. */
export const Code = {
  HIDDEN: -1,
  FLAG: -2,
  QUESTION: -3,
  MINE: -4,
  EXPLODED: -5,
  WRONG_FLAG: -6,
  /** The browser's own: a cell that the kernel has not sent yet. */
  UNKNOWN: -7,
} as const;

export interface Size {
  rows: number;
  cols: number;
  mines: number;
}

export interface Rules {
  first_click: "open" | "safe" | "any";
  question_marks: boolean;
  strict_chord: boolean;
  win_by_flags: boolean;
  no_guess: boolean;
}

export interface CellWindow extends Area {
  /** The view that asked for it, or "" if it is for all. */
  view: string;
  /** The top left cell that was in sight. */
  corner: Cell;
  cells: DataView;
}

export interface MinimapData {
  rows: number;
  cols: number;
  block: number;
  shares: DataView;
}

/** What an overlay's values mean. A `range` is null if there is no finite value. */
export type Scale =
  | { kind: "chances" }
  | { kind: "mask"; count: number }
  | { kind: "labels"; range: [number, number] | null; labels: number[] | null }
  | { kind: "numbers"; range: [number, number] | null; infinite: [below: boolean, above: boolean] };

export interface Overlay {
  /** Whether these are the solver's probabilities. */
  chances: boolean;
  /** Null, with no windows, while there are no values for the present state. */
  scale: Scale | null;
  /** Why there are none. Without a problem they are on their way, or the game is paused. */
  problem: string | null;
  /** Little-endian floats of 4 or of 8 bytes, with NaN for a clear cell. */
  windows: (Area & { view: string; values: DataView })[];
}

export interface Hint {
  /** The message that asked for it. */
  view: string;
  seq: number;
  /** Null while it is being worked out. */
  answer: { reason: string; cell: Cell | null; safe: boolean; clues: Cell[] } | null;
}

export const SPEEDS = ["slow", "normal", "fast", "max"] as const;

export interface Bot {
  /** False once the game that it played is over. */
  playing: boolean;
  speed: (typeof SPEEDS)[number];
  moves: number;
  guesses: number;
  /** Whether its last move was a guess. */
  guessed: boolean;
}

/** A byte for each cell of a window: 1 where the mask is set. */
export interface MaskWindow extends Area {
  view: string;
  cells: DataView;
}

export type Mode = "classic" | "arcade";

/** A window in which cells are counted, or a boost. `ends` is a reading of the game's clock. */
export interface Boost {
  on: boolean;
  cells: number;
  goal: number;
  ends: number;
  windowSeconds: number;
  boostSeconds: number;
  mines: MaskWindow[];
}

export interface Wheel {
  /** Each step brings the next of these parts under the pointer. */
  hearts: boolean[];
  steps: number | null;
  saves: boolean;
}

export interface Arcade {
  cheats: boolean;
  boost: Boost;
  star: Cell | null;
  /** The click that a heart has taken back. It is fresh until the next move. */
  spared: { cell: Cell; chord: boolean; fresh: boolean } | null;
  wheel: Wheel | null;
}

export interface Skin {
  name: string;
  goal: string;
  unlocked: boolean;
}

export interface Score {
  id: number;
  place: number;
  /** The name that it has, or until it is signed, the one to offer. */
  name: string;
  signed: boolean;
  longest: number;
}

/** `solved` is the part of the 3BV that was cleared. Both are null on huge boards. */
export interface Result {
  seconds: number;
  clicks: number;
  bbbv: number | null;
  solved: number | null;
  score: Score | null;
  unlocked: Skin[];
}

export type Verdict = "safe" | "forced guess" | "needless guess" | "certain mine";

export interface Judgement {
  verdict: Verdict;
  risk: number;
  bestRisk: number;
  bestCell: Cell;
  exact: boolean;
}

/** The frame shows the board as it was before move `at`, which is null past the last one. */
export interface Review {
  at: number;
  moves: number;
  judged: number;
  counts: Partial<Record<Verdict, number>>;
  risky: [move: number, verdict: Verdict][];
  move: { action: "reveal" | "chord" | "flag" | "question" | "blank"; cell: Cell } | null;
  /** Whether no cell is open yet. */
  first: boolean;
  fatal: boolean;
  judgement: Judgement | null;
  canPlayOn: boolean;
}

/** The whole state of a game. No frame depends on an earlier one having been seen. */
export interface Frame extends Size {
  revision: number;
  deal: number;
  level: string | null;
  status: "ready" | "playing" | "won" | "lost" | "position";
  minesLeft: number;
  safeLeft: number;
  elapsed: number;
  running: boolean;
  paused: boolean;
  rules: Rules;
  canUndo: boolean;
  canRedo: boolean;
  last: Cell | null;
  windows: CellWindow[];
  minimap: MinimapData | null;
  /** The latest message that the kernel has handled from each view. */
  acks: Record<string, number>;
  error: { summary: string; details: string } | null;
  overlay: Overlay | null;
  hint: Hint | null;
  bot: Bot | null;
  /** A search for a no-guess board. It has no cell if a call from Python is waiting for it. */
  dealing: { share: number; cell: Cell | null } | null;
  arcade: Arcade | null;
  skin: string;
  /** Why a win would not rank. */
  unranked: string | null;
  result: Result | null;
  /** What is wrong with the records file. */
  trouble: string | null;
  selection: { count: number; windows: MaskWindow[] } | null;
  canReview: boolean;
  review: Review | null;
}

export type Theme = "light" | "dark" | "classic";

export interface Settings {
  theme: Theme | "auto";
  cellSize: number | null;
  maxSide: number;
  levels: (Size & { name: string })[];
}

export interface Traits {
  _frame: Frame;
  _settings: Settings;
}

export type Action = "reveal" | "flag" | "chord" | "reveal-or-chord" | "flag-or-chord";

export interface Play {
  type: Action;
  row: number;
  col: number;
}

export type DealOptions = Partial<Size & Rules & { level: string; mode: Mode }>;

export interface Filter {
  level: string;
  mode: Mode;
  no_guess: boolean;
}

export type Command =
  | Play
  | { type: "hello" | "leave" | "dismiss" | "undo" | "redo" | "pause" | "resume" | "restart" }
  | { type: "look"; top: number; left: number; rows: number; cols: number }
  | { type: "deal"; options: DealOptions }
  | { type: "theme"; theme: Settings["theme"] }
  | { type: "hint"; near: Cell | null }
  | { type: "chances"; on: boolean }
  | { type: "speed"; speed: Bot["speed"] }
  | { type: "hide-hint" | "bot" | "stop" }
  | { type: "boost" | "accept" | "dismiss-trouble" | "deselect" | "end-review" }
  | { type: "spin"; cheat: boolean }
  | { type: "select"; from: Cell; to: Cell; how: "only" | "add" | "remove" }
  | { type: "review" | "play-on"; move: number | null }
  | Question;

/** A command that the kernel answers with a `Reply`. */
export type Question =
  | { type: "get-id" }
  | { type: "open-id"; id: string }
  | ({ type: "get-records" } & Filter)
  | { type: "sign"; score: number; name: string }
  | { type: "skin"; skin: string };

export interface Reply {
  view: string;
  seq: number;
  id?: string;
  error?: string;
  scores?: { id: number; name: string; seconds: number; date: string }[];
  statistics?: {
    level: string | null;
    games: number;
    wins: number;
    streak: number;
    best_streak: number;
    best_seconds: number | null;
  }[];
  skins?: Skin[];
}

export function inPlay(frame: Frame): boolean {
  return (frame.status === "ready" || frame.status === "playing") && !frame.review;
}
