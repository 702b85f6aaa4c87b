import { button, grouped, h, setAttribute, setText } from "../dom";
import { Event } from "./recording";
import { intAt, type Run } from "./run";
import { keepInSight } from "./source";
import { harvestOf, rowsAt } from "./tree";

const MAX_FRAMES = 24;
const MAX_ITEMS = 48;

type GoTo = (step: number) => void;

/** A line of a panel. One with a `step` is a button that goes there. */
interface Entry {
  text: string;
  aside?: string;
  state?: string;
  step?: number;
  indent?: number;
}

/** A titled list. Its elements are kept from step to step, since new ones are slow to style. */
export class Panel {
  private readonly title = h("div", "trace-title");
  private readonly body: HTMLElement;
  readonly element: HTMLElement;
  private readonly slots: { element: HTMLElement; text: Text; aside: Text }[] = [];
  private entries: Entry[] = [];

  constructor(
    name: string,
    private readonly goTo: GoTo | null,
    private readonly content: (step: number) => [title: string, entries: Entry[]],
  ) {
    this.body = h("div", `trace-list trace-${name}`, {
      tabindex: 0,
      role: "group",
      "aria-label": name,
    });
    this.element = h("div", "trace-panel", {}, this.title, this.body);
  }

  show(step: number): void {
    const [title, entries] = this.content(step);
    this.entries = entries;
    setText(this.title, title);
    entries.forEach(({ text, aside = "", state = "", indent = 0 }, index) => {
      const slot = this.slots[index] ?? this.addSlot(index);
      if (slot.text.data !== text) slot.text.data = text;
      if (slot.aside.data !== aside) slot.aside.data = aside;
      setAttribute(slot.element, "data-state", state);
      if (this.goTo) setAttribute(slot.element, "style", `padding-left:${8 + 14 * indent}px`);
      if (!slot.element.parentNode) this.body.append(slot.element);
    });
    for (const { element } of this.slots.slice(entries.length)) element.remove();
  }

  scroll(): void {
    keepInSight(this.body, this.body.querySelector<HTMLElement>("[data-state=current]"));
  }

  private addSlot(index: number) {
    const [text, aside] = [new Text(), new Text()];
    const go = () => {
      const step = this.entries[index]?.step;
      // The pressed row may go, and the focus must not go with it.
      this.body.focus({ preventScroll: true });
      if (step !== undefined) this.goTo?.(step);
    };
    const element = this.goTo
      ? button(
          "trace-row",
          { tabindex: -1 },
          go,
          h("span", "", {}, text),
          h("span", "note", {}, aside),
        )
      : h("span", "trace-chip", {}, text);
    const slot = { element, text, aside };
    this.slots.push(slot);
    return slot;
  }
}

export function stackPanel(run: Run, goTo: GoTo): Panel {
  return new Panel("stack", goTo, (step) => {
    const stack = run.stackAt(step).reverse();
    const entries = stack.slice(0, MAX_FRAMES).map((call, index): Entry => {
      const inner = stack[index - 1];
      const line = run.lineAt(inner === undefined ? step : run.firstOf(inner) - 1);
      const state = index ? "active" : "current";
      return { text: run.labelOf(call), aside: `line ${line}`, state, step: run.firstOf(call) };
    });
    const next = stack[MAX_FRAMES];
    if (next !== undefined) {
      const text = `⋯ ${grouped(stack.length - MAX_FRAMES)} more beneath`;
      entries.push({ text, state: "note", step: run.firstOf(next) });
    }
    return [`Call stack, ${grouped(stack.length)} deep`, entries];
  });
}

export function treePanel(run: Run, goTo: GoTo): Panel {
  return new Panel("tree", goTo, (step) => {
    const entries = rowsAt(run, step).map((row): Entry => {
      if ("note" in row) return { ...row, text: `⋯ ${row.note}`, state: "note" };
      const { call } = row;
      return {
        ...row,
        text: run.labelOf(call),
        aside: harvestOf(run, call),
        step: run.firstOf(call),
      };
    });
    const made = `${grouped(run.callsBy(step))} of ${grouped(run.data.totals.calls)}`;
    return [`Call tree, ${made} calls made`, entries];
  });
}

export function worklistPanel(run: Run): Panel | null {
  const { worklist, texts } = run.data;
  if (!worklist) return null;
  const { name, kind } = worklist;
  const order = { stack: "newest first", queue: "oldest first", list: "as added" }[kind];
  return new Panel("waiting", null, (step) => {
    const items = run.waitingAt(step);
    const next = (kind === "stack" ? items.toReversed() : items).slice(0, MAX_ITEMS);
    const entries = next.map((item) => ({ text: texts[intAt(worklist.label, item)] ?? "" }));
    if (items.length > MAX_ITEMS)
      entries.push({ text: `${grouped(items.length - MAX_ITEMS)} more` });
    return [`The ${kind} “${name}” holds ${grouped(items.length)}, ${order}`, entries];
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
