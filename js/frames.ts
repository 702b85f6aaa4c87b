/** The browser's own additions to the protocol. */
import {
  CODES,
  type Command,
  type Envelope,
  type Frame,
  LEVELS,
  type ThemeChoice,
} from "./protocol";
import type { Board } from "./rules/board";

/** What a cell shows when it is not a count from 0 to 8. The kernel has yet to send an unknown one. */
export const Code = { ...CODES, UNKNOWN: -7 } as const;

/** A rectangle of cells. `bottom` and `right` lie just outside it. */
export type Area = Record<"top" | "left" | "bottom" | "right", number>;
export type Size = Pick<Frame, "rows" | "cols" | "mines">;
export type Theme = Exclude<ThemeChoice, "auto">;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
export type Click = Extract<Command, { row: number }>;

export type Message = Command & Envelope;

/** What the host says of the kernel. It is absent for a widget that was restored without one. */
export type Report = "unknown" | "idle" | "busy" | "offline" | "gone" | "absent";

export type KernelState = "answering" | "silent" | Exclude<Report, "unknown" | "idle">;

/** A frame as it will be once the kernel has caught up, as far as the browser can tell. */
export interface Shown extends Frame {
  /** What the player has last asked of each switch, which the board may not show yet. */
  wanted: { paused: boolean; chances: boolean; bot: boolean; reviewAt: number | null };
  /** The commands whose effect on the game only the kernel can work out. */
  waiting: Command[];
  /** Those of them that are clicks on this game. */
  clicks: Click[];
  selecting: boolean;
  spinning: boolean;
  /** Whether a board of another size may be on its way. It cannot be drawn or clicked yet. */
  resizing: boolean;
  /** Whether there is no kernel, so that only the rules are left. */
  alone: boolean;
  /** How many moves came too late to be played, since the player was last told. */
  dropped: number;
}

export const isAmong = (types: readonly Command["type"][], { type }: Command) =>
  types.includes(type);

export const isClick = <Sent extends Command>(command: Sent): command is Sent & Click =>
  "row" in command;

export function levelOf({ rows, cols, count }: Board): string | null {
  const fits = (level: Size) => level.rows === rows && level.cols === cols && level.mines === count;
  return LEVELS.find(fits)?.name ?? null;
}

export function inPlay(frame: Frame): boolean {
  return (frame.status === "ready" || frame.status === "playing") && !frame.review;
}

/** Whether there is a game, and someone to work out its moves. */
export function isPlayable(frame: Shown): boolean {
  return frame.status !== "position" && !(frame.alone && !frame.replica);
}

/** Whether a game has begun and is not over, so that dealing again would end it. */
export function isUnderWay({ status, running }: Frame): boolean {
  return status === "playing" || running;
}
