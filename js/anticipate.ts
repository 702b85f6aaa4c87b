import type { Link } from "./link";
import { Code, type Frame } from "./protocol";

/** The frame to show while a pause or a new deal is on its way to the kernel. */
export function anticipate(frame: Frame, link: Link): Frame {
  const { deals } = link;
  const paused = link.willBePaused(false) || (frame.paused && !deals.length);
  if (!deals.length) return paused === frame.paused ? frame : { ...frame, paused };
  // A board of another size cannot be drawn, or clicked, until it has come.
  const resized = deals.some(
    (deal) => "options" in deal && (deal.options.level || deal.options.rows),
  );
  const windows = frame.windows.map((window) => {
    const codes = new Int8Array(window.cells.byteLength).fill(resized ? Code.UNKNOWN : Code.HIDDEN);
    return { ...window, cells: new DataView(codes.buffer) };
  });
  return { ...frame, status: "ready", paused, minesLeft: frame.mines, last: null, windows };
}
