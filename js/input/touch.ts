import type { Cell } from "../protocol";
import type { Target } from "./target";

export const LONG_PRESS_MS = 380;
/** A finger that strays farther than this many pixels is scrolling, not tapping. */
const SLOP = 10;

/** A tap opens and a long press flags, or the other way round in flag mode. Both chord a number. */
export function bindTouch(target: Target, signal: AbortSignal): void {
  const { canvas } = target;
  let touch: { start: PointerEvent; cell: Cell; timer: ReturnType<typeof setTimeout> } | null =
    null;

  const end = () => {
    if (!touch) return;
    clearTimeout(touch.timer);
    touch = null;
    target.point(null, null);
  };
  const act = (long: boolean, at: number) => {
    if (!touch) return;
    target.play(long === target.flagMode() ? "reveal-or-chord" : "flag-or-chord", touch.cell, at);
    end();
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    event.preventDefault(); // no mouse events are to be made up from this touch
    end();
    const cell = target.cellAt(event);
    if (!cell || !event.isPrimary) return;
    canvas.focus({ preventScroll: true });
    const timer = setTimeout(() => {
      act(true, performance.now());
      navigator.vibrate?.(12);
    }, LONG_PRESS_MS);
    touch = { start: event, cell, timer };
    target.point(null, { cell, chord: target.isOpen(cell) });
  });
  canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== touch?.start.pointerId) return;
    if (Math.hypot(clientX - touch.start.clientX, clientY - touch.start.clientY) > SLOP) end();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId === touch?.start.pointerId) act(false, event.timeStamp);
  });
  canvas.addEventListener("pointercancel", end);
  signal.addEventListener("abort", end);
}
