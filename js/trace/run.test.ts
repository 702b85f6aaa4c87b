import { expect, test } from "vitest";
import { Event, type RunData } from "./recording";
import { Run } from "./run";
import { harvestOf, rowsAt } from "./tree";

const ints = (values: number[]) => new DataView(Int32Array.from(values).buffer);

/** "(" is a call, ")" its return, "." a line, and "o" a line that opens a cell. */
function runOf(script: string): Run {
  const calls = { parent: [], depth: [], first: [], last: [] } as Record<string, number[]>;
  const [stack, callAt, opened]: [number[], number[], number[]] = [[], [], []];
  const { parent = [], depth = [], first = [], last = [] } = calls;
  [...script].forEach((sign, step) => {
    if (sign === "(") {
      parent.push(stack.at(-1) ?? -1);
      depth.push(stack.push(first.push(step) - 1));
    }
    const call = (sign === ")" ? stack.pop() : stack.at(-1)) ?? 0;
    callAt.push(call);
    last[call] = step;
    if (sign === "o") opened.push(step);
  });
  const events = [...script].map((s) =>
    s === "(" ? Event.CALL : s === ")" ? Event.RETURN : Event.LINE,
  );
  return new Run({
    steps: { event: new DataView(Uint8Array.from(events).buffer), call: ints(callAt) },
    calls: { parent: ints(parent), depth: ints(depth), first: ints(first), last: ints(last) },
    opened: { step: ints(opened) },
    worklist: { came: ints([0, 1, 1]), went: ints([2, 3, 2 ** 31 - 1]) },
  } as RunData);
}

const run = runOf("(o.(o(.)).(.))");

test("stepping over skips deeper calls, and stepping out leaves the present one", () => {
  expect([run.over(1), run.over(2), run.over(7), run.out(4), run.out(1)]).toEqual([2, 9, 8, 9, 14]);
});

test("any step knows its stack, its cells and its queue", () => {
  expect([run.stackAt(6), run.stackAt(11)]).toEqual([
    [0, 1, 2],
    [0, 3],
  ]);
  expect([run.openedBy(3), run.nextOpening(1), run.nextOpening(4)]).toEqual([1, 4, undefined]);
  expect([run.waitingAt(2), [...run.sizes.subarray(0, 4)]]).toEqual([
    [1, 2],
    [1, 3, 2, 1],
  ]);
});

test("the tree shows what is done, active and to come", () => {
  const states = rowsAt(run, 4).map((row) => "call" in row && `${row.indent} ${row.state}`);
  expect(states).toEqual(["0 active", "1 current", "2 coming", "1 coming"]);
  expect([0, 1, 3].map((call) => harvestOf(run, call))).toEqual([
    "+3 calls, 2 cells",
    "+1 call, 1 cell",
    "",
  ]);
});

test("the tree stays short however wide and deep it is", () => {
  const wide = "()".repeat(500);
  const huge = runOf(`(${wide}`.repeat(40) + `${wide})`.repeat(40));
  const rows = rowsAt(huge, huge.length / 2);
  expect(rows.length).toBeLessThan(25);
  expect(rows[0]).toMatchObject({ note: "inside 38 more calls" });
});
