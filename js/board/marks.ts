import { h, setAttribute } from "../dom";
import type { Cell, Frame } from "../protocol";
import { holds, visibleArea } from "./geometry";
import type { Viewport } from "./viewport";

const MAX_IN_SIGHT = 400;

type Mark = readonly [cell: Cell, kind: "clue" | "named" | "safe" | "guess" | "bot" | "bot-guess"];

function marksOf({ hint, bot, last, paused }: Frame, named: Cell | null): Mark[] {
  if (paused) return [];
  const { cell, safe, clues = [] } = hint?.answer ?? {};
  const marks = clues.map((clue): Mark => [clue, "clue"]);
  if (cell) marks.push([cell, safe ? "safe" : "guess"]);
  if (cell && named) marks.push([named, "named"]);
  if (bot?.playing && bot.moves && last) marks.push([last, bot.guessed ? "bot-guess" : "bot"]);
  return marks;
}

/** Rings around a hint's cell and its clues, and around the bot's last move. */
export class Marks {
  private readonly element = h("div", "marks");
  /** The cell whose coordinates the player points at in a hint's sentence. */
  named: Cell | null = null;

  constructor(private readonly viewport: Viewport) {
    viewport.pane.append(this.element);
  }

  draw(frame: Frame): void {
    const { element, viewport } = this;
    const visible = visibleArea(viewport.camera);
    const marks = marksOf(frame, this.named)
      .filter(([cell]) => holds(visible, ...cell))
      .slice(-MAX_IN_SIGHT);
    while (element.childElementCount > marks.length) element.lastChild?.remove();
    marks.forEach(([cell, kind], index) => {
      const ring =
        (element.children[index] as HTMLElement) ?? element.appendChild(h("div", "mark"));
      setAttribute(ring, "data-kind", kind);
      viewport.cover(ring, cell);
    });
  }
}
