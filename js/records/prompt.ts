import { icon } from "../art/icons";
import type { Controls } from "../controls";
import { button, h, setText } from "../dom";
import type { Score } from "../protocol";

const ordinal = (place: number) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** Asks a top-ten winner's name. The kernel already has the score, and checks the name. */
export class NamePrompt {
  private readonly heading = h("div", "hint-text", { role: "status" });
  private readonly input = h("input", "input", {
    type: "text",
    dir: "auto",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "Your name",
    "aria-label": "Your name",
  });
  private readonly problem = h("div", "refusal", { role: "alert" });
  private readonly form: HTMLFormElement;
  private readonly view: HTMLElement;
  readonly element: HTMLElement;
  private score: Score | null = null;

  constructor(
    private readonly controls: Controls,
    private readonly mayTakeFocus: () => boolean,
  ) {
    const save = h("button", "button primary", { type: "submit" }, "Save");
    this.form = h("form", "signing", { novalidate: true }, this.input, save, this.problem);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.score) this.sign(this.score.id, this.input.value);
    });
    const see = () => controls.perform("leaderboards");
    this.view = button("button", { "aria-label": "View the leaderboard" }, see, "View");
    const parts = [icon("trophy"), this.heading, this.view, this.form];
    this.element = h("div", "strip score", { hidden: true }, ...parts);
  }

  update(score: Score | null): void {
    const fresh = score?.id !== this.score?.id;
    // Dealing again should not lose a name that was typed and not yet saved.
    if (fresh && this.score && !this.score.signed && this.input.value !== this.score.name) {
      queueMicrotask(this.sign.bind(this, this.score.id, this.input.value));
    }
    this.score = score;
    this.element.hidden = !score;
    if (!score) return;
    const place = `${ordinal(score.place)} place`;
    if (!score.signed) setText(this.heading, `${place}! Put your name to it.`);
    else if (!this.form.hidden || fresh) {
      this.heading.replaceChildren(`${place}: `, h("bdi", "", {}, score.name));
    }
    this.form.hidden = score.signed;
    this.view.hidden = !score.signed;
    if (!fresh) return;
    this.input.value = score.name;
    this.input.title = `Up to ${score.longest} characters`;
    this.complain("");
    if (!score.signed && this.mayTakeFocus()) {
      this.input.focus({ preventScroll: true });
      this.input.select();
      this.form.scrollIntoView({ block: "nearest" });
    }
  }

  private async sign(score: number, typed: string): Promise<void> {
    // A lone surrogate could not be sent.
    const name = typed.replace(/\p{Surrogate}/gu, "\ufffd");
    const { error } = await this.controls.link.ask({ type: "sign", score, name });
    if (score !== this.score?.id) return;
    this.complain(error ?? "");
    if (error) this.input.focus();
  }

  private complain(problem: string): void {
    setText(this.problem, problem);
    this.input.ariaInvalid = String(problem !== "");
  }
}
