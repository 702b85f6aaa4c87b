import { expect, test } from "vitest";
import type { Result } from "../protocol";
import { figuresOf } from "./figures";

const values = (result: Partial<Result>) => figuresOf(result as Result).map(([, value]) => value);

test("a loss is rated by the part that was cleared", () => {
  expect(values({ seconds: 8, clicks: 25, bbbv: 120, solved: 20 })).toEqual([
    "8.00 s",
    "20/120",
    "2.50",
    "80%",
  ]);
});

test("a win at the first click has no rate, and a huge board no 3BV", () => {
  expect(values({ seconds: 0, clicks: 1, bbbv: 1, solved: 1 })).toEqual([
    "0.00 s",
    "1",
    "–",
    "100%",
  ]);
  expect(values({ seconds: 1, clicks: 2000, bbbv: null, solved: null })).toEqual([
    "1.00 s",
    "2,000",
  ]);
});
