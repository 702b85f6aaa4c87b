import { awaitsResize } from "../anticipate";
import { icon } from "../art/icons";
import { counted } from "../assist/wording";
import type { Stage } from "../board/stage";
import type { Drag } from "../board/veneer";
import { tool } from "../chrome/tool";
import { button, clamp, h, setText } from "../dom";
import type { Link } from "../link";
import type { Cell, Frame } from "../protocol";

type Modifiers = Pick<MouseEvent, "shiftKey" | "altKey">;

const howOf = ({ shiftKey, altKey }: Modifiers): Drag["how"] =>
  altKey ? "remove" : shiftKey ? "add" : "only";

/** The select tool. While it is on, a sheet over the board takes the pointer from the game. */
export class Selector {
  private readonly sheet = h("div", "sheet", { hidden: true });
  private readonly text = h("div", "hint-text", { role: "status" });
  private readonly clear: HTMLButtonElement;
  readonly element: HTMLElement;
  private drag: { from: Cell; to: Cell; how: Drag["how"] } | null = null;
  private deal = 0;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    private readonly switched: () => void,
  ) {
    const { sheet } = this;
    stage.viewport.pane.append(sheet);
    sheet.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      sheet.setPointerCapture(event.pointerId);
      this.begin(this.cellNear(event), howOf(event));
    });
    sheet.addEventListener("pointermove", (event) => {
      if (!sheet.hasPointerCapture(event.pointerId)) return;
      // A drag past an edge of a large board scrolls it.
      if (!stage.viewport.cellAt(event)) stage.viewport.bringIntoSight(this.cellNear(event));
      this.extend(this.cellNear(event));
    });
    sheet.addEventListener("pointerup", () => this.finish());
    sheet.addEventListener("pointercancel", () => this.cancel());
    this.clear = button("button", {}, () => link.send({ type: "deselect" }), "Clear");
    const done = tool("close", "Stop selecting", "Esc", () => this.switch(false));
    const parts = [icon("select"), this.text, this.clear, done];
    this.element = h("div", "strip selecting", { hidden: true }, ...parts);
  }

  get on(): boolean {
    return !this.sheet.hidden;
  }

  switch(on: boolean): void {
    this.sheet.hidden = this.element.hidden = !on;
    this.cancel();
    this.switched();
  }

  /** The keyboard's press: one begins a rectangle at the cursor, and the next ends it. */
  press(how: Drag["how"]): void {
    if (this.drag) this.finish();
    else if (this.stage.cursor.show()) this.begin(this.stage.cursor.cell, how);
  }

  extend(to: Cell): void {
    if (!this.drag) return;
    this.drag.to = to;
    this.preview();
  }

  /** Drops a rectangle that is begun. Returns false if there is none. */
  cancel(): boolean {
    const begun = this.drag !== null;
    this.drag = null;
    this.stage.drag = null;
    if (begun) this.stage.paint();
    return begun;
  }

  update({ selection, deal }: Frame): void {
    // A corner on the last board may lie off this one.
    if (deal !== this.deal) this.drag = null;
    this.deal = deal;
    // The last rectangle stays in sight until the kernel has taken it in.
    if (!this.drag && !this.link.awaits("select")) this.stage.drag = null;
    const count = selection?.count ?? 0;
    this.clear.hidden = !count;
    const help = "Drag out a region. Shift adds to it, and Alt takes away.";
    setText(this.text, count ? `${counted(count, "cell")} in w.selection` : help);
  }

  private begin(from: Cell, how: Drag["how"]): void {
    this.drag = { from, to: from, how };
    this.preview();
  }

  private finish(): void {
    if (this.drag && !awaitsResize(this.link)) this.link.send({ type: "select", ...this.drag });
    this.drag = null;
  }

  private preview(): void {
    if (!this.drag) return;
    const { from, to, how } = this.drag;
    const [top, left] = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
    const [bottom, right] = [Math.max(from[0], to[0]) + 1, Math.max(from[1], to[1]) + 1];
    this.stage.drag = { top, left, bottom, right, how };
    this.stage.paint();
  }

  private cellNear(event: PointerEvent): Cell {
    const { viewport } = this.stage;
    const [down, across] = viewport.sharesAt(event);
    const [row, col] = viewport.pointAt(clamp(down, 0, 1), clamp(across, 0, 1));
    const { rows, cols } = viewport.camera;
    return [Math.min(Math.floor(row), rows - 1), Math.min(Math.floor(col), cols - 1)];
  }
}
