import type { Cell } from "../protocol";
import { Event, type RunData } from "./recording";

const NOWHERE = -(2 ** 15);

export const intAt = (view: DataView, index: number) => view.getInt32(4 * index, true);
const lengthOf = (view: DataView) => view.byteLength / 4;

export function cellAt(view: DataView, index: number): Cell | null {
  const row = view.getInt16(4 * index, true);
  return row === NOWHERE ? null : [row, view.getInt16(4 * index + 2, true)];
}

export function cellsIn(view: DataView): Cell[] {
  return Array.from({ length: lengthOf(view) }, (_, i) => cellAt(view, i)).filter(
    (cell) => cell !== null,
  );
}

/** How many of some ascending numbers are at most `limit`. */
function countUpTo(length: number, at: (index: number) => number, limit: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Answers questions about any step of a run, without replaying the steps before it. */
export class Run {
  readonly length: number;
  readonly depths: Int32Array;
  /** The size of the stack or queue at each step. */
  readonly sizes: Int32Array;
  private readonly children = new Map<number, number[]>();

  constructor(readonly data: RunData) {
    const { steps, calls, worklist } = data;
    this.length = steps.event.byteLength;
    this.depths = Int32Array.from({ length: this.length }, (_, step) =>
      intAt(calls.depth, this.callAt(step)),
    );
    const changes = new Int32Array(this.length + 1);
    const change = (step: number, by: number) => {
      const at = Math.min(step, this.length);
      changes[at] = (changes[at] ?? 0) + by;
    };
    for (let i = 0; worklist && i < lengthOf(worklist.came); i++) {
      change(intAt(worklist.came, i), 1);
      change(intAt(worklist.went, i), -1);
    }
    let size = 0;
    this.sizes = changes.subarray(0, this.length).map((by) => {
      size += by;
      return size;
    });
    for (let call = 0; call < lengthOf(calls.parent); call++) {
      const parent = this.parentOf(call);
      const siblings = this.children.get(parent);
      if (siblings) siblings.push(call);
      else this.children.set(parent, [call]);
    }
  }

  callAt = (step: number) => intAt(this.data.steps.call, step);
  lineAt = (step: number) => intAt(this.data.steps.line, step);
  eventAt = (step: number) => this.data.steps.event.getUint8(step);
  textAt = (step: number) => this.data.texts[intAt(this.data.steps.text, step)] ?? "";
  cellAt = (step: number) => cellAt(this.data.steps.cell, step);
  parentOf = (call: number) => intAt(this.data.calls.parent, call);
  functionOf = (call: number) => intAt(this.data.calls.function, call);
  firstOf = (call: number) => intAt(this.data.calls.first, call);
  lastOf = (call: number) => intAt(this.data.calls.last, call);
  labelOf = (call: number) => this.data.texts[intAt(this.data.calls.label, call)] ?? "";
  childrenOf = (call: number) => this.children.get(call) ?? [];

  /** The active calls, the outermost first. */
  stackAt(step: number): number[] {
    const stack = [];
    for (let call = this.callAt(step); call >= 0; call = this.parentOf(call)) stack.push(call);
    return stack.reverse();
  }

  callsBy(step: number): number {
    return countUpTo(lengthOf(this.data.calls.first), this.firstOf, step);
  }

  /** How many of a call's children have begun. */
  childrenBy(call: number, step: number): number {
    const children = this.childrenOf(call);
    return countUpTo(children.length, (i) => this.firstOf(children[i] ?? 0), step);
  }

  openedBy(step: number): number {
    const steps = this.data.opened.step;
    return countUpTo(lengthOf(steps), (i) => intAt(steps, i), step);
  }

  /** The items in the stack or queue, the oldest first. */
  waitingAt(step: number): number[] {
    const { worklist } = this.data;
    const items = [];
    for (let i = 0; worklist && i < lengthOf(worklist.came); i++) {
      if (intAt(worklist.came, i) <= step && step < intAt(worklist.went, i)) items.push(i);
    }
    return items;
  }

  /** The step at which the next cell opens, if one does. */
  nextOpening(step: number): number | undefined {
    const [steps, index] = [this.data.opened.step, this.openedBy(step)];
    return index < lengthOf(steps) ? intAt(steps, index) : undefined;
  }

  /** The next step that is not inside a deeper call. */
  over(step: number): number {
    const leaving = this.eventAt(step) === Event.RETURN;
    return leaving ? step + 1 : this.nextAtDepth(step, this.depths[step] ?? 0);
  }

  /** The next step after the present call has returned. */
  out(step: number): number {
    return this.nextAtDepth(step, (this.depths[step] ?? 0) - 1);
  }

  private nextAtDepth(step: number, depth: number): number {
    let next = step + 1;
    while (next < this.length && (this.depths[next] ?? 0) > depth) next++;
    return next;
  }
}
