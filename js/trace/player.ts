import { PALETTES } from "../art/palette";
import { grouped, h, setAttribute, setText } from "../dom";
import { shield } from "../input/shield";
import { hostIsDark, watchHostTheme } from "../theme";
import { watchWidth } from "../width";
import { TraceBoard } from "./board";
import { Chart, type Series } from "./chart";
import { narrate, stackPanel, treePanel, worklistPanel } from "./panels";
import type { Recording } from "./recording";
import { Run } from "./run";
import { Source } from "./source";
import { Transport } from "./transport";

/** One run's part of the player. */
interface Lane {
  run: Run;
  board: TraceBoard;
  /** The box that the board has to fit. */
  place: HTMLElement;
  /** `scroll` measures the page, so it waits for every `show`: one layout then serves all. */
  parts: { show(step: number): void; scroll?(): void }[];
}

/** Plays one run in detail, or several side by side. */
export class Player {
  private readonly root = h("div", "", {
    class: "ipymines ipymines-trace",
    tabindex: 0,
    role: "group",
    "aria-label": "Trace player",
  });
  private readonly transport: Transport;
  private readonly chart: Chart;
  private readonly lanes: Lane[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly recording: Recording,
    signal: AbortSignal,
  ) {
    const { root } = this;
    const runs = recording.runs.map((data) => new Run(data));
    const length = Math.max(...runs.map((run) => run.length));
    this.transport = new Transport(runs, length, () => this.show(), signal);
    this.chart = new Chart(seriesOf(runs), length, (step) => this.transport.goTo(step));
    const [only] = runs;
    const parts = only && runs.length === 1 ? this.inDetail(only) : this.sideBySide(runs);
    root.append(h("div", "trace-card", {}, ...parts));
    host.append(root);

    shield(root, (event) => this.transport.handleKey(event), signal);
    // After a click on a button, Space should play, not press that button again.
    root.addEventListener("click", ({ detail, target }) => {
      if (detail && target instanceof HTMLButtonElement) root.focus({ preventScroll: true });
    });
    watchHostTheme(() => this.show(), signal);
    watchWidth(root, () => this.fit(), signal);
    signal.addEventListener("abort", () => root.remove());
    this.fit();
    // A run that went wrong opens where that shows.
    this.transport.goTo(runs.length === 1 && !only?.data.right ? length : 0);
  }

  private lane(run: Run, ...parts: Lane["parts"]): Lane {
    const board = new TraceBoard(this.recording, run);
    const lane = { run, board, place: h("div", "trace-place", {}, board.element), parts };
    this.lanes.push(lane);
    return lane;
  }

  private inDetail(run: Run): HTMLElement[] {
    const { name, totals, printed, cutShort, functions } = run.data;
    const goTo = (step: number) => this.transport.goTo(step);
    const source = new Source(run);
    const story = h("div", "trace-story", { role: "status" });
    const tree = totals.calls > 1 ? treePanel(run, goTo) : null;
    const panels = [stackPanel(run, goTo), worklistPanel(run), tree].filter(
      (panel) => panel !== null,
    );
    const lane = this.lane(run, source, ...panels, {
      show: (step) => setText(story, narrate(run, step)),
    });
    const cells = functions
      .filter(({ coordinates }) => coordinates.length)
      .map(({ name, coordinates }) => `${name}: ${coordinates.join(", ")}`);
    const notes = [
      cutShort && "The run went on after the replay's last step, which shows the final board.",
      run.data.missed.byteLength > 0 && "At the end, missed cells are dashed.",
      run.data.extra.byteLength > 0 && "Cells that should have stayed covered are struck through.",
      run.data.worklist && `Purple dots are the cells in “${run.data.worklist.name}”.`,
      cells.length > 0 && `The orange cell follows ${cells.join("; ")}.`,
    ];
    const output = h(
      "details",
      "trace-printed",
      { hidden: !printed },
      h("summary", "", {}, "What it printed"),
      h("pre", "", {}, printed),
    );
    return [
      h(
        "div",
        "trace-head",
        {},
        h("span", "title", {}, name),
        h("span", "note", {}, `from (${this.recording.start.join(", ")})`),
        verdictOf(run),
      ),
      this.transport.element,
      this.chart.element,
      h("div", "trace-main", {}, lane.place, h("div", "trace-reading", {}, source.element, story)),
      h("div", "trace-panels", {}, ...panels.map((panel) => panel.element)),
      h("div", "note", {}, notes.filter(Boolean).join(" ")),
      output,
    ];
  }

  private sideBySide(runs: Run[]): HTMLElement[] {
    const cards = runs.map((run) => {
      const { name, totals, worklist, right } = run.data;
      const figures: [string, (step: number) => number | undefined, string][] = [
        ["Steps", (step) => step + 1, `of ${grouped(run.length)}`],
        ["Calls", (step) => run.callsBy(step), `of ${grouped(totals.calls)}`],
        ["Depth", (step) => run.depths[step], `peak ${grouped(totals.depth)}`],
        [
          `In ${worklist?.kind ?? "list"}`,
          (step) => run.sizes[step],
          `peak ${grouped(totals.waiting)}`,
        ],
      ];
      const lane = this.lane(run);
      const table = h("div", "trace-figures");
      for (const [label, read, total] of figures.slice(0, worklist ? 4 : 3)) {
        const now = h("b", "", {}, "0");
        lane.parts.push({ show: (step) => setText(now, grouped(read(step) ?? 0)) });
        table.append(h("span", "", {}, label), now, h("span", "note", {}, total));
      }
      return h(
        "div",
        "trace-lane",
        {},
        h("div", "title", {}, name),
        lane.place,
        table,
        ...(right ? [] : [verdictOf(run)]),
      );
    });
    return [this.transport.element, this.chart.element, h("div", "trace-lanes", {}, ...cards)];
  }

  private fit(): void {
    for (const { board, place } of this.lanes) board.fit(place.clientWidth, 340);
    this.chart.fit();
    this.show();
  }

  private show(): void {
    const theme = hostIsDark(this.host) ? "dark" : "light";
    const { step } = this.transport;
    setAttribute(this.root, "data-theme", theme);
    this.chart.show(step);
    for (const { run, board, parts } of this.lanes) {
      const own = Math.min(step, run.length - 1);
      board.paint(own, PALETTES[theme]);
      for (const part of own < 0 ? [] : parts) part.show(own);
    }
    this.root.dataset.step = String(step);
    for (const part of this.lanes.flatMap(({ parts }) => parts)) part.scroll?.();
  }
}

function verdictOf({ data }: Run): HTMLElement {
  const text = `${data.right ? "✓" : "✗"} ${data.verdict}`.split("`");
  const parts = text.map((part, index) => (index % 2 ? h("code", "", {}, part) : part));
  return h("div", "trace-verdict", { "data-right": String(data.right) }, ...parts);
}

/** One run shows its depth and its stack or queue. Several each show whichever is the larger. */
function seriesOf(runs: Run[]): Series[] {
  return runs.flatMap(({ data: { name, worklist, totals }, depths, sizes }) => {
    const depth = { label: "call depth", values: depths };
    const waiting = worklist ? [{ label: `size of the ${worklist.kind}`, values: sizes }] : [];
    if (runs.length === 1) return [depth, ...waiting];
    const { label, values } = (totals.waiting >= totals.depth && waiting[0]) || depth;
    return [{ label: `${name}: ${label}`, values }];
  });
}
