import type { Link } from "./link";
import { Code, type Frame } from "./protocol";

/** Whether a board of another size may be on its way. It cannot be drawn or clicked yet. */
export function awaitsResize({ deals }: Link): boolean {
  return deals.some((deal) => "options" in deal && (deal.options.level || deal.options.rows));
}

/** The frame to show while a pause or a new deal is on its way to the kernel. */
export function anticipate(frame: Frame, link: Link): Frame {
  const { deals } = link;
  const paused = link.willBePaused(false) || (frame.paused && !deals.length);
  if (!deals.length) return paused === frame.paused ? frame : { ...frame, paused };
  const resized = awaitsResize(link);
  const windows = frame.windows.map((window) => {
    const codes = new Int8Array(window.cells.byteLength).fill(resized ? Code.UNKNOWN : Code.HIDDEN);
    return { ...window, cells: new DataView(codes.buffer) };
  });
  const overlay = frame.overlay && { ...frame.overlay, scale: null, problem: null, windows: [] };
  const gone = { last: null, hint: null, bot: null, dealing: null, result: null, review: null };
  const arcade = frame.arcade && {
    ...frame.arcade,
    star: null,
    spared: null,
    wheel: null,
    boost: { ...frame.arcade.boost, mines: [] },
  };
  return {
    ...frame,
    ...gone,
    status: "ready",
    paused,
    minesLeft: frame.mines,
    windows,
    overlay,
    arcade,
  };
}
