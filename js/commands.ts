import { anticipate, awaitsResize } from "./anticipate";
import { meaningOf, type Step, type Verb } from "./input/keys";
import { bindMouse } from "./input/mouse";
import { isTextField, shield } from "./input/shield";
import type { Target } from "./input/target";
import { bindTouch } from "./input/touch";
import { bindZoom } from "./input/zoom";
import { helpDialog } from "./panels/help";
import { mainMenu } from "./panels/menus";
import { type Action, type Cell, inPlay } from "./protocol";
import { leaderboardsPage } from "./records/pages";
import type { View } from "./view";

/** What the player's keys, clicks and buttons do to one view. */
export class Commands {
  constructor(private readonly view: View) {}

  perform(verb: Verb, at = performance.now()): void {
    const { link, frame, stage, fitting, fullscreen, selector, popup, toolbar } = this.view;
    switch (verb) {
      case "open":
      case "flag":
        if (selector.on) selector.press(verb === "open" ? "add" : "remove");
        else if (link.willBePaused(frame.paused)) link.send({ type: "resume" }, at);
        else if (stage.cursor.show()) {
          this.play(verb === "open" ? "reveal-or-chord" : "flag", stage.cursor.cell, at);
        }
        break;
      case "undo":
      case "redo":
        if (stage.playable) link.send({ type: verb }, at);
        break;
      case "deal":
        link.send({ type: "deal", options: {} }, at);
        break;
      case "pause":
        if (inPlay(anticipate(frame, link)) && !frame.arcade?.wheel)
          link.send({ type: link.willBePaused(frame.paused) ? "resume" : "pause" }, at);
        break;
      case "hint":
      case "chances":
      case "bot":
        this.view.assistant.perform(verb, anticipate(frame, link));
        break;
      case "boost":
        if (frame.arcade?.cheats) link.send({ type: "boost" }, at);
        break;
      case "review":
        if (frame.review) link.send({ type: "end-review" });
        else if (frame.canReview) link.send({ type: "review", move: null });
        break;
      case "select":
        selector.switch(!selector.on);
        break;
      case "leaderboards":
        popup.toggle(toolbar.menu, () => mainMenu(this.view, popup));
        popup.visit(leaderboardsPage(this.view, popup));
        break;
      case "fullscreen":
        fullscreen.set(!fullscreen.active);
        break;
      case "escape":
        this.escape();
        break;
      case "zoom-in":
      case "zoom-out":
        fitting.zoomOneStep(verb === "zoom-in" ? 1 : -1);
        break;
      case "zoom-reset":
        fitting.forgetZoom();
        fitting.fit([0.5, 0.5]);
        break;
      case "help":
        popup.toggle(toolbar.menu, () => helpDialog(popup));
    }
  }

  /** Ends the latest thing that can be ended. */
  private escape(): void {
    const { frame, link, selector, assistant, fullscreen } = this.view;
    if (selector.cancel()) return;
    if (selector.on) selector.switch(false);
    else if (frame.review) link.send({ type: "end-review" });
    else if (!assistant.escape(frame)) fullscreen.set(false);
  }

  private step([down, across]: Step): void {
    const { frame, stage, selector, review } = this.view;
    this.view.focusBoard();
    if (frame.review && !selector.on) review.step(across || down);
    else {
      stage.moveCursor(down, across);
      selector.extend(stage.cursor.cell);
    }
  }

  private play(type: Action, [row, col]: Cell, at: number): void {
    if (!this.view.stage.playable || awaitsResize(this.view.link)) return;
    this.view.link.send({ type, row, col }, at);
    this.view.stage.paint();
    this.view.updateFooter();
  }

  bind(signal: AbortSignal): void {
    const { root, stage } = this.view;
    const { viewport } = stage;
    const target: Target = {
      canvas: viewport.canvas,
      flagMode: () => this.view.toolbar.flagMode,
      cellAt: (pointer) => viewport.cellAt(pointer),
      isOpen: (cell) => stage.codeAt(...cell) >= 0,
      point: (hover, press) => {
        stage.point(hover, press);
        this.view.scoreboard.setPressing(press !== null && stage.playable);
      },
      play: (action, cell, at) => {
        stage.cursor.hideAt(cell);
        this.play(action, cell, at);
      },
    };
    bindMouse(target, viewport.element, signal);
    bindTouch(target, signal);
    bindZoom(viewport.element, {
      enabled: () => viewport.scrolls || this.view.frame.minimap !== null || this.view.isFullscreen,
      zoomBy: (factor, about) => this.view.fitting.zoomBy(factor, viewport.sharesAt(about)),
    });
    shield(root, (event) => this.handleKey(event), signal);
    viewport.canvas.addEventListener("keyup", ({ key }) => {
      // These are the keys that can bring the focus here, and the cursor is what shows it.
      if (stage.cursor.shown || !["Tab", "Escape", "Enter", " "].includes(key)) return;
      stage.cursor.show();
      stage.paint();
    });
    root.addEventListener("click", (event) => {
      // After a click on a button, Space and Enter should play, not press that button again.
      if (
        event.detail &&
        !this.view.popup.isOpen &&
        !root.querySelector("input:focus") &&
        !this.view.footer.element.contains(event.target as Node)
      ) {
        this.view.focusBoard();
      }
      this.view.updateFooter();
    });
  }

  private handleKey(event: KeyboardEvent): void {
    if (this.view.popup.isOpen) {
      this.view.popup.handleKey(event);
      return;
    }
    const meaning = meaningOf(event);
    if (isTextField(event.target) && meaning !== "deal" && meaning !== "escape") return;
    const onBoard =
      event.target === this.view.stage.viewport.canvas || event.target === this.view.root;
    if (!meaning || (!onBoard && (meaning === "open" || meaning === "flag"))) return;
    event.preventDefault();
    if (typeof meaning !== "string") this.step(meaning);
    else if (!event.repeat || /do$|^zoom/.test(meaning)) this.perform(meaning, event.timeStamp);
  }
}
