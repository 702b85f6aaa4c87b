/** What the kernel sends to a trace player, once. Arrays are little-endian. */

export const Event = { CALL: 0, LINE: 1, RETURN: 2, YIELD: 3, RESUME: 4, RAISE: 5 } as const;

export interface FunctionData {
  name: string;
  /** The variables that were taken for its cell. */
  coordinates: string[];
  /** Equal for functions of one file. */
  file: number;
  first: number;
  lines: string[];
}

/** `cell` arrays hold int16 pairs, `event` bytes, and all others int32. */
export interface RunData {
  name: string;
  verdict: string;
  right: boolean;
  /** Whether the run went on after the recording was full. */
  cutShort: boolean;
  printed: string;
  totals: { calls: number; depth: number; waiting: number };
  functions: FunctionData[];
  /** The line that crashed, or those that repeat. */
  flaggedLines: [func: number, line: number][];
  cycle: DataView;
  steps: Record<"event" | "call" | "line" | "cell" | "text", DataView>;
  calls: Record<"function" | "parent" | "depth" | "first" | "last" | "label", DataView>;
  opened: Record<"cell" | "step", DataView>;
  missed: DataView;
  extra: DataView;
  worklist:
    | ({ name: string; kind: "stack" | "queue" | "list" } & Record<
        "cell" | "label" | "came" | "went",
        DataView
      >)
    | null;
  texts: string[];
}

export interface Recording {
  rows: number;
  cols: number;
  /** int8, with -1 for a mine. */
  counts: DataView;
  start: [number, number];
  already: DataView;
  runs: RunData[];
}
