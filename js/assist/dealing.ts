import { button, h, setAttribute, setText } from "../dom";
import type { Link } from "../link";
import type { Frame } from "../protocol";

/** Covers the board while a no-guess layout is searched for. */
export class DealingCover {
  private readonly done = h("div");
  private readonly bar = h(
    "div",
    "progress",
    { role: "progressbar", "aria-label": "Search" },
    this.done,
  );
  private readonly note = h("div", "note");
  private readonly cancel: HTMLElement;
  readonly element: HTMLElement;

  constructor(link: Link) {
    this.cancel = button(
      "button",
      { title: "Cancel (Esc)" },
      () => link.send({ type: "stop" }),
      "Cancel",
    );
    const title = h("div", "title", {}, "Finding a no-guess board");
    const box = h("div", "dealing-box", {}, title, this.bar, this.note, this.cancel);
    this.element = h("div", "dealing", { hidden: true }, box);
  }

  update({ dealing }: Frame): void {
    this.element.hidden = !dealing;
    const percent = Math.floor((dealing?.share ?? 0) * 100);
    this.done.style.width = `${percent}%`;
    setAttribute(this.bar, "aria-valuenow", String(percent));
    // A call from Python holds the game, so only an interrupt can reach it.
    this.cancel.hidden = !dealing?.cell;
    setText(
      this.note,
      dealing?.cell ? `${percent}%` : `${percent}% · To cancel, interrupt the kernel.`,
    );
  }
}
