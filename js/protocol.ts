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

export type Command =
  | Play
  | { type: "hello" | "leave" | "dismiss" | "undo" | "redo" | "pause" | "resume" | "restart" }
  | { type: "look"; top: number; left: number; rows: number; cols: number }
  | { type: "deal"; options: Partial<Size & Rules> & { level?: string } }
  | { type: "theme"; theme: Settings["theme"] }
  | { type: "hint"; near: Cell | null }
  | { type: "chances"; on: boolean }
  | { type: "speed"; speed: Bot["speed"] }
  | { type: "hide-hint" | "bot" | "stop" }
  | Question;

/** A command that the kernel answers with a `Reply`. */
export type Question = { type: "get-id" } | { type: "open-id"; id: string };

export interface Reply {
  view: string;
  seq: number;
  id?: string;
  error?: string;
}

export function inPlay(frame: Frame): boolean {
  return frame.status === "ready" || frame.status === "playing";
}
