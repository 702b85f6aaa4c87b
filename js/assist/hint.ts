import { icon } from "../art/icons";
import { tool } from "../chrome/tool";
import { h, setAttribute, setText } from "../dom";
import type { Link } from "../link";
import type { Frame } from "../protocol";

/** A hint's sentence. The rings on the board are in board/marks.ts. */
export class HintCard {
  private readonly text = h("div", "hint-text", { role: "status" });
  readonly element: HTMLElement;

  constructor(link: Link) {
    const close = tool("close", "Hide the hint", "Esc", () => link.send({ type: "hide-hint" }));
    this.element = h("div", "strip hint", { hidden: true }, icon("bulb"), this.text, close);
  }

  update({ hint, paused }: Frame): void {
    this.element.hidden = !hint || paused;
    const answer = hint?.answer;
    setText(this.text, hint ? (answer?.reason ?? "Thinking…") : "");
    const tone = !answer ? "thinking" : !answer.cell ? "none" : answer.safe ? "safe" : "guess";
    setAttribute(this.element, "data-tone", tone);
  }
}
