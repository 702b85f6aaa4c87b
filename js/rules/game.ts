/** One game, which changes in place. `game/_state.py` and `game/_apply.py` are the originals. */
import { CODES, type Replica, type Rules } from "../protocol";
import { type Board, indices } from "./board";
import { clearedBoard, nextSeed, randomBoard } from "./deal";
import { type Effect, effectOf, type Move } from "./moves";
import { type Moment, marked, NEW_WATCH, stopped } from "./watch";

export interface Deal extends Pick<Replica, "source" | "next_seed"> {
  board: Board;
  /** The seed by which the first reveal moves mines. It is null once the layout is fixed. */
  unfixed: number | null;
  /** The cell that the game opens by itself whenever it starts. */
  opening: number | null;
  /** The cells before any move, if the game plays on from a position. */
  start?: Int8Array;
}

export class Game {
  /** What the player sees, without the end of the game drawn in. */
  readonly cells: Int8Array;
  /** The moves. Those from `done` on are undone. */
  readonly steps: (Effect & { cell: number })[] = [];
  done = 0;
  opened = 0;
  flags = 0;
  /** Every click before the end. Until a cell is open, they count only while a flag stands. */
  clicks = 0;
  watch = NEW_WATCH;

  constructor(
    public deal: Deal,
    readonly rules: Rules,
    /** The player's own rules, which differ if the game's came with an ID. */
    readonly nextRules = rules,
  ) {
    this.cells = new Int8Array(deal.board.mines.length).fill(CODES.HIDDEN);
    for (const [cell, code] of deal.start?.entries() ?? []) this.write(cell, code);
  }

  get status(): "ready" | "playing" | "won" | "lost" {
    const { count, mines } = this.deal.board;
    if (this.steps[this.done - 1]?.exploded) return "lost";
    if (!this.opened) return "ready";
    const flagged =
      this.rules.win_by_flags &&
      this.flags === count &&
      indices(this.cells, CODES.FLAG).every((cell) => mines[cell]);
    return flagged || this.opened + count === this.cells.length ? "won" : "playing";
  }

  get over(): boolean {
    return this.status === "won" || this.status === "lost";
  }

  /** Whether this move would fix the layout. */
  isFirstReveal({ kind, cell }: Move): boolean {
    return kind === "reveal" && this.deal.unfixed !== null && this.cells[cell] !== CODES.FLAG;
  }

  // Each of these returns whether it changed the game.

  click(move: Move, moment: Moment): boolean {
    if (this.over) return false;
    const { deal, rules } = this;
    if (deal.unfixed !== null && this.isFirstReveal(move)) {
      const board =
        rules.first_click === "any"
          ? deal.board
          : clearedBoard(deal.board, move.cell, rules.first_click === "open", deal.unfixed);
      this.deal = { ...deal, board, unfixed: null };
    }
    const effect = effectOf(move, this.deal.board, this.cells, rules);
    if (effect) {
      this.steps.splice(this.done, Infinity, { ...effect, cell: move.cell });
      this.redo();
    }
    this.clicks = this.status === "ready" && !this.flags ? 0 : this.clicks + 1;
    if (!effect) return false;
    this.watch = marked(this.watch, moment, move.kind === "reveal" || this.opened > 0);
    if (this.over) this.watch = stopped(this.watch, false);
    return true;
  }

  undo(): boolean {
    const step = this.steps[this.done - 1];
    if (!step || this.over) return false;
    for (const [cell, before] of step.changes) this.write(cell, before);
    this.done--;
    return true;
  }

  redo(): boolean {
    const step = this.steps[this.done];
    if (!step) return false;
    for (const [cell, , after] of step.changes) this.write(cell, after);
    this.done++;
    return true;
  }

  pause(moment: Moment): boolean {
    if (this.watch.paused || this.over) return false;
    this.watch = stopped(marked(this.watch, moment), true);
    return true;
  }

  resume(moment: Moment): boolean {
    if (!this.watch.paused) return false;
    this.watch = marked(this.watch, moment);
    return true;
  }

  private write(cell: number, code: number): void {
    const before = this.cells[cell] ?? 0;
    this.opened += Number(code >= 0) - Number(before >= 0);
    this.flags += Number(code === CODES.FLAG) - Number(before === CODES.FLAG);
    this.cells[cell] = code;
  }

  /** A copy of the cells, with the end of the game drawn in. */
  view(): Int8Array {
    const [view, { mines }] = [this.cells.slice(), this.deal.board];
    if (this.status === "won") for (const cell of indices(mines, 1)) view[cell] = CODES.FLAG;
    if (this.status !== "lost") return view;
    for (const cell of indices(mines, 1)) if (view[cell] !== CODES.FLAG) view[cell] = CODES.MINE;
    for (const cell of indices(view, CODES.FLAG)) if (!mines[cell]) view[cell] = CODES.WRONG_FLAG;
    for (const cell of this.steps[this.done - 1]?.exploded ?? []) view[cell] = CODES.EXPLODED;
    return view;
  }

  /** Another game on the same board. */
  restarted(moment: Moment): Game {
    const game = new Game(this.deal, this.rules, this.nextRules);
    if (this.deal.opening !== null) game.click({ kind: "reveal", cell: this.deal.opening }, moment);
    return game;
  }

  /** The game on the next seed. */
  next(rows: number, cols: number, count: number, rules: Rules): Game {
    const seed = this.deal.next_seed;
    const board = randomBoard(rows, cols, count, seed);
    const source = this.deal.source === "seed" ? "seed" : "random";
    const deal = {
      board,
      source,
      unfixed: seed,
      next_seed: nextSeed(seed),
      opening: null,
    } as const;
    return new Game(deal, rules);
  }
}
