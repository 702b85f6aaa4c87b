import { h } from "../dom";
import type { FunctionData } from "./recording";
import type { Run } from "./run";

const TOKENS =
  /(#.*|""".*|"[^"]*"|'[^']*')|\b(def|class|return|yield|from|if|elif|else|for|while|in|not|and|or|is|try|except|finally|with|break|continue|pass|raise|lambda|True|False|None|global|nonlocal)\b/;

function coloured(line: string): (Node | string)[] {
  return line.split(TOKENS).map((text = "", index) => {
    const kind = [null, "trace-prose", "trace-keyword"][index % 3];
    return kind && text ? h("span", kind, {}, text) : text;
  });
}

const within = (inner: FunctionData, outer: FunctionData) =>
  inner !== outer &&
  inner.file === outer.file &&
  inner.first >= outer.first &&
  inner.first + inner.lines.length <= outer.first + outer.lines.length &&
  inner.lines.length < outer.lines.length;

/** The source of every function that ran, with the present line marked. */
export class Source {
  readonly element = h("div", "trace-code", {
    tabindex: 0,
    role: "region",
    "aria-label": "Source",
  });
  private readonly rows = new Map<string, HTMLElement>();
  private current: HTMLElement | undefined;

  constructor(private readonly run: Run) {
    const { functions, flaggedLines } = run.data;
    for (const outer of functions.filter((one) => !functions.some((other) => within(one, other)))) {
      const margin = outer.lines[0]?.match(/^ */)?.[0].length ?? 0;
      const block = h("div", "trace-block");
      outer.lines.forEach((line, offset) => {
        const number = outer.first + offset;
        const text = coloured(line.replace(new RegExp(`^ {0,${margin}}`), ""));
        const row = h(
          "div",
          "trace-line",
          {},
          h("span", "trace-number", {}, String(number)),
          ...text,
        );
        this.rows.set(`${outer.file}:${number}`, block.appendChild(row));
      });
      if (!outer.lines.length)
        block.append(
          h(
            "div",
            "trace-line trace-prose",
            {},
            ` Python does not have the source of ${outer.name}.`,
          ),
        );
      this.element.append(block);
    }
    for (const [func, line] of flaggedLines)
      this.row(func, line)?.toggleAttribute("data-flagged", true);
  }

  show(step: number): void {
    const { run } = this;
    const row = this.row(run.functionOf(run.callAt(step)), run.lineAt(step));
    if (row === this.current) return;
    this.current?.removeAttribute("aria-current");
    this.current = row;
    row?.setAttribute("aria-current", "step");
  }

  scroll(): void {
    keepInSight(this.element, this.current ?? null);
  }

  private row(func: number, line: number): HTMLElement | undefined {
    return this.rows.get(`${this.run.data.functions[func]?.file}:${line}`);
  }
}

/** Scrolls a panel, and never the page, which `scrollIntoView` would. */
export function keepInSight(panel: HTMLElement, row: HTMLElement | null): void {
  if (!row) return;
  const top = row.offsetTop - panel.scrollTop;
  if (top < 0 || top + row.offsetHeight > panel.clientHeight) {
    panel.scrollTop = row.offsetTop - panel.clientHeight / 2;
  }
}
