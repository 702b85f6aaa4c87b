import { Code, type MaskWindow } from "../protocol";
import { holds } from "./geometry";

/** Gives the code, or the tile, of a cell. */
export type Lookup = (row: number, col: number) => number;

/** The window that was made for a view, or else the one that was moved last. */
export function windowFor<Window extends { view: string }>(
  { windows }: { windows: Window[] },
  view: string,
): Window | undefined {
  return windows.find((window) => window.view === view) ?? windows.at(-1);
}

export function lookupIn(window: MaskWindow | undefined): Lookup {
  if (!window) return () => Code.UNKNOWN;
  const { top, left, right, cells } = window;
  return (row, col) =>
    holds(window, row, col)
      ? cells.getInt8((row - top) * (right - left) + col - left)
      : Code.UNKNOWN;
}
