/** What is left of a frame's help, overlay and arcade once the page has gone on without it. */
import { Code } from "../frames";
import type { BoostShown, Frame } from "../protocol";

export const NO_KERNEL = "there is no kernel";

/** What is left of a frame once nothing can be asked of the kernel. */
export function withoutKernel(frame: Frame): Frame {
  return {
    ...afterMove(frame, false),
    ...{ bot: null, search: null, arcade: null, offer: null, can_review: false, running: false },
    overlay: frame.overlay?.fixed ? frame.overlay : null,
    result: frame.result && { ...frame.result, score: null, unlocked: [] },
    unranked: frame.replica && !frame.result ? NO_KERNEL : frame.unranked,
  };
}

/** What is left of a frame's help after a change of its game, which may have `opened` cells. */
export function afterMove(frame: Frame, opened: boolean): Frame {
  const { overlay, arcade, windows } = frame;
  const holds = overlay?.fixed || (overlay?.chances && !opened);
  return {
    ...{ ...frame, hint: null, review: null },
    overlay: holds ? overlay : overlay && { ...overlay, scale: null, problem: null },
    windows: holds ? windows : windows.map((window) => ({ ...window, values: null })),
    arcade: arcade && {
      ...arcade,
      star: opened ? null : arcade.star,
      spared: arcade.spared && { ...arcade.spared, fresh: false },
    },
  };
}

/** And what is left of that in another game. */
export function afterDeal(frame: Frame, sameShape: boolean): Frame {
  const { overlay, arcade, windows } = frame;
  const boost = arcade && { ...arcade.boost, on: false, cells: 0, ends: 0 };
  return {
    ...{ ...frame, bot: null, search: null, error: null },
    overlay: overlay?.fixed && !sameShape ? null : overlay,
    selected: sameShape ? frame.selected : 0,
    windows: windows.map((window) => ({ ...window, mines: null })),
    arcade: arcade && boost && { ...arcade, boost, spared: null, wheel: null },
  };
}

/** The frame of a game that has been asked for, and that the kernel must deal. */
export function awaitingDeal(frame: Frame, resizing: boolean): Frame {
  const fresh = afterDeal(afterMove(frame, true), true);
  const covered = (cells: DataView) =>
    new DataView(
      new Int8Array(cells.byteLength).fill(resizing ? Code.UNKNOWN : Code.HIDDEN).buffer,
    );
  return {
    ...fresh,
    ...{ status: "ready", elapsed: 0, running: false, paused: false, mines_left: frame.mines },
    ...{ last: null, result: null, can_review: false },
    windows: fresh.windows.map((window) => ({ ...window, cells: covered(window.cells) })),
  };
}

/** The stretch that a moment falls in. The kernel sends nothing when a window only runs out. */
export function boostAt(boost: BoostShown, time: number): BoostShown {
  if (time < boost.ends) return boost;
  const windows = Math.floor((time - boost.ends) / boost.window_seconds) + 1;
  return { ...boost, on: false, cells: 0, ends: boost.ends + windows * boost.window_seconds };
}
