/** The layouts that seeds give. `board/_layouts.py` is the original, and explains the method. */
import { around, type Board, indices } from "./board";
import { Purpose, type Stream, streamOf } from "./random";

const RARE = 64;

export const nextSeed = (seed: number) => Number(streamOf(seed, Purpose.NEXT_SEED)() >> 11n);

/** The provisional board of a seed, before any first click. */
export function randomBoard(rows: number, cols: number, count: number, seed: number): Board {
  const [size, stream] = [rows * cols, streamOf(seed, Purpose.LAYOUT)];
  const rarer = Math.min(count, size - count);
  const words = BigUint64Array.from({ length: Math.ceil(size / 8) }, stream);
  const limit = Math.floor((256 * rarer) / size);
  const placed = new Uint8Array(words.buffer, 0, size).map((byte) => Number(byte < limit));
  const extra = indices(placed, 1).length - rarer;
  flip(placed, Number(extra > 0), Math.abs(extra), stream);
  return { rows, cols, count, mines: rarer === count ? placed : placed.map((mine) => 1 - mine) };
}

/** The board once a first click has moved mines off its cell, and if it `opens`, from around it. */
export function clearedBoard(board: Board, cell: number, opens: boolean, seed: number): Board {
  const [mines, area] = [board.mines.slice(), [cell, ...around(board, cell)]];
  const kept = opens && mines.length - area.length >= board.count ? area : [cell];
  const moving = kept.filter((each) => mines[each]).length;
  for (const each of kept) mines[each] = 1; // so that no mine lands here
  flip(mines, 0, moving, streamOf(seed, Purpose.FIRST_CLICK));
  for (const each of kept) mines[each] = 0;
  return { ...board, mines };
}

/** Flips the first `count` cells in this `state` that the stream names. */
function flip(cells: Uint8Array, state: number, count: number, stream: Stream): void {
  const candidates = indices(cells, state);
  const rare = candidates.length * RARE < cells.length;
  const bits = 32 - Math.clz32((rare ? candidates : cells).length - 1);
  for (let left = count; left; ) {
    const named = Number(BigInt.asUintN(bits, stream()));
    const cell = rare ? candidates[named] : named;
    if (cell === undefined || cells[cell] !== state) continue;
    cells[cell] = 1 - state;
    left--;
  }
}
