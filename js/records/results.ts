import { icon } from "../art/icons";
import { skinPicture } from "../art/skins";
import { tool } from "../chrome/tool";
import type { Controls } from "../controls";
import { button, h, setText, titled } from "../dom";
import type { Frame, Result, Skin } from "../protocol";
import { bestOf, figuresOf } from "./figures";
import { NamePrompt } from "./prompt";

const MEANINGS: Record<string, string> = {
  "3BV": "The fewest left clicks that clear this board",
  Efficiency: "3BV for each click that you made",
};

/** The parts of a game's result, which the footer lays out, and any trouble with the records. */
export class Results {
  private readonly figures = h("div", "figures");
  private readonly prompt: NamePrompt;
  private readonly unlocks = h("div", "", { role: "status" });
  private readonly troubleText = h("div", "hint-text");
  readonly trouble: HTMLElement;
  readonly best = h("div", "best");
  readonly element: HTMLElement;
  private shown = "";

  constructor(
    private readonly controls: Controls,
    mayTakeFocus: () => boolean,
  ) {
    const dismiss = () => controls.store.dispatch({ type: "dismiss-trouble" });
    const close = tool("close", "Dismiss this message", "", dismiss);
    this.prompt = new NamePrompt(controls, mayTakeFocus);
    this.trouble = h("div", "strip trouble", { role: "alert" }, this.troubleText, close);
    this.element = h("div", "results", {}, this.figures, this.prompt.element, this.unlocks);
  }

  update({ result, review, trouble, skin, status, unranked }: Frame): void {
    this.trouble.hidden = !trouble;
    setText(this.troubleText, trouble ?? "");
    this.element.hidden = !result || Boolean(review);
    const [best, isNew] =
      result && !review ? bestOf(result, status === "won" && !unranked) : ["", false];
    setText(this.best, best);
    this.best.toggleAttribute("data-new", isNew);
    this.prompt.update(result?.score ?? null);
    const shown = JSON.stringify([result, skin]);
    if (result && shown !== this.shown) this.show(result, skin);
    this.shown = shown;
  }

  private show(result: Result, worn: string): void {
    this.figures.replaceChildren(
      ...figuresOf(result).map(([name, value]) =>
        h("div", "", { title: MEANINGS[name] }, h("span", "note", {}, name), h("b", "", {}, value)),
      ),
    );
    this.unlocks.replaceChildren(...result.unlocked.map((skin) => this.notice(skin, worn)));
  }

  private notice({ name, goal }: Skin, worn: string): HTMLElement {
    const wear = () => this.controls.store.dispatch({ type: "wear-skin", skin: name });
    const text = [h("b", "", {}, `${titled(name)} skin unlocked`), h("span", "note", {}, goal)];
    return h(
      "div",
      "strip unlock",
      {},
      skinPicture(name),
      h("div", "hint-text", {}, ...text),
      name === worn
        ? h("span", "worn", { title: "In use" }, icon("check"))
        : button("button", { "aria-label": `Use the ${name} skin` }, wear, "Use"),
    );
  }
}
