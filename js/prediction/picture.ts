/** What a frame says of a game, worked out here as `session/_snapshot.py` does in the kernel. */
import { Code, levelOf } from "../frames";
import type { CellWindow, Frame, MinimapShown, Offer } from "../protocol";
import { type Board, bbbvOf } from "../rules/board";
import type { Game } from "../rules/game";

const MINIMAP_FROM_SIDE = 51;
const MINIMAP_MOST_BLOCKS = 125;

/** `time` is the present, in seconds on the page's clock. */
export function factsOf(game: Game, time: number) {
  const { status, watch, cells, done, steps, deal, rules } = game;
  const { rows, cols, count } = deal.board;
  const last = steps[done - 1]?.cell;
  const elapsed = watch.zero === null ? watch.mark : time - watch.zero;
  const figures = game.over && bbbvOf(deal.board, (cell) => (cells[cell] ?? 0) >= 0);
  if (figures && deal.start)
    figures.solved -= bbbvOf(deal.board, (cell) => (deal.start?.[cell] ?? 0) >= 0).solved;
  const earned = { best: null, score: null, unlocked: [] };
  return {
    ...{ rows, cols, mines: count, level: levelOf(deal.board), status, elapsed },
    mines_left: status === "won" ? 0 : count - game.flags,
    safe_left: cells.length - count - game.opened,
    safe_start: deal.unfixed !== null && (rules.no_guess || rules.first_click !== "any"),
    running: watch.zero !== null,
    paused: watch.paused,
    rules,
    next_rules: game.nextRules,
    can_undo: done > 0 && !game.over,
    can_redo: done < steps.length,
    last: last === undefined ? null : ([Math.floor(last / cols), last % cols] as const),
    result: figures ? { ...figures, ...earned, seconds: elapsed, clicks: game.clicks } : null,
    minimap: minimapOf(deal.board, cells),
  } satisfies Partial<Frame>;
}

/** A window onto a whole board, but for its cells. */
export function wholeWindow({
  rows,
  cols,
}: Pick<Frame, "rows" | "cols">): Omit<CellWindow, "cells"> {
  const area = { top: 0, left: 0, bottom: rows, right: cols };
  return { view: "", corner: [0, 0], ...area, values: null, mines: null, selected: null };
}

export function offerOf({ deal: { board }, watch }: Game): Offer {
  return { level: levelOf(board), rows: board.rows, cols: board.cols, seconds: watch.mark };
}

function minimapOf(board: Board, cells: Int8Array): MinimapShown | null {
  const side = Math.max(board.rows, board.cols);
  if (side < MINIMAP_FROM_SIDE) return null;
  const block = Math.ceil(side / MINIMAP_MOST_BLOCKS);
  const [rows, cols] = [Math.ceil(board.rows / block), Math.ceil(board.cols / block)];
  const shares = new Uint8Array(rows * cols).map((_, at) => {
    const [top, left] = [Math.floor(at / cols) * block, (at % cols) * block];
    const [bottom, right] = [Math.min(top + block, board.rows), Math.min(left + block, board.cols)];
    let played = 0;
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        if (cells[row * board.cols + col] !== Code.HIDDEN) played++;
      }
    }
    return Math.ceil((255 * played) / ((bottom - top) * (right - left)));
  });
  return { rows, cols, block, shares: new DataView(shares.buffer) };
}
