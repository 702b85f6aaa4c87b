/** The strips beneath the board that speak of the kernel, and of a game to go back to. */
import { icon } from "../art/icons";
import { counted } from "../assist/wording";
import { button, h, setAttribute, setText, titled } from "../dom";
import { inPlay, isAmong, isClick, isPlayable, type KernelState, type Shown } from "../frames";
import { BEGINNINGS, PLAYS } from "../prediction/prediction";
import type { Command, Offer } from "../protocol";
import type { Store } from "../store";
import { tool } from "./tool";

const CAUSES = {
  busy: "The kernel is busy.",
  silent: "The kernel is not answering.",
  offline: "The connection to the kernel is lost.",
  gone: "The kernel has gone.",
  absent: "This widget has no kernel.",
};

const VISITORS_NOTES: Partial<Record<KernelState, string>> = {
  offline: "The server is out of reach, or has stopped. Reload this page when it is back.",
  gone: "The server has stopped, or has let this page go. Reload it to play on.",
};

const NEEDS: Partial<Record<Command["type"], string>> = {
  "ask-hint": "The hint",
  "start-bot": "The bot",
  "review-move": "The review",
  select: "The selection",
  "get-id": "The game ID",
  "get-records": "The records",
  sign: "Your name",
  spin: "The wheel",
  accept: "The wheel",
};

/** Whether a request will come to anything, after what the player has done since. */
function isStillWanted(type: Command["type"], frame: Shown, since: readonly Command[]): boolean {
  if (type === "start-bot" && !(frame.wanted.bot && inPlay(frame))) return false;
  const endings = type === "ask-hint" ? ([...PLAYS, "hide-hint"] as const) : BEGINNINGS;
  return !since.some((command) => isAmong(endings, command));
}

/** What the player is waiting for, if anything. */
function needOf(frame: Shown, pending: readonly Command[]): string | undefined {
  const [first] = frame.waiting;
  if (first && !isClick(first) && frame.status === "ready") return "The next game";
  if (first && frame.rules.no_guess && frame.safe_start) return "A no-guess deal";
  if (first && frame.replica && frame.arcade) return "That click";
  if (first) return `Your ${frame.waiting.length > 1 ? `${frame.waiting.length} moves` : "move"}`;
  const asked = pending.findLast(
    ({ type }, at) => type in NEEDS && isStillWanted(type, frame, pending.slice(at + 1)),
  );
  if (asked) return NEEDS[asked.type];
  if (frame.paused || frame.overlay?.scale || frame.overlay?.problem) return undefined;
  return frame.wanted.chances ? "Probabilities" : frame.overlay ? "The overlay" : undefined;
}

export function kernelNote({ shown: frame, kernel: state, pending, unheard }: Store): string {
  if (state === "answering" || frame.search) return "";
  // Voila's visitors have no cells to run, and need not know what a kernel is.
  if (globalThis.document?.body.dataset.voila && state in VISITORS_NOTES)
    return VISITORS_NOTES[state] ?? "";
  const cause = CAUSES[state];
  if (frame.alone) {
    const lost = unheard ? ` It never recorded your last ${counted(unheard, "move")}.` : "";
    return `${cause}${lost} ${isPlayable(frame) ? "Play on, or run its cell again for the rest." : "Run its cell again."}`;
  }
  const need = needOf(frame, pending);
  if (need) return `${cause} ${need} must wait for it.`;
  return frame.replica ? `${cause} Play on: your moves are kept for it.` : cause;
}

/** As in "Expert, 1:23". */
export function describeOffer({ level, rows, cols, seconds }: Offer): string {
  const [minutes, rest] = [Math.floor(seconds / 60), Math.floor(seconds % 60)];
  return `${level ? titled(level) : `${rows} × ${cols}`}, ${minutes}:${String(rest).padStart(2, "0")}`;
}

export class Notices {
  private readonly kernel = h("div", "kernel", { role: "status" });
  private readonly droppedText = h("div", "hint-text");
  private readonly dropped: HTMLElement;
  private readonly resume: HTMLElement;
  private readonly offer: HTMLElement;
  readonly elements: HTMLElement[];

  constructor(
    private readonly store: Store,
    focusBoard: () => void,
  ) {
    const dismiss = tool("close", "Dismiss this notice", "", () => store.dismissDropped());
    this.dropped = h("div", "strip dropped", { role: "alert" }, this.droppedText, dismiss);
    this.resume = button("button", {}, () => {
      store.dispatch({ type: "resume-offered" });
      focusBoard();
    });
    const decline = () => store.dispatch({ type: "decline-offered" });
    const parts = [icon("clock"), this.resume, tool("close", "Give that game up", "", decline)];
    this.offer = h(
      "div",
      "strip offer",
      { role: "group", "aria-label": "Unfinished game" },
      ...parts,
    );
    this.elements = [this.offer, this.dropped, this.kernel];
  }

  update(frame: Shown): void {
    const { kernel, settings } = this.store;
    // A page of its own has no widget's ID, and nobody there expects a kernel.
    setText(this.kernel, settings.id ? kernelNote(this.store) : "");
    setAttribute(this.kernel, "data-state", kernel);
    this.dropped.hidden = !frame.dropped;
    const moves = counted(frame.dropped, "move was", "moves were");
    setText(
      this.droppedText,
      frame.dropped ? `${moves} dropped, because the game changed in the kernel first.` : "",
    );
    this.offer.hidden = !frame.offer || frame.resizing;
    setText(this.resume, frame.offer ? `Resume ${describeOffer(frame.offer)}` : "");
  }
}
