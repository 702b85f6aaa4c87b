import { grouped } from "../dom";
import type { Result } from "../protocol";

export function duration(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** A result as labels and values. After a loss, the rates are of the part that was cleared. */
export function figuresOf({ seconds, clicks, bbbv, solved }: Result): [string, string][] {
  const figures: [string, string][] = [["Time", duration(seconds)]];
  if (bbbv === null || solved === null) return [...figures, ["Clicks", grouped(clicks)]];
  return [
    ...figures,
    ["3BV", solved === bbbv ? grouped(bbbv) : `${grouped(solved)}/${grouped(bbbv)}`],
    ["3BV/s", seconds >= 0.01 ? (solved / seconds).toFixed(2) : "–"],
    ["Efficiency", clicks ? `${Math.round((100 * solved) / clicks)}%` : "–"],
  ];
}
