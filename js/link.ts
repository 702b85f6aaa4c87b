import type { Command, Envelope, Reply } from "./protocol";

/** How long the kernel may take before the player is told that it is busy. */
export const PATIENCE_MS = 700;

const randomName = () => Math.random().toString(36).slice(2).padEnd(8, "0");

/** Names this page's clock, which its views share. */
const PAGE = randomName();

/** One view's line to the kernel. It numbers commands, and knows which are still unanswered. */
export class Link {
  readonly view = randomName();
  /** Whether the kernel has ever answered. One restored from a saved notebook never does. */
  alive = false;
  slow = false;
  /** Whether the last message could not be sent, as after the kernel was restarted. */
  lost = false;
  private seq = 0;
  private waiting: { seq: number; command: Command }[] = [];
  private readonly askers = new Map<number, (reply: Reply) => void>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly transmit: (message: Command & Envelope) => void,
    private readonly becameSlow: () => void,
  ) {}

  /** The commands that the kernel has not confirmed, oldest first. */
  get pending(): Command[] {
    return this.waiting.map(({ command }) => command);
  }

  /** `at` is when the player acted, in the milliseconds of `performance.now`. */
  send(command: Command, game: number, at: number, answered?: (reply: Reply) => void): void {
    const seq = ++this.seq;
    if (answered) this.askers.set(seq, answered);
    try {
      this.transmit({ ...command, page: PAGE, view: this.view, seq, game, time: at / 1e3 });
      this.lost = false;
      this.waiting.push({ seq, command });
      if (this.waiting.length === 1) this.startWaiting();
    } catch {
      this.lost = true;
      this.waiting = [];
      this.stopWaiting();
    }
  }

  receiveReply(reply: Reply): void {
    if (reply.view !== this.view) return;
    this.askers.get(reply.seq)?.(reply);
    this.askers.delete(reply.seq);
  }

  receiveAcks(acks: Record<string, number>): void {
    const acked = acks[this.view] ?? 0;
    if (!this.waiting.some(({ seq }) => seq <= acked)) return;
    this.waiting = this.waiting.filter(({ seq }) => seq > acked);
    this.alive = true;
    this.slow = false;
    this.stopWaiting();
    if (this.waiting.length) this.startWaiting();
  }

  stopWaiting(): void {
    clearTimeout(this.timer);
  }

  private startWaiting(): void {
    this.timer = setTimeout(() => {
      this.slow = true;
      this.becameSlow();
    }, PATIENCE_MS);
  }
}
