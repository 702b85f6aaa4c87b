/** A layout, and what follows from it. A cell is its index in reading order. */

export interface Board {
  readonly rows: number;
  readonly cols: number;
  readonly count: number;
  /** 1 for a mine, and 0 for a safe cell. */
  readonly mines: Uint8Array;
}

/** The cells that hold a value. */
export function indices(cells: Uint8Array | Int8Array, value: number): number[] {
  const found = [];
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === value) found.push(cell);
  return found;
}

export function around({ rows, cols }: Board, cell: number): number[] {
  const [row, col] = [Math.floor(cell / cols), cell % cols];
  const found = [];
  for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, rows - 1); r++) {
    for (let c = Math.max(col - 1, 0); c <= Math.min(col + 1, cols - 1); c++) {
      if (r !== row || c !== col) found.push(r * cols + c);
    }
  }
  return found;
}

export function minesAround(board: Board, cell: number): number {
  return around(board, cell).filter((near) => board.mines[near]).length;
}

/** Some safe cells, and all that a cascade reaches from them through cells that `mayOpen`. */
export function cascade(
  board: Board,
  starts: number[],
  mayOpen: (cell: number) => boolean,
): Set<number> {
  const reached = new Set(starts);
  // A set's loop also visits what is added meanwhile, so the set is its own queue.
  for (const cell of reached) {
    const neighbours = around(board, cell);
    if (neighbours.some((near) => board.mines[near])) continue;
    for (const near of neighbours) if (mayOpen(near)) reached.add(near);
  }
  return reached;
}

/** The board's 3BV, and the part of it that is solved once the cells that are `isOpen` are. */
export function bbbvOf(
  board: Board,
  isOpen: (cell: number) => boolean,
): { bbbv: number; solved: number } {
  const safe = indices(board.mines, 0);
  const zeros = new Set(safe.filter((cell) => !minesAround(board, cell)));
  const [cleared, tally] = [new Set<number>(), { bbbv: 0, solved: 0 }];
  // One click for each opening, and then one for each number that no opening has uncovered.
  for (const cell of [...zeros, ...safe]) {
    if (cleared.has(cell)) continue;
    const opened = [...cascade(board, [cell], () => true)];
    for (const each of opened) cleared.add(each);
    tally.bbbv++;
    if (opened.every((each) => isOpen(each) || (each !== cell && !zeros.has(each)))) tally.solved++;
  }
  return tally;
}
