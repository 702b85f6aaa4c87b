// Everything that passes between the kernel and the browser.
// "make bundle" generates this file from the Python classes of the same names. Change those.

export const CODES = {
  HIDDEN: -1,
  FLAG: -2,
  QUESTION: -3,
  MINE: -4,
  EXPLODED: -5,
  WRONG_FLAG: -6,
} as const;

/** One game's rules. `Game` documents each. */
export interface Rules {
  first_click: "open" | "safe" | "any";
  question_marks: boolean;
  strict_chord: boolean;
  win_by_flags: boolean;
  no_guess: boolean;
}

export type Cell = readonly [number, number];

export type Speed = "slow" | "normal" | "fast" | "max";

/** The bot's tally, which stays once its game is over. `guessed` is of its last move. */
export interface BotShown {
  playing: boolean;
  speed: Speed;
  moves: number;
  guesses: number;
  guessed: boolean;
}

/** A search for a no-guess board. It has no cell if a call from Python is waiting for it. */
export interface SearchShown {
  share: number;
  cell: Cell | null;
}

/** A window in which cells are counted, or a boost. `ends` is a reading of the game's clock. */
export interface BoostShown {
  on: boolean;
  cells: number;
  goal: number;
  ends: number;
  window_seconds: number;
  boost_seconds: number;
}

/** The click that a heart has taken back. It is fresh until the next move. */
export interface SparedShown {
  cell: Cell;
  chord: boolean;
  fresh: boolean;
}

/** The second chance. Each of its steps brings the next part under the pointer. */
export interface WheelShown {
  hearts: Array<boolean>;
  steps: number | null;
  saves: boolean;
}

/** What a player sees of arcade mode. */
export interface ArcadeShown {
  cheats: boolean;
  boost: BoostShown;
  star: Cell | null;
  spared: SparedShown | null;
  wheel: WheelShown | null;
}

export type Verdict = "safe" | "forced guess" | "needless guess" | "certain mine";

/** A move under review. A flag is named by the mark that it left. */
export interface MoveShown {
  action: "reveal" | "flag" | "chord" | "flag" | "question" | "blank";
  cell: Cell;
}

/** How a move looked just before it was made. */
export interface JudgementShown {
  verdict: Verdict;
  risk: number;
  best_risk: number;
  best_cell: Cell;
  exact: boolean;
}

/** A review that shows the board before move `at`. That move is None past the last one. */
export interface ReviewShown {
  at: number;
  moves: number;
  judged: number;
  counts: Partial<Record<Verdict, number>>;
  risky: Array<readonly [number, Verdict]>;
  move: MoveShown | null;
  fatal: boolean;
  judgement: JudgementShown | null;
}

/** A message beneath the board. */
export interface ErrorShown {
  summary: string;
  details: string;
}

/** The values are the solver's chances of a mine. */
export interface ChanceScale {
  kind: "chances";
}

/** The values mark so many cells. */
export interface MaskScale {
  kind: "mask";
  count: number;
}

/** The values are labels, which are listed if they are few. */
export interface LabelScale {
  kind: "labels";
  range: readonly [number, number] | null;
  labels: Array<number> | null;
}

/** The values are numbers. The range is of the finite ones, and some may lie below or above. */
export interface NumberScale {
  kind: "numbers";
  range: readonly [number, number] | null;
  infinite: readonly [boolean, boolean];
}

export type Scale = ChanceScale | MaskScale | LabelScale | NumberScale;

/** An overlay's legend. With no scale and no problem, values are awaited or the game paused. */
export interface OverlayShown {
  chances: boolean;
  scale: Scale | null;
  problem: string | null;
}

/** A hint, or with no cell the reason why there is none. */
export interface HintAnswer {
  reason: string;
  cell: Cell | null;
  safe: boolean;
  clues: Array<Cell>;
}

/** Who asked for a hint, and the answer once it is worked out. */
export interface HintShown {
  view: string;
  seq: number;
  answer: HintAnswer | null;
}

/** A win's place on its leaderboard. Until it is signed, its name is the last one given. */
export interface Placing {
  id: number;
  place: number;
  name: string;
  signed: boolean;
  longest: number;
}

/** A look for the mines, and the win that unlocks it. */
export interface Skin {
  name: string;
  goal: string;
  unlocked: boolean;
}

/** A finished game's figures, and what it has earned. */
export interface Result {
  seconds: number;
  clicks: number;
  bbbv: number | null;
  solved: number | null;
  score: Placing | null;
  unlocked: Array<Skin>;
}

/**
 * A rectangle of cells for one view, or for all if `view` is empty.
 *
 * `corner` is the top left cell in sight. `values` are an overlay's, as little-endian floats of 4
 * or 8 bytes with NaN for a clear cell. The other arrays have a byte for each cell.
 */
export interface CellWindow {
  view: string;
  corner: Cell;
  top: number;
  left: number;
  bottom: number;
  right: number;
  cells: DataView;
  values: DataView | null;
  mines: DataView | null;
  selected: DataView | null;
}

/** A byte for each square block of cells: 0 if all are untouched, up to 255 if none is. */
export interface MinimapShown {
  rows: number;
  cols: number;
  block: number;
  shares: DataView;
}

