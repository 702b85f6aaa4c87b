/** A game's clock, as a value. Every `time` is in seconds on the page's own clock. */

export interface Watch {
  readonly started: boolean;
  readonly paused: boolean;
  /** The reading at the latest move. A watch that stands shows this. */
  readonly mark: number;
  /** The time at which it would have read 0, or null while it stands. */
  readonly zero: number | null;
  /** How many times it has been set running. */
  readonly stretch: number;
}

/** When the player acted, and what the watch on show read then, if it was running. */
export interface Moment {
  time: number;
  reading?: number | null;
}

export const NEW_WATCH: Watch = { started: false, paused: false, mark: 0, zero: null, stretch: 0 };

/** The watch with a mark at this moment. It runs on if it has started, or is to `start`. */
export function marked(watch: Watch, { time, reading }: Moment, start = false): Watch {
  if (watch.zero !== null) {
    const mark = Math.max(watch.mark, reading ?? time - watch.zero);
    return { ...watch, mark, zero: Math.min(watch.zero, time - mark) };
  }
  if (!watch.started && !start) return { ...watch, paused: false };
  const { mark, stretch } = watch;
  return { started: true, paused: false, mark, zero: time - mark, stretch: stretch + 1 };
}

export const stopped = (watch: Watch, paused: boolean): Watch => ({ ...watch, paused, zero: null });
