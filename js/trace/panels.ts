import { button, grouped, h, setText } from "../dom";
import { Event } from "./recording";
import { intAt, type Run } from "./run";
import { keepInSight } from "./source";
import { harvestOf, rowsAt } from "./tree";

const MAX_FRAMES = 24;
const MAX_ITEMS = 48;

type GoTo = (step: number) => void;

/** A titled list whose rows are made anew for each step. */
export class Panel {
  private readonly title = h("div", "trace-title");
  private readonly body: HTMLElement;
  readonly element: HTMLElement;

  constructor(
    name: string,
    private readonly content: (step: number) => [title: string, rows: HTMLElement[]],
  ) {
    this.body = h("div", `trace-list trace-${name}`, {
      tabindex: 0,
      role: "group",
      "aria-label": name,
    });
    this.element = h("div", "trace-panel", {}, this.title, this.body);
  }

  show(step: number): void {
    const [title, rows] = this.content(step);
    const { body } = this;
    // A pressed row is about to go, and the focus with it.
    if (body.matches(":focus-within")) body.focus({ preventScroll: true });
    setText(this.title, title);
    body.replaceChildren(...rows);
    const current = rows.find((row) => row.dataset.state === "current");
    if (current) keepInSight(body, current);
  }
}

function row(text: string, aside: string, state: string, go: () => void): HTMLElement {
  const parts = [h("span", "", {}, text), h("span", "note", {}, aside)];
  return button("trace-row", { "data-state": state, title: text, tabindex: -1 }, go, ...parts);
}

export function stackPanel(run: Run, goTo: GoTo): Panel {
  return new Panel("stack", (step) => {
    const stack = run.stackAt(step).reverse();
    const rows = stack.slice(0, MAX_FRAMES).map((call, index) => {
      const inner = stack[index - 1];
      const line = run.lineAt(inner === undefined ? step : run.firstOf(inner) - 1);
      return row(run.labelOf(call), `line ${line}`, index ? "active" : "current", () =>
        goTo(run.firstOf(call)),
      );
    });
    const more = stack.length - MAX_FRAMES;
    if (more > 0) rows.push(h("div", "trace-row note", {}, `and ${grouped(more)} more beneath`));
    return [`Call stack, ${grouped(stack.length)} deep`, rows];
  });
}

export function treePanel(run: Run, goTo: GoTo): Panel {
  return new Panel("tree", (step) => {
    const rows = rowsAt(run, step).map((entry) => {
      const made =
        "call" in entry
          ? row(run.labelOf(entry.call), harvestOf(run, entry.call), entry.state, () =>
              goTo(run.firstOf(entry.call)),
            )
          : row(`⋯ ${entry.note}`, "", "note", () => goTo(entry.step));
      made.style.paddingLeft = `${8 + 14 * entry.indent}px`;
      return made;
    });
    return [
      `Call tree, ${grouped(run.callsBy(step))} of ${grouped(run.data.totals.calls)} calls made`,
      rows,
    ];
  });
}

export function worklistPanel(run: Run): Panel | null {
  const { worklist, texts } = run.data;
  if (!worklist) return null;
  const { name, kind } = worklist;
  const order = { stack: "newest first", queue: "oldest first", list: "as added" }[kind];
  return new Panel("waiting", (step) => {
    const items = run.waitingAt(step);
    const next = (kind === "stack" ? items.toReversed() : items).slice(0, MAX_ITEMS);
    const chips = next.map((item) =>
      h("span", "trace-chip", {}, texts[intAt(worklist.label, item)] ?? ""),
    );
    if (items.length > MAX_ITEMS)
      chips.push(h("span", "note", {}, `and ${grouped(items.length - MAX_ITEMS)} more`));
    return [`The ${kind} “${name}” holds ${grouped(items.length)}, ${order}`, chips];
  });
}

/** What happens at a step, in a sentence. */
export function narrate(run: Run, step: number): string {
  const [label, text] = [run.labelOf(run.callAt(step)), run.textAt(step)];
  const opened = run.openedBy(step) - run.openedBy(step - 1);
  const opens = opened ? ` opens ${opened === 1 ? "a cell" : `${grouped(opened)} cells`}` : "";
  switch (run.eventAt(step)) {
    case Event.CALL:
      return `Call ${label}`;
    case Event.RESUME:
      return `Resume ${label}`;
    case Event.RETURN:
      return `${label} returns ${text}`;
    case Event.YIELD:
      return `${label} yields ${text}`;
    case Event.RAISE:
      return `${text} at line ${run.lineAt(step)}`;
    default:
      return `Line ${run.lineAt(step)}${opens}${text ? `:  ${text}` : ""}`;
  }
}