/** The whole state on show. `acks` has the latest message that was handled from each view. */
export interface Frame {
  rows: number;
  cols: number;
  mines: number;
  level: string | null;
  status: "ready" | "playing" | "won" | "lost" | "position";
  mines_left: number;
  safe_left: number;
  elapsed: number;
  running: boolean;
  paused: boolean;
  rules: Rules;
  can_undo: boolean;
  can_redo: boolean;
  last: Cell | null;
  next_rules: Rules;
  bot: BotShown | null;
  search: SearchShown | null;
  arcade: ArcadeShown | null;
  can_review: boolean;
  review: ReviewShown | null;
  revision: number;
  game: number;
  error: ErrorShown | null;
  overlay: OverlayShown | null;
  hint: HintShown | null;
  selected: number;
  skin: string;
  unranked: string | null;
  result: Result | null;
  trouble: string | null;
  windows: Array<CellWindow>;
  minimap: MinimapShown | null;
  acks: Record<string, number>;
}

export type ThemeChoice = "auto" | "light" | "dark" | "classic";

/** A named size. */
export interface Level {
  name: string;
  rows: number;
  cols: number;
  mines: number;
}

/** What the browser needs besides the frames. */
export interface Settings {
  theme: ThemeChoice;
  cell_size: number | null;
  max_side: number;
  levels: Array<Level>;
}

/** A row of a leaderboard. The player can rename their own. */
export interface ScoreRow {
  id: number;
  name: string;
  seconds: number;
  date: string;
  own: boolean;
}

/** A player's games at one level, ranked or not, and the best ranked time. */
export interface Statistics {
  level: string | null;
  games: number;
  wins: number;
  streak: number;
  best_streak: number;
  best_seconds: number | null;
}

/** An answer, with the view and the number of the message that asked. */
export interface Reply {
  error?: string;
  id?: string;
  scores?: Array<ScoreRow>;
  statistics?: Array<Statistics>;
  skins?: Array<Skin>;
  view: string;
  seq: number;
}

/** Who sent a message, for which game, and at what time in seconds on the page's clock. */
export interface Envelope {
  page: string;
  view: string;
  seq: number;
  game: number;
  time: number;
}

export type Mode = "classic" | "arcade";

export type Command =
  /** Open a cell, cascading if it is a zero. */
  | { type: "reveal"; row: number; col: number }
  /** Give a covered cell a mark, by default the next one that the rules allow. */
  | { type: "flag"; row: number; col: number; mark?: "flag" | "question" | "blank" | null }
  /** Open the other neighbours of a number that has as many flags. */
  | { type: "chord"; row: number; col: number }
  /** Chord an open cell, and reveal any other. The sender's picture may be too old to tell. */
  | { type: "reveal-or-chord"; row: number; col: number }
  /** Chord an open cell, and flag any other. */
  | { type: "flag-or-chord"; row: number; col: number }
  /** Take back the last move of an unfinished game. */
  | { type: "undo" }
  /** Make the last undone move again. */
  | { type: "redo" }
  /** Stop the clock. */
  | { type: "pause" }
  /** End a pause. */
  | { type: "resume" }
  /** Start again on the same board. */
  | { type: "restart" }
  /** Bring the game's clock up to the page's. */
  | { type: "hello" }
  /** Start a boost, if cheats are allowed. */
  | { type: "boost" }
  /** Spin the wheel of a second chance. */
  | { type: "spin"; cheat: boolean }
  /** Take the wheel's result. */
  | { type: "accept" }
  /** Show a hint, near a cell if there is a choice. */
  | { type: "ask-hint"; near: Cell | null }
  /** Let the bot play on. */
  | { type: "start-bot" }
  /** Show the game as it was before a move. For None, the fatal move, or else the first. */
  | { type: "review-move"; move: number | null }
  /** Start again from just before a move, counted from 0. */
  | { type: "play-from"; move: number }
  /** Select only the rectangle with these corners, add it, or take it away. */
  | { type: "select"; start: Cell; end: Cell; how: "only" | "add" | "remove" }
  /** Start on a new board. Whatever is left out stays as the player had it. */
  | { type: "new-game"; level?: string | null; mode?: Mode | null; rows?: number | null; cols?: number | null; mines?: number | null; first_click?: "open" | "safe" | "any" | null; no_guess?: boolean | null; question_marks?: boolean | null; strict_chord?: boolean | null; win_by_flags?: boolean | null }
  /** Start the game that an ID holds. */
  | { type: "open-id"; id: string }
  /** Answer with the game's ID. */
  | { type: "get-id" }
  /** Take the hint away. */
  | { type: "hide-hint" }
  /** Show or hide each cell's chance of a mine. */
  | { type: "show-chances"; on: boolean }
  /** Change the bot's pace. */
  | { type: "set-speed"; speed: Speed }
  /** Stop the bot, and any search for a no-guess board. */
  | { type: "stop" }
  /** Show the game as it is. */
  | { type: "end-review" }
  /** Select nothing. */
  | { type: "deselect" }
  /** Answer with a leaderboard, and the player's statistics and skins. */
  | { type: "get-records"; level: string; mode: Mode; no_guess: boolean }
  /** Put a name to one of the player's own scores. */
  | { type: "sign"; score: number; name: string }
  /** Give the mines a skin that is unlocked. */
  | { type: "wear-skin"; skin: string }
  /** Change the theme, and remember it. */
  | { type: "choose-theme"; theme: ThemeChoice }
  /** Take the error beneath the board away. */
  | { type: "dismiss-error" }
  /** Take the message about the records file away. */
  | { type: "dismiss-trouble" }
  /** Send this view the cells around those that it can see. */
  | { type: "look"; top: number; left: number; rows: number; cols: number }
  /** Send this view no more cells. */
  | { type: "leave" };
