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
  /** When the clock read 0, by `performance.now`. */
  private zero = 0;
  private resting: Mood = "smile";
  private pressing = false;

  constructor(newGame: () => void, signal: AbortSignal) {
    this.face = button("face", { "aria-label": "New game", title: "New game (F2)" }, newGame);
    this.element = h("div", "scoreboard", {}, this.counter.element, this.face, this.timer.element);
    signal.addEventListener("abort", () => clearTimeout(this.tick));
  }

  /** Takes the clock from a frame that has just come. */
  setClock({ elapsed }: Frame): void {
    this.zero = performance.now() - elapsed * 1e3;
    this.timer.show(Math.floor(elapsed));
  }

  /** The game's clock, as of now. */
  read({ running, elapsed }: Frame): number {
    return running ? (performance.now() - this.zero) / 1e3 : elapsed;
  }

  /** `live` is false when the kernel's clock may not be running, whatever the frame says. */
  update(frame: Frame, live: boolean): void {
    this.counter.show(frame.minesLeft);
    this.face.disabled = frame.status === "position";
    this.resting = frame.status === "won" ? "cool" : frame.status === "lost" ? "dead" : "smile";
    this.setPressing(this.pressing);
    const count = () => {
      const milliseconds = performance.now() - this.zero;
      this.timer.show(Math.floor(milliseconds / 1e3));
      this.tick = setTimeout(count, 1001 - (milliseconds % 1e3));
    };
    clearTimeout(this.tick);
    if (live && frame.running && !frame.paused) count();
  }

  setPressing(pressing: boolean): void {
    this.pressing = pressing;
    const mood = pressing && this.resting === "smile" ? "gasp" : this.resting;
    if (this.face.dataset.mood === mood) return;
    this.face.dataset.mood = mood;
    this.face.replaceChildren(face(mood));
  }
}
