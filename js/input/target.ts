import type { Press } from "../board/feedback";
import type { Click } from "../frames";
import type { Cell, Preferences } from "../protocol";

/** What the mouse and the fingers act on. */
export interface Target {
  readonly canvas: HTMLCanvasElement;
  /** Whether a plain click or tap flags instead of opening. */
  flagMode(): boolean;
  preferences(): Preferences;
  cellAt(pointer: { clientX: number; clientY: number }): Cell | null;
  isOpen(cell: Cell): boolean;
  point(hover: Cell | null, press: Press | null): void;
  /** `at` is in the milliseconds of `performance.now`. */
  play(action: Click["type"], cell: Cell, at: number): void;
}
