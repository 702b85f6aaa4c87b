import { awaitsResize } from "../anticipate";
import type { Stage } from "../board/stage";
import { h } from "../dom";
import type { Link } from "../link";
import { type Frame, inPlay } from "../protocol";
import { BotBar } from "./bot";
import { DealingCover } from "./dealing";
import { HintCard } from "./hint";
import { Legend } from "./legend";

export function canWatch(frame: Frame): boolean {
  return Boolean(frame.bot?.playing) || (inPlay(frame) && !frame.paused && !frame.dealing);
}

export function canHint(frame: Frame): boolean {
  return frame.status === "position" || (inPlay(frame) && !frame.paused && !frame.dealing);
}

/** What the solver adds to a view: hints, the overlay's legend, the bot and the search's progress. */
export class Assistant {
  /** Goes beneath the board. */
  readonly tray: HTMLElement;
  readonly dealing: DealingCover;
  private readonly legend: Legend;
  private readonly hint: HintCard;
  private readonly bot: BotBar;
  /** The last of this view's requests for a hint that it has gone to. */
  private visited = 0;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    this.legend = new Legend(signal);
    this.hint = new HintCard(link, (cell) => stage.pointOut(cell));
    this.bot = new BotBar(link);
    this.dealing = new DealingCover(link);
    const strips = h("div", "strips", {}, this.hint.element, this.bot.element);
    this.tray = h("div", "tray", {}, this.legend.element, strips);
  }

  /** Has the legend read the cell that the player points at. */
  follow(): void {
    const { pointed, tint } = this.stage;
    this.legend.point(pointed && tint.valueAt(...pointed));
  }

  perform(verb: "hint" | "chances" | "bot", frame: Frame): void {
    const { link } = this;
    if (verb === "chances") {
      const on = link.latest("chances")?.on ?? frame.overlay?.chances;
      link.send({ type: "chances", on: !on });
    } else if (verb === "hint") {
      const { viewport } = this.stage;
      const [row, col] = viewport.pointAt(0.5, 0.5);
      const near =
        viewport.scrolls && !awaitsResize(link)
          ? ([Math.floor(row), Math.floor(col)] as const)
          : null;
      if (canHint(frame)) link.send({ type: "hint", near });
    } else if (canWatch(frame)) {
      const playing = (link.latest("bot", "stop")?.type ?? (frame.bot?.playing && "bot")) === "bot";
      link.send({ type: playing ? "stop" : "bot" });
    }
  }

  /** Ends whatever Esc should end first. Returns false if there is nothing. */
  escape({ hint, bot, dealing }: Frame): boolean {
    if (hint) this.link.send({ type: "hide-hint" });
    else if (bot?.playing || dealing?.cell) this.link.send({ type: "stop" });
    else return false;
    return true;
  }

  update(frame: Frame): void {
    this.legend.update(frame, this.stage.theme);
    for (const part of [this.hint, this.bot, this.dealing]) part.update(frame);
    const { hint } = frame;
    // Other views show the hint too, but stay where their own players left them.
    if (hint?.answer && hint.view === this.link.view && hint.seq !== this.visited) {
      this.visited = hint.seq;
      if (hint.answer.cell) this.stage.goTo(hint.answer.cell);
      this.hint.element.scrollIntoView({ block: "nearest" });
    }
  }
}
