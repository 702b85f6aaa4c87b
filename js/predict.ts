/** From the kernel's last frame and the commands that it has not confirmed, to what is shown. */
import { Code, type CommandOf, type Shown } from "./frames";
import type { BoostShown, Command, Frame } from "./protocol";

export const beginsGame = ({ type }: Command) => type === "new-game" || type === "restart";

/** `elapsed` is the game's clock as of now. */
export function predict(confirmed: Frame, pending: Command[], elapsed: number): Shown {
  const latest = <Type extends Command["type"]>(...types: Type[]) =>
    pending.findLast((command): command is CommandOf<Type> => types.includes(command.type as Type));
  const beginning = pending.findLastIndex(beginsGame);
  const resizing = pending.some((each) => each.type === "new-game" && (each.level || each.rows));
  const frame = beginning < 0 ? confirmed : freshStart(confirmed, resizing);
  const [pause, bot] = [latest("pause", "resume"), latest("start-bot", "stop")];
  return {
    ...frame,
    // A pause covers the board at once, but only the kernel's word uncovers it.
    paused: frame.paused || pause?.type === "pause",
    arcade: frame.arcade && { ...frame.arcade, boost: boostAt(frame.arcade.boost, elapsed) },
    wanted: {
      paused: pause ? pause.type === "pause" : frame.paused,
      chances: latest("show-chances")?.on ?? Boolean(frame.overlay?.chances),
      bot: bot ? bot.type === "start-bot" : Boolean(frame.bot?.playing),
      reviewAt: latest("review-move")?.move ?? frame.review?.at ?? null,
    },
    clicks: pending.slice(beginning + 1).filter((command) => "row" in command),
    selecting: Boolean(latest("select")),
    spinning: Boolean(latest("spin")),
    resizing,
  };
}

/** The frame of a game that has been asked for. */
function freshStart(frame: Frame, resizing: boolean): Frame {
  const windows = frame.windows.map((window) => {
    const codes = new Int8Array(window.cells.byteLength).fill(
      resizing ? Code.UNKNOWN : Code.HIDDEN,
    );
    return { ...window, cells: new DataView(codes.buffer), values: null, mines: null };
  });
  return {
    ...frame,
    ...{ last: null, hint: null, bot: null, search: null, result: null, review: null },
    ...{ status: "ready", elapsed: 0, running: false, paused: false, can_review: false },
    mines_left: frame.mines,
    windows,
    overlay: frame.overlay && { ...frame.overlay, scale: null, problem: null },
    arcade: frame.arcade && { ...frame.arcade, star: null, spared: null, wheel: null },
  };
}

/** The stretch that a moment falls in. The kernel sends nothing when a window only runs out. */
function boostAt(boost: BoostShown, time: number): BoostShown {
  if (time < boost.ends) return boost;
  const windows = Math.floor((time - boost.ends) / boost.window_seconds) + 1;
  return { ...boost, on: false, cells: 0, ends: boost.ends + windows * boost.window_seconds };
}
