/** The browser's own additions to the protocol. */
import { CODES, type Command, type Frame, type ThemeChoice } from "./protocol";

/** What a cell shows when it is not a count from 0 to 8. The kernel has yet to send an unknown one. */
export const Code = { ...CODES, UNKNOWN: -7 } as const;

/** A rectangle of cells. `bottom` and `right` lie just outside it. */
export type Area = Record<"top" | "left" | "bottom" | "right", number>;
export type Size = Pick<Frame, "rows" | "cols" | "mines">;
export type Theme = Exclude<ThemeChoice, "auto">;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
export type Click = Extract<Command, { row: number }>;

/** A frame as it will be once the kernel has caught up, as far as the browser can tell. */
export interface Shown extends Frame {
  /** What the player has last asked of each switch, which the board may not show yet. */
  wanted: { paused: boolean; chances: boolean; bot: boolean; reviewAt: number | null };
  /** The clicks on this game that are sent but not yet played. */
  clicks: Click[];
  selecting: boolean;
  spinning: boolean;
  /** Whether a board of another size may be on its way. It cannot be drawn or clicked yet. */
  resizing: boolean;
}

export function inPlay(frame: Frame): boolean {
  return (frame.status === "ready" || frame.status === "playing") && !frame.review;
}
