import { tool } from "../chrome/tool";
import { button, clamp, grouped, h, setAttribute, setText, titled } from "../dom";
import type { Frame, ReviewShown } from "../protocol";
import type { Store } from "../store";
import { commentOn } from "./verdicts";

/** Scrubs through a game's moves. The kernel sends the board as it was before each. */
export class ReviewBar {
  private readonly verdict = h("b", "verdict");
  private readonly comment = h("span");
  private readonly counter = h("span", "note");
  private readonly slider = h("input", "", { type: "range", min: 0, "aria-label": "Move" });
  private readonly ticks = h("div", "ticks");
  private readonly playOn: HTMLButtonElement;
  private readonly next: HTMLButtonElement;
  readonly element: HTMLElement;
  private review: ReviewShown | null = null;

  constructor(private readonly store: Store) {
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));
    const playOn = () => store.dispatch({ type: "play-from", move: this.at });
    this.playOn = button("button", {}, playOn, "Play from here");
    this.next = button("button", {}, () => this.goToNextRisk(), "Next guess");
    this.element = h(
      "div",
      "strip review",
      { role: "group", "aria-label": "Review", hidden: true },
      h(
        "div",
        "review-row",
        {},
        tool("back", "Previous move", "←", () => this.step(-1)),
        h("div", "track", {}, this.ticks, this.slider),
        tool("forward", "Next move", "→", () => this.step(1)),
        tool("close", "End the review", "Esc", () => store.dispatch({ type: "end-review" })),
      ),
      h("div", "review-row", {}, this.counter, this.next, this.playOn),
      h("div", "hint-text", { role: "status" }, this.verdict, this.comment),
    );
  }

  private get at(): number {
    return this.store.shown.wanted.reviewAt ?? 0;
  }

  step(moves: number): void {
    this.goTo(this.at + moves);
  }

  private goToNextRisk(): void {
    const moves = this.review?.risky.map(([move]) => move) ?? [];
    this.goTo(moves.find((move) => move > this.at) ?? moves[0] ?? this.at);
  }

  private goTo(move: number): void {
    this.store.dispatch({ type: "review-move", move: clamp(move, 0, this.review?.moves ?? 0) });
  }

  update({ review, status }: Frame): void {
    const { element, slider, ticks } = this;
    this.review = review;
    element.hidden = !review;
    if (!review) {
      ticks.replaceChildren();
      return;
    }
    const { at, moves, risky, judgement } = review;
    const where = at < moves ? `Move ${grouped(at + 1)} of ${grouped(moves)}` : "The end";
    Object.assign(slider, { max: moves, value: this.at, ariaValueText: where });
    setText(this.counter, where);
    setText(this.verdict, judgement ? `${titled(judgement.verdict)}. ` : "");
    setText(this.comment, commentOn(review, status === "ready"));
    setAttribute(element, "data-verdict", judgement?.verdict ?? "");
    for (const [move, verdict] of risky.slice(ticks.childElementCount)) {
      const tick = ticks.appendChild(h("i", "", { "data-verdict": verdict }));
      tick.style.left = `${(100 * move) / moves}%`;
    }
    this.playOn.disabled = status === "won" || status === "lost";
    this.next.disabled = !risky.length;
  }
}
