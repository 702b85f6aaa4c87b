import { face, type Mood } from "../art/face";
import { button, h } from "../dom";
import type { Frame } from "../protocol";
import { Readout } from "./readout";

/** The mine counter, the face and the timer. */
export class Scoreboard {
  private readonly counter = new Readout("counter", "flag", "Mines left");
  private readonly timer = new Readout("timer", "clock", "Seconds");
  private readonly face: HTMLButtonElement;
  readonly element: HTMLElement;
  private tick: ReturnType<typeof setTimeout> | undefined;
  private resting: Mood = "smile";
  private pressing = false;

  constructor(newGame: () => void, signal: AbortSignal) {
    this.face = button("face", { "aria-label": "New game", title: "New game (F2)" }, newGame);
    this.element = h("div", "scoreboard", {}, this.counter.element, this.face, this.timer.element);
    signal.addEventListener("abort", () => clearTimeout(this.tick));
  }

  /** `live` is false for a frame that may be old, whose clock must not be run on. */
  update(frame: Frame, live: boolean): void {
    this.counter.show(frame.minesLeft);
    this.face.disabled = frame.status === "position";
    this.resting = frame.status === "won" ? "cool" : frame.status === "lost" ? "dead" : "smile";
    this.setPressing(this.pressing);
    const received = performance.now();
    const count = (seconds: number) => {
      this.timer.show(Math.floor(seconds));
      if (!frame.running || !live) return;
      const next = () => count(frame.elapsed + (performance.now() - received) / 1e3);
      this.tick = setTimeout(next, 1e3 * (1 - (seconds % 1)) + 1);
    };
    clearTimeout(this.tick);
    count(frame.elapsed);
  }

  setPressing(pressing: boolean): void {
    this.pressing = pressing;
    const mood = pressing && this.resting === "smile" ? "gasp" : this.resting;
    if (this.face.dataset.mood === mood) return;
    this.face.dataset.mood = mood;
    this.face.replaceChildren(face(mood));
  }
}
