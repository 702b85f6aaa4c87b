import { clamp, context, grouped, h, svg } from "../dom";

export interface Series {
  label: string;
  values: Int32Array;
  /** Of the whole run, which may be longer than the replay. */
  peak: number | null;
}

export const SERIES_COLOURS = ["#f08c00", "#9b59f0", "#1aa37a", "#2f86e8", "#e0529c", "#8a8f98"];
/** Lines differ in pattern too, so that colour is not the only clue. */
const DASHES = [[], [7, 3], [2, 3], [10, 3, 2, 3], [4, 4], [1, 5]];

/** Depth over time. Pressing or dragging it goes to that step. */
export class Chart {
  private readonly canvas = h("canvas");
  private readonly needle = h("div", "trace-needle");
  private readonly slider = h(
    "div",
    "trace-chart",
    { role: "slider", tabindex: 0, "aria-label": "Step", "aria-valuemin": 1 },
    this.canvas,
    this.needle,
  );
  readonly element: HTMLElement;
  private readonly peak: number;
  private width = 1;

  constructor(
    private readonly series: Series[],
    private readonly length: number,
    goTo: (step: number) => void,
  ) {
    const peaks = series.map(({ values }) => values.reduce((a, b) => Math.max(a, b), 0));
    this.peak = Math.max(...peaks, 1);
    const keys = series.map(({ label, peak }, i) => {
      const line = `<path d="M0 3h22" stroke="${SERIES_COLOURS[i]}" stroke-width="2.5" stroke-dasharray="${DASHES[i]}"/>`;
      return h(
        "span",
        "",
        {},
        svg("trace-key", "0 0 22 6", line),
        peak === null ? label : `${label}, peak ${grouped(peak)}`,
      );
    });
    const { slider } = this;
    this.element = h("div", "", {}, slider, h("div", "trace-keys", {}, ...keys));
    slider.ariaValueMax = String(length);
    const go = ({ clientX }: PointerEvent) => {
      const { left, width } = slider.getBoundingClientRect();
      goTo(Math.round(clamp((clientX - left) / width, 0, 1) * (length - 1)));
    };
    slider.addEventListener("pointerdown", (event) => {
      slider.setPointerCapture(event.pointerId);
      go(event);
    });
    slider.addEventListener(
      "pointermove",
      (event) => slider.hasPointerCapture(event.pointerId) && go(event),
    );
  }

  fit(): void {
    const ratio = devicePixelRatio;
    this.width = Math.max(this.slider.clientWidth, 1);
    const height = Math.max(this.slider.clientHeight, 1);
    Object.assign(this.canvas, { width: this.width * ratio, height: height * ratio });
    const pen = context(this.canvas);
    pen.scale(ratio, ratio);
    pen.lineJoin = "round";
    this.series.forEach(({ values }, index) => {
      pen.beginPath();
      // Each column of pixels shows the most that any of its steps had, so that no peak is lost.
      let x = 0;
      for (; x < this.width; x++) {
        const [from, to] = [x, x + 1].map((edge) =>
          Math.round((edge / this.width) * (this.length - 1)),
        );
        const part = values.subarray(from, Math.max(to ?? 0, (from ?? 0) + 1));
        if (!part.length) break;
        pen.lineTo(
          x + 0.5,
          height - 1 - (part.reduce((a, b) => Math.max(a, b)) / this.peak) * (height - 8),
        );
      }
      pen.strokeStyle = SERIES_COLOURS[index] ?? "";
      pen.lineWidth = 1.5;
      pen.setLineDash(DASHES[index] ?? []);
      pen.stroke();
      pen.lineTo(x, height);
      pen.lineTo(0, height);
      pen.fillStyle = `${SERIES_COLOURS[index]}22`;
      pen.fill();
    });
  }

  show(step: number): void {
    this.slider.ariaValueNow = String(step + 1);
    this.needle.style.translate = `${(step / Math.max(this.length - 1, 1)) * (this.width - 2)}px`;
  }
}
