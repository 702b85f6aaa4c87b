import type { Palette } from "../art/palette";
import { MIN_DETAILED_SIZE } from "../board/geometry";
import { Renderer } from "../board/renderer";
import { clamp, context, h } from "../dom";
import { Code } from "../frames";
import type { Cell } from "../protocol";
import type { Recording } from "./recording";
import { cellAt, cellsIn, intAt, type Run } from "./run";

const LARGEST_SIZE = 38;
const PATH = "#f08c00";
const WAITING = "#9b59f0";

/** A run's board, with a margin one cell wide for the calls that leave it. */
export class TraceBoard {
  private readonly tiles = h("canvas", "board");
  private readonly marks = h("canvas", "trace-marks");
  readonly element = h("div", "trace-board", { role: "img" }, this.tiles, this.marks);
  private readonly renderer = new Renderer(this.tiles);
  /** The step at which each cell opens. */
  private readonly opens: Float64Array;
  private readonly verdict: Record<"missed" | "extra" | "cycle", Cell[]>;
  private pitch = 1;
  private size = 1;

  constructor(
    private readonly recording: Recording,
    private readonly run: Run,
  ) {
    const { rows, cols, already } = recording;
    const { opened, missed, extra, cycle } = run.data;
    this.opens = new Float64Array(rows * cols).fill(Infinity);
    for (const [row, col] of cellsIn(already)) this.opens[row * cols + col] = -1;
    cellsIn(opened.cell).forEach(([row, col], index) => {
      if (this.holds([row, col])) this.opens[row * cols + col] = intAt(opened.step, index);
    });
    this.verdict = { missed: cellsIn(missed), extra: cellsIn(extra), cycle: cellsIn(cycle) };
  }

  fit(width: number, height: number): void {
    const { rows, cols } = this.recording;
    const ratio = devicePixelRatio;
    const fitting = Math.min(width / (cols + 2), height / (rows + 2), LARGEST_SIZE);
    this.pitch = Math.max(Math.floor(fitting * ratio), 1);
    const size = this.pitch / ratio;
    this.size = size;
    this.element.style.cssText = `width:${(cols + 2) * size}px;height:${(rows + 2) * size}px`;
    this.tiles.style.cssText = `inset:${size}px;width:${cols * size}px;height:${rows * size}px`;
    Object.assign(this.marks, { width: (cols + 2) * this.pitch, height: (rows + 2) * this.pitch });
  }

  /** `step` is -1 for a run that has no steps. */
  paint(step: number, palette: Palette): void {
    const { recording, pitch, run } = this;
    const { rows, cols, counts } = recording;
    const camera = { rows, cols, pitch, x: 0, y: 0, width: cols * pitch, height: rows * pitch };
    this.renderer.paint(camera, palette, this.size >= MIN_DETAILED_SIZE, (row, col) => {
      const count = counts.getInt8(row * cols + col);
      const open = (this.opens[row * cols + col] ?? Infinity) <= Math.max(step, 0);
      if (count < 0) return open ? Code.EXPLODED : Code.MINE;
      return open ? count : Code.HIDDEN;
    });
    const pen = context(this.marks);
    pen.clearRect(0, 0, this.marks.width, this.marks.height);
    // Round joins are slow on a path of a thousand calls, and too small to see there.
    pen.lineJoin = this.size >= 2 * MIN_DETAILED_SIZE ? "round" : "bevel";
    if (step === run.length - 1) this.paintVerdict(pen, palette);
    if (step < 0) return;
    this.paintWaiting(pen, step);
    const cell = run.cellAt(step);
    const path = run.stackAt(step).map((call) => run.cellAt(run.firstOf(call)));
    this.paintPath(
      pen,
      [...path.slice(0, -1), cell].filter((place) => place !== null),
    );
    const where = cell ? `at (${cell.join(", ")})${this.holds(cell) ? "" : ", off the board"}` : "";
    this.element.ariaLabel = `Open cells: ${run.openedBy(step)}, ${where}`;
    if (cell) this.frame(pen, [cell], PATH, !this.holds(cell));
  }

  private holds([row, col]: Cell): boolean {
    return row >= 0 && col >= 0 && row < this.recording.rows && col < this.recording.cols;
  }

  /** The middle of a cell in pixels. One that is far off the board is drawn in the margin too. */
  private middle([row, col]: Cell): [number, number] {
    const { rows, cols } = this.recording;
    return [(clamp(col, -1, cols) + 1.5) * this.pitch, (clamp(row, -1, rows) + 1.5) * this.pitch];
  }

  private frame(
    pen: CanvasRenderingContext2D,
    cells: Cell[],
    colour: string,
    dashed: boolean,
  ): void {
    const width = Math.max(this.pitch * 0.09, devicePixelRatio);
    const side = Math.max(this.pitch - width, 4 * devicePixelRatio);
    pen.beginPath();
    for (const cell of cells) {
      const [x, y] = this.middle(cell);
      pen.roundRect(x - side / 2, y - side / 2, side, side, side * 0.18);
    }
    pen.fillStyle = `${colour}26`;
    pen.fill();
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.setLineDash(dashed ? [width * 1.4, width * 2.2] : []);
    pen.stroke();
    pen.setLineDash([]);
  }

  private dots(pen: CanvasRenderingContext2D, points: [number, number][], radius: number): void {
    for (const [x, y] of points) {
      if (radius < 2) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else {
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  private paintPath(pen: CanvasRenderingContext2D, cells: Cell[]): void {
    if (cells.length < 2) return;
    const points = cells.map((cell) => this.middle(cell));
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.strokeStyle = pen.fillStyle = `${PATH}b3`;
    pen.lineWidth = Math.max(this.pitch * 0.1, 1);
    pen.stroke();
    if (this.size >= 2 * MIN_DETAILED_SIZE) this.dots(pen, points.slice(0, -1), this.pitch * 0.11);
  }

  private paintWaiting(pen: CanvasRenderingContext2D, step: number): void {
    const { worklist } = this.run.data;
    if (!worklist) return;
    const cells = this.run.waitingAt(step).map((item) => cellAt(worklist.cell, item));
    const distinct = new Map(
      cells.filter((cell) => cell !== null).map((cell) => [cell[0] * 1e5 + cell[1], cell]),
    );
    // On a large cell the dot keeps to a corner, clear of the number.
    const large = this.size >= 2 * MIN_DETAILED_SIZE;
    const shift = large ? this.pitch * 0.27 : 0;
    const points = [...distinct.values()].map((cell): [number, number] => {
      const [x, y] = this.middle(cell);
      return [x + shift, y - shift];
    });
    pen.fillStyle = WAITING;
    this.dots(pen, points, this.pitch * (large ? 0.13 : 0.36));
  }

  private paintVerdict(pen: CanvasRenderingContext2D, palette: Palette): void {
    const { missed, extra, cycle } = this.verdict;
    this.frame(pen, missed, palette.flag, true);
    this.frame(pen, [...extra, ...cycle], palette.flag, false);
    const reach = this.pitch * 0.36;
    pen.beginPath();
    for (const cell of extra) {
      const [x, y] = this.middle(cell);
      pen.moveTo(x - reach, y + reach);
      pen.lineTo(x + reach, y - reach);
    }
    pen.stroke();
  }
}
