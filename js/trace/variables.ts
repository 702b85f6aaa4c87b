/** What each variable of a run shows at any step. */
import { countUpTo, grouping, intAt, type Run } from "./run";

export const OUTSIDE = -1;

export interface Variable {
  name: string;
  text: string;
  /** What it showed a step earlier, or "" if it did not exist. */
  before: string;
}

export class Variables {
  private readonly tracks: Map<number, number[]>;
  private readonly changes: Map<number, number[]>;

  constructor(private readonly run: Run) {
    this.tracks = grouping(run.data.variables.call);
    this.changes = grouping(run.data.variables.track);
  }

  of(call: number, step: number): Variable[] {
    const { run } = this;
    const all = (this.tracks.get(call) ?? []).map((track) => {
      const [text, before] = [this.textAt(track, step), this.textAt(track, step - 1)];
      return { name: run.text(run.data.variables.name[track]), text, before };
    });
    return all.filter(({ text }) => text);
  }

  private textAt(track: number, step: number): string {
    const [{ variables }, changes] = [this.run.data, this.changes.get(track) ?? []];
    const count = countUpTo(changes.length, (i) => intAt(variables.step, intAt(changes, i)), step);
    const shown = count ? intAt(variables.shown, intAt(changes, count - 1)) : 0;
    return shown < 0 ? this.textAt(~shown, step) : this.run.text(shown);
  }
}

/** Splits a text into what is as before, what is new, and what is as before again. */
export function changeIn({ text, before }: Variable): [string, string, string] {
  if (text === before) return [text, "", ""];
  // A pair of numbers in brackets is one item, so that a new cell is marked whole.
  const items = (whole: string) => whole.match(/\([-\d, ]+\)|'[^']*'|[\w.-]+|./gs) ?? [];
  const [now, then] = [items(text), items(before)];
  let [start, end] = [0, 0];
  while (start < now.length && now[start] === then[start]) start++;
  while (end < Math.min(now.length, then.length) - start && now.at(-1 - end) === then.at(-1 - end))
    end++;
  const middle = now.slice(start, now.length - end).join("");
  // Where something has only gone, there is nothing new to point at but the whole.
  return middle
    ? [now.slice(0, start).join(""), middle, now.slice(now.length - end).join("")]
    : ["", text, ""];
}
