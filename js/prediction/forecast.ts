/** The game as it will be once the kernel has caught up, for as far as that can be known here. */
import { type Click, type CommandOf, isAmong, isClick, levelOf, type Message } from "../frames";
import {
  type Command,
  type Frame,
  LEVELS,
  MAX_REPLICA_CELLS,
  type Replica,
  UNRANKED,
} from "../protocol";
import type { Game } from "../rules/game";
import { effectOf, type Move, nextMark } from "../rules/moves";
import { gameOf } from "../rules/replica";
import type { Moment } from "../rules/watch";

/** A game, with what the session around it keeps. */
export interface Sitting {
  game: Game;
  unranked: string | null;
  played: boolean;
  replayed: boolean;
  /** Whether arcade's wheel may take a fatal click on a cell. */
  mayBeSpared(cell: number): boolean;
}

/** Plays commands on a copy of the game, as `session/_play.py` will. */
export class Forecast {
  now: Sitting;
  /** The game that a switch has left, for as long as there is a way back to it. */
  left: Sitting | null = null;
  /** Whether the kernel's offer still stands. */
  offers = true;
  games = 0;
  changes = 0;
  /** The changes that have opened or covered cells. */
  openings = 0;
  private readonly arcade: boolean;
  /** Once the kernel has to decide, the rest of this game is unknown, or all that follows. */
  private unknown: "game" | "everything" | null = null;

  /** `zero` is when the game's clock read 0, if it runs. With no kernel, the page is `alone`. */
  constructor(
    frame: Frame,
    replica: Replica,
    zero: number | null,
    private readonly alone: boolean,
  ) {
    const { unranked, played, arcade, search } = frame;
    const searchless = alone && replica.unfixed !== null;
    const game = gameOf(
      searchless ? { ...replica, rules: { ...replica.rules, no_guess: false } } : replica,
      alone ? { ...frame.next_rules, no_guess: false } : frame.next_rules,
    );
    // A clock that was running when the page was saved stands until the next move.
    const mark = replica.watch.running && zero === null ? frame.elapsed : game.watch.mark;
    game.watch = { ...game.watch, mark, zero };
    this.arcade = Boolean(arcade) && !alone;
    const heart = arcade?.heart && arcade.heart[0] * replica.cols + arcade.heart[1];
    const mayBeSpared = (cell: number) => this.arcade && (!arcade?.had_wheel || cell === heart);
    this.now = { game, unranked, played, replayed: replica.replayed, mayBeSpared };
    if (!alone && (search || arcade?.wheel)) this.unknown = "game";
  }

  /** Names the mark that a flag will leave, so that it cannot undo the same flag from Python. */
  spellOut(command: Command): Command {
    if (this.unknown || !isClick(command)) return command;
    const [{ kind, cell }, { cells, rules }] = [this.moveOf(command), this.now.game];
    const mark = kind === "flag" ? { mark: nextMark(cells[cell] ?? 0, rules) } : {};
    return { row: command.row, col: command.col, type: kind, ...mark };
  }

  /** Returns false if it takes the kernel to know what a message does to the game. */
  play(message: Message): boolean {
    const { game } = this.now;
    if (this.unknown === "everything") return false;
    if (message.type === "new-game") return this.deal(message) || this.giveUp("everything");
    if (isAmong(["open-id", "open-record", "play-from"], message)) return this.giveUp("everything");
    if (message.type === "resume-offered") {
      return this.left ? this.begin(this.left, true) : this.giveUp("everything");
    }
    if (message.type === "decline-offered") return this.endOffer();
    if (this.unknown) return this.giveUp(message.type === "restart" ? "everything" : "game");
    if (isClick(message)) return this.click(this.moveOf(message), message);
    switch (message.type) {
      case "undo":
        if (!game.undo()) return true;
        this.now.unranked ??= UNRANKED.undo;
        return this.count(true, true);
      case "redo":
        return this.count(game.redo(), true);
      case "restart":
        return this.begin(this.fresh(game.restarted(message), game.deal.unfixed === null));
      case "pause":
        return this.count(game.pause(message));
      default:
        return this.count(game.resume(message));
    }
  }

  private moveOf(click: Click): Move {
    const { cells, deal } = this.now.game;
    const cell = click.row * deal.board.cols + click.col;
    const chords =
      click.type === "chord" || (click.type.endsWith("chord") && (cells[cell] ?? 0) >= 0);
    const kind = chords ? "chord" : click.type.startsWith("flag") ? "flag" : "reveal";
    return { kind, cell, mark: "mark" in click ? click.mark : null };
  }

  private click(move: Move, moment: Moment): boolean {
    const { game, mayBeSpared } = this.now;
    const searches = game.rules.no_guess && game.isFirstReveal(move);
    const spins =
      mayBeSpared(move.cell) &&
      game.status === "playing" &&
      effectOf(move, game.deal.board, game.cells, game.rules)?.exploded;
    if (searches || spins) return this.giveUp("game");
    const changed = game.click(move, moment);
    this.now.played = true;
    if (changed && move.kind !== "flag") this.endOffer();
    return this.count(changed, move.kind !== "flag");
  }

  private deal(message: CommandOf<"new-game"> & Message): boolean {
    const [{ level, mode }, was] = [message, this.now];
    const { board } = was.game.deal;
    const { rows, cols, mines } = LEVELS.find(({ name }) => name === level) ?? {
      rows: message.rows ?? board.rows,
      cols: message.cols ?? board.cols,
      mines: message.mines ?? board.count,
    };
    const otherMode = mode && (mode === "arcade") !== this.arcade;
    if (otherMode || rows * cols > MAX_REPLICA_CELLS || mines >= rows * cols) return false;
    const chosen = Object.entries(message).filter(([name]) => name in was.game.rules);
    const rules = { ...was.game.nextRules, ...Object.fromEntries(chosen) };
    const switches = chosen.length || level || mode || message.rows;
    if (switches && !this.unknown && was.played && was.game.watch.started && !was.game.over) {
      was.game.pause(message);
      [this.left, this.offers] = [was, false];
    }
    return this.begin(this.fresh(was.game.next(rows, cols, mines, rules), false));
  }

  private fresh(game: Game, replayed: boolean): Sitting {
    const { source, board } = game.deal;
    const causes = [
      source !== "random" && UNRANKED[source],
      replayed && UNRANKED.replayed,
      !levelOf(board) && UNRANKED.custom,
      game.rules.win_by_flags && UNRANKED.win_by_flags,
    ];
    const unranked = causes.find(Boolean) || null;
    return { game, unranked, played: false, replayed, mayBeSpared: () => this.arcade };
  }

  private begin(sitting: Sitting, endsOffer = false): true {
    [this.now, this.unknown] = [sitting, null];
    this.games++;
    if (endsOffer) this.endOffer();
    return this.count(true, true);
  }

  private endOffer(): true {
    [this.left, this.offers] = [null, false];
    return true;
  }

  private count(changed: boolean, opens = false): true {
    this.changes += Number(changed);
    this.openings += Number(changed && opens);
    return true;
  }

  /** With no kernel, what cannot be done here is not done at all. */
  private giveUp(unknown: "game" | "everything"): false {
    if (!this.alone) this.unknown = unknown;
    return false;
  }
}
