import { randomName } from "./dom";
import type { KernelState, Message, Report } from "./frames";
import type { Ack, Command, Envelope, Reply } from "./protocol";

/** How long the kernel may take before the player is told. */
export const PATIENCE_MS = 700;
const LONGEST_WAIT_MS = 30_000;

/** A page's line to the kernel. It numbers messages, and keeps each until it is confirmed. */
export class Link {
  readonly page = randomName();
  /** The messages that the kernel has not confirmed, oldest first. */
  pending: Message[] = [];
  private seq = 0;
  private acked = 0;
  /** The latest message when all were last sent again. */
  private resentAt = 0;
  private slow = false;
  private readonly askers = new Map<number, (reply: Reply) => void>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `probe` should send some message. The answer to it shows whether others were lost. */
  constructor(
    private readonly transmit: (message: Message) => void,
    private readonly changed: () => void,
    private readonly probe: () => void,
    private report: Report,
  ) {}

  /** Whether the kernel has ever answered. */
  get hasAnswered(): boolean {
    return this.acked > 0;
  }

  get state(): KernelState {
    const { report } = this;
    if (report === "gone" || report === "offline") return report;
    if (report === "absent" && !this.hasAnswered) return report;
    return !this.slow ? "answering" : report === "busy" ? report : "silent";
  }

  send(
    command: Command,
    facts: Omit<Envelope, "page" | "seq" | "acked">,
    answered?: (reply: Reply) => void,
  ): Message {
    const message = { ...command, ...facts, page: this.page, seq: ++this.seq, acked: this.acked };
    if (answered) this.askers.set(message.seq, answered);
    if (this.pending.push(message) === 1) this.wait(PATIENCE_MS);
    this.post(message);
    return message;
  }

  private post(message: Message): void {
    try {
      if (this.report !== "gone") this.transmit({ ...message, acked: this.acked });
    } catch {
      queueMicrotask(() => this.receiveReport("gone"));
    }
  }

  receiveReply(reply: Reply): void {
    if (reply.page !== this.page) return;
    this.askers.get(reply.seq)?.(reply);
    this.askers.delete(reply.seq);
  }

  /** Returns whether this ends a long wait. */
  receiveAck({ handled, heard }: Ack): boolean {
    const wasSlow = this.slow;
    if (handled > this.acked) {
      [this.acked, this.slow] = [handled, false];
      this.pending = this.pending.filter(({ seq }) => seq > handled);
      clearTimeout(this.timer);
      if (this.pending.length) this.wait(PATIENCE_MS);
    }
    if (heard > handled && heard > this.resentAt) {
      this.resentAt = this.seq;
      for (const message of this.pending) this.post(message);
    }
    return wasSlow && !this.slow;
  }

  receiveReport(report: Report): void {
    const [was, state] = [this.report, this.state];
    if (was === "gone" || was === report) return;
    this.report = report;
    if (was === "offline") this.probe();
    // Only a question shows whether a busy kernel still answers widgets, as one with subshells does.
    if (!this.pending.length) {
      clearTimeout(this.timer);
      if (report === "busy") this.timer = setTimeout(this.probe, PATIENCE_MS / 2);
    }
    if (this.state !== state) this.changed();
  }

  private wait(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.state === "gone" || this.state === "absent") return;
      if (this.slow && this.report !== "offline") this.probe();
      this.slow = true;
      this.wait(Math.min(milliseconds * 2, LONGEST_WAIT_MS));
      this.changed();
    }, milliseconds);
  }

  close(): void {
    this.report = "gone";
    clearTimeout(this.timer);
  }
}
