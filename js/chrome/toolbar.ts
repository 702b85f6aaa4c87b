import { icon } from "../art/icons";
import type { Controls } from "../controls";
import { button, h, setText } from "../dom";
import { levelMenu, levelTitle, mainMenu } from "../panels/menus";
import type { Popup } from "../panels/popup";
import { type Frame, inPlay } from "../protocol";
import { tool } from "./tool";

/** The row of buttons at the top. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly menu: HTMLButtonElement;
  flagMode = false;
  private readonly levelName = h("span");
  private readonly level: HTMLButtonElement;
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private readonly pause: HTMLButtonElement;
  private readonly flag: HTMLButtonElement;

  constructor(controls: Controls, popup: Popup) {
    const levels = () => popup.toggle(this.level, () => levelMenu(controls, popup));
    this.level = button("level", { title: "Level" }, levels, this.levelName, icon("chevron"));
    this.menu = tool("menu", "Menu", "", () =>
      popup.toggle(this.menu, () => mainMenu(controls, popup)),
    );
    for (const opener of [this.level, this.menu]) {
      opener.ariaHasPopup = "menu";
      opener.ariaExpanded = "false";
    }
    this.undo = tool("undo", "Undo", "U", () => controls.perform("undo"));
    this.redo = tool("redo", "Redo", "Y", () => controls.perform("redo"));
    this.pause = tool("pause", "Pause", "P", () => controls.perform("pause"));
    this.flag = tool("flag", "Flag mode", "", () => {
      this.flagMode = !this.flagMode;
      this.flag.ariaPressed = String(this.flagMode);
    });
    this.flag.ariaPressed = "false";
    this.element = h(
      "div",
      "toolbar",
      {},
      this.level,
      this.undo,
      this.redo,
      this.flag,
      this.pause,
      this.menu,
    );
  }

  update(frame: Frame): void {
    setText(
      this.levelName,
      frame.level ? levelTitle(frame.level) : `${frame.rows} × ${frame.cols}`,
    );
    this.level.disabled = this.flag.disabled = frame.status === "position";
    this.undo.disabled = !frame.canUndo || frame.paused;
    this.redo.disabled = !frame.canRedo || frame.paused;
    this.pause.disabled = !inPlay(frame);
    this.pause.ariaPressed = String(frame.paused);
  }
}
