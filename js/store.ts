import type { CommandOf, Shown } from "./frames";
import { Link } from "./link";
import { beginsGame, predict } from "./predict";
import type { Command, Envelope, Frame, Reply, Settings } from "./protocol";

/** These change nothing on show, and are sent while it is being painted. */
const UNSEEN = ["hello", "look", "leave"];

/**
 * One view's state: the kernel's last frame, and on top of it the commands not yet confirmed.
 * The view's parts read `shown` and call `dispatch`. Nothing else predicts, or touches the link.
 */
export class Store {
  shown: Shown;
  private readonly link: Link;
  private readonly listeners = new Set<() => void>();
  /** When the last frame came, by `performance.now`. */
  private receivedAt = performance.now();
  /** The next move to review. One question at a time keeps a fast drag from queueing. */
  private heldBack: CommandOf<"review-move"> | null = null;

  constructor(
    private confirmed: Frame,
    public settings: Settings,
    transmit: (message: Command & Envelope) => void,
  ) {
    this.link = new Link(transmit, () => this.refresh());
    this.shown = predict(confirmed, [], confirmed.elapsed);
    // The frame in hand may be minutes old. The answer brings the clock up to date.
    this.dispatch({ type: "hello" });
  }

  /** This view's name in the frames. */
  get view(): string {
    return this.link.view;
  }

  get kernel(): Readonly<Pick<Link, "alive" | "slow" | "lost">> {
    return this.link;
  }

  /** The game's clock, as of now. */
  get elapsed(): number {
    const { running, elapsed } = this.confirmed;
    return running ? elapsed + (performance.now() - this.receivedAt) / 1e3 : elapsed;
  }

  /** Calls a function whenever `shown`, `settings` or `kernel` may have changed. */
  subscribe(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** `at` is when the player acted, in the milliseconds of `performance.now`. */
  dispatch(command: Command, at = performance.now(), answered?: (reply: Reply) => void): void {
    const { link } = this;
    if (command.type === "choose-theme") this.settings = { ...this.settings, theme: command.theme };
    if (command.type === "end-review") this.heldBack = null;
    if (command.type === "review-move" && this.awaits(command.type)) this.heldBack = command;
    else {
      // A click that follows a request for a new game is meant for that game.
      const game = this.confirmed.game + link.pending.filter(beginsGame).length;
      link.send(command, game, at, answered);
    }
    if (!UNSEEN.includes(command.type)) this.refresh();
  }

  ask(question: Command): Promise<Reply> {
    return new Promise((resolve) => this.dispatch(question, undefined, resolve));
  }

  awaits(type: Command["type"]): boolean {
    return this.link.pending.some((command) => command.type === type);
  }

  receiveFrame(frame: Frame): void {
    const { link, heldBack } = this;
    const late = link.slow;
    [this.confirmed, this.receivedAt] = [frame, performance.now()];
    link.receiveAcks(frame.acks);
    // A clock that a late click started is behind, and this page knows by how much.
    if (late && !link.slow) this.dispatch({ type: "hello" });
    if (heldBack && !this.awaits(heldBack.type)) {
      this.heldBack = null;
      if (frame.review) link.send(heldBack, frame.game, performance.now());
    }
    this.refresh();
  }

  receiveSettings(settings: Settings): void {
    this.settings = settings;
    this.refresh();
  }

  receiveReply(reply: Reply): void {
    this.link.receiveReply(reply);
  }

  /** Predicts again, as when time alone has changed what should show. */
  refresh(): void {
    const pending = [...this.link.pending, ...(this.heldBack ? [this.heldBack] : [])];
    this.shown = predict(this.confirmed, pending, this.elapsed);
    for (const listener of this.listeners) listener();
  }

  close(): void {
    this.listeners.clear();
    this.dispatch({ type: "leave" });
    this.link.stopWaiting();
  }
}
