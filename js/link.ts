import type { Command, Frame, Play, Question, Reply } from "./protocol";

/** How long the kernel may take before the player is told that it is busy. */
export const PATIENCE_MS = 700;

const randomName = () => Math.random().toString(36).slice(2).padEnd(8, "0");

/** Names this page's clock, which its views share. */
const PAGE = randomName();

const isDeal = ({ type }: Command) => type === "deal" || type === "restart";

/** One view's line to the kernel. It numbers commands, and knows which are still unanswered. */
export class Link {
  readonly view = randomName();
  /** Whether the kernel has ever answered. One restored from a saved notebook never does. */
  alive = false;
  slow = false;
  /** Whether the last message could not be sent, as after the kernel was restarted. */
  lost = false;
  private seq = 0;
  private deal = 0;
  private waiting: { seq: number; command: Command }[] = [];
  private readonly askers = new Map<number, (reply: Reply) => void>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly transmit: (message: object) => void,
    /** Called when what the player should see changes for another reason than a new frame. */
    private readonly changed: () => void,
  ) {}

  /** `at` is when the player acted, in the milliseconds of `performance.now`. */
  send(command: Command, at = performance.now()): void {
    // A click that follows a request for a new deal is meant for that deal.
    const deal = this.deal + this.deals.length;
    const envelope = { page: PAGE, view: this.view, seq: ++this.seq, deal, time: at / 1e3 };
    const wasLost = this.lost;
    try {
      this.transmit({ ...command, ...envelope });
      this.lost = false;
      this.waiting.push({ seq: this.seq, command });
      if (this.waiting.length === 1) this.startWaiting();
    } catch {
      this.lost = true;
      this.waiting = [];
      clearTimeout(this.timer);
    }
    if (this.lost !== wasLost || isDeal(command) || command.type === "pause") this.changed();
  }

  ask(question: Question): Promise<Reply> {
    return new Promise((resolve) => {
      this.askers.set(this.seq + 1, resolve);
      this.send(question);
    });
  }

  receiveReply(reply: Reply): void {
    if (reply.view !== this.view) return;
    this.askers.get(reply.seq)?.(reply);
    this.askers.delete(reply.seq);
  }

  receiveFrame(frame: Pick<Frame, "deal" | "acks">): void {
    this.deal = frame.deal;
    const acked = frame.acks[this.view] ?? 0;
    if (!this.waiting.some(({ seq }) => seq <= acked)) return;
    this.waiting = this.waiting.filter(({ seq }) => seq > acked);
    this.alive = true;
    this.slow = false;
    clearTimeout(this.timer);
    if (this.waiting.length) this.startWaiting();
  }

  awaits(type: Command["type"]): boolean {
    return this.waiting.some(({ command }) => command.type === type);
  }

  /** The last unanswered command of these types. */
  latest<Type extends Command["type"]>(...types: Type[]): (Command & { type: Type }) | undefined {
    return this.waiting
      .map(({ command }) => command)
      .findLast((command): command is Command & { type: Type } =>
        types.includes(command.type as Type),
      );
  }

  /** Whether the game will be paused once the kernel has caught up. */
  willBePaused(paused: boolean): boolean {
    const last = this.latest("pause", "resume");
    return last ? last.type === "pause" : paused;
  }

  /** The requests for a fresh start that are not yet answered. */
  get deals(): Command[] {
    return this.waiting.map(({ command }) => command).filter(isDeal);
  }

  /** The moves that are sent but not yet played, on the deal that the player expects. */
  get plays(): Play[] {
    const since = this.waiting.slice(
      this.waiting.findLastIndex(({ command }) => isDeal(command)) + 1,
    );
    return since.flatMap(({ command }) => ("row" in command ? [command] : []));
  }

  close(): void {
    this.send({ type: "leave" });
    clearTimeout(this.timer);
  }

  private startWaiting(): void {
    this.timer = setTimeout(() => {
      this.slow = true;
      this.changed();
    }, PATIENCE_MS);
  }
}
