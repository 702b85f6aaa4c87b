import { counted } from "../assist/wording";
import { button, h, setAttribute, setText } from "../dom";
import type { Shown } from "../frames";
import { duration } from "../records/figures";
import type { Store } from "../store";
import { tool } from "./tool";

/** The line beneath the board, and the tone that it is shown in. */
function statusOf(frame: Shown, kernel: Store["kernel"], flagMode: boolean): [string, string] {
  if (kernel.lost) return ["The kernel has gone. Run this cell again to play.", "wait"];
  if (frame.search) return ["The clock starts once the board is found.", ""];
  if (kernel.slow) {
    const moves = frame.clicks.length;
    if (!kernel.alive)
      return ["Waiting for a kernel. If none is busy, run this cell to play.", "wait"];
    if (!moves) return ["The kernel is busy.", "wait"];
    return [`The kernel is busy. ${moves} move${moves > 1 ? "s are" : " is"} waiting.`, "wait"];
  }
  if (frame.review)
    return [
      frame.review.move
        ? "The board is as it was before the ringed move."
        : "The board is as the last move left it.",
      "",
    ];
  if (frame.arcade?.wheel) return ["The clock is stopped.", ""];
  const spared = frame.arcade?.spared;
  if (spared?.fresh && !frame.paused) {
    return [
      spared.chord
        ? "Saved! A flag beside the heart is wrong."
        : "Saved! The heart covers that mine.",
      "won",
    ];
  }
  const time = duration(frame.elapsed);
  if (frame.status === "won") return [`Cleared in ${time}.`, "won"];
  if (frame.status === "lost") return [`Lost after ${time}. Click the face to play again.`, "lost"];
  if (frame.status === "position") return ["A position: it has no layout to play.", ""];
  if (frame.paused) return ["The clock is stopped.", ""];
  if (flagMode) return ["Flag mode: a click or a tap flags.", ""];
  if (frame.status === "ready") return ["Open any cell to start.", ""];
  return [`${counted(frame.safe_left, "safe cell")} to go.`, ""];
}

/** How the game stands, whether it ranks, and any error from the kernel. */
export class Footer {
  private readonly status = h("div", "status", { role: "status" });
  private readonly unranked = h("div", "unranked", { role: "status", hidden: true });
  private readonly review: HTMLElement;
  private readonly summary = h("summary");
  private readonly details = h("pre");
  private readonly error: HTMLElement;
  readonly element: HTMLElement;

  constructor(
    private readonly store: Store,
    review: () => void,
  ) {
    this.review = button(
      "button invite",
      { title: "Review the moves (R)" },
      review,
      "Review the moves",
    );
    const dismiss = tool("close", "Dismiss the error", "", () =>
      store.dispatch({ type: "dismiss-error" }),
    );
    const report = h("details", "", {}, this.summary, this.details);
    this.error = h("div", "error", { role: "alert", hidden: true }, report, dismiss);
    this.element = h(
      "div",
      "footer",
      {},
      this.status,
      h("div", "notes", {}, this.unranked, this.review),
      this.error,
    );
  }

  update(frame: Shown, flagMode: boolean): void {
    const [text, tone] = statusOf(frame, this.store.kernel, flagMode);
    setText(this.status, text);
    setAttribute(this.status, "data-tone", tone);
    this.unranked.hidden = !frame.unranked || Boolean(frame.review);
    setText(this.unranked, frame.unranked ? `Unranked: ${frame.unranked}` : "");
    this.review.hidden = !frame.can_review || Boolean(frame.review);
    this.error.hidden = !frame.error;
    setText(this.summary, frame.error?.summary ?? "");
    setText(this.details, frame.error?.details ?? "");
  }
}
