import {
  type CommandOf,
  isAmong,
  type KernelState,
  type Message,
  type Report,
  type Shown,
} from "./frames";
import { Link } from "./link";
import { BEGINNINGS, PLAYS, Prediction, stretchOf, upsetSince } from "./prediction/prediction";
import { type Cell, type Command, type Frame, MOVES, type Reply, type Settings } from "./protocol";

/** These change nothing on show, and are sent while it is being painted. */
export const UNSEEN = [
  "hello",
  "goodbye",
  "look",
  "leave",
  "point",
  "tap",
  "get-timeline",
] as const;
const WITHOUT_KERNEL = [
  ...PLAYS,
  ...(["choose-theme", "set-controls", "dismiss-error", "dismiss-trouble"] as const),
];

const now = () => performance.now() / 1e3;

/**
 * A widget's state in one page: the kernel's last frame, and on top of it the commands not yet
 * confirmed. Its views read `shown` and call `dispatch`. Nothing else predicts, or touches the link.
 */
export class Store {
  shown!: Shown;
  private prediction!: Prediction;
  private readonly link: Link;
  private readonly listeners = new Set<() => void>();
  /** When the confirmed game's clock read 0, in seconds on the page's clock, if it runs. */
  private zero: number | null;
  private droppedAndTold = 0;
  /** How many moves were unconfirmed when the kernel went. */
  unheard = 0;
  /** The next move to review. One question at a time keeps a fast drag from queueing. */
  private heldBack: CommandOf<"review-move"> | null = null;
  /** The cell that the player points at, in which view, and what the kernel was last told of it. */
  private pointer: { view: string; cell: Cell | null; told: string } = {
    view: "",
    cell: null,
    told: "",
  };

  constructor(
    private confirmed: Frame,
    public settings: Settings,
    transmit: (message: Message) => void,
    report: Report = "unknown",
  ) {
    const probe = () => (this.listeners.size || this.link.pending.length) && this.greet();
    this.link = new Link(transmit, () => this.predict(), probe, report);
    this.zero = confirmed.running ? now() - confirmed.elapsed : null;
    this.predict();
  }

  /** This page's name in the frames. */
  get page(): string {
    return this.link.page;
  }

  get kernel(): KernelState {
    return this.link.state;
  }

  /** The commands that the kernel has not confirmed, oldest first. */
  get pending(): readonly Command[] {
    return this.link.pending;
  }

  get unconfirmedMoves(): number {
    return this.pending.filter((command) => isAmong(MOVES, command)).length;
  }

  /** The game's clock, as of now. */
  get elapsed(): number {
    const { zero } = this.prediction;
    return zero === null || !this.shown.running ? this.shown.elapsed : now() - zero;
  }

  /** Calls a function whenever `shown`, `settings` or `kernel` may have changed. */
  subscribe(listener: () => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  /** Asks for a fresh frame, and brings the kernel's clock up to the page's. */
  greet(): void {
    this.dispatch({ type: "hello" });
  }

  /**
   * `at` is when the player acted, in the milliseconds of `performance.now`.
   * Returns the message's number, or 0 if none was sent.
   */
  dispatch(command: Command, at = performance.now(), answered?: (reply: Reply) => void): number {
    if (this.shown.alone && !isAmong(WITHOUT_KERNEL, command)) return 0;
    if (command.type === "choose-theme") this.settings = { ...this.settings, theme: command.theme };
    if (command.type === "end-review") this.heldBack = null;
    if (isAmong(BEGINNINGS, command)) this.droppedAndTold = this.dropped;
    let seq = 0;
    if (command.type === "review-move" && this.awaits(command.type)) this.heldBack = command;
    else seq = this.send(command, at / 1e3, answered);
    if (!isAmong(UNSEEN, command)) this.refresh();
    return seq;
  }

  private send(command: Command, time: number, answered?: (reply: Reply) => void): number {
    const { prediction, link } = this;
    const [{ game, zero }, seen] = [prediction, this.confirmed.revision];
    const reading = zero === null ? null : Math.max(time - zero, 0);
    const message = link.send(
      prediction.spellOut(command),
      { game, seen, time, reading },
      answered,
    );
    prediction.take(message);
    return message.seq;
  }

  /** Notes the cell that the player points at. The kernel hears of it only if it has a use for it. */
  point(view: string, cell: Cell | null): void {
    const { pointer, shown } = this;
    if (cell || view === pointer.view) Object.assign(pointer, { view, cell });
    const wanted = this.settings.hears_hover || shown.overlay?.chances ? pointer.cell : null;
    // One message at a time keeps a moving mouse from queueing them. The frame that confirms it
    // is painted, which comes here again.
    const news = wanted ? `${shown.game} ${wanted}` : "";
    if (news === pointer.told || this.awaits("point")) return;
    pointer.told = news;
    this.dispatch({ type: "point", cell: wanted });
  }

  ask(question: Command): Promise<Reply> {
    return new Promise((resolve) => this.dispatch(question, undefined, resolve));
  }

  awaits(type: Command["type"]): boolean {
    return this.link.pending.some((command) => command.type === type);
  }

  private get dropped(): number {
    return (this.confirmed.acks[this.page]?.dropped ?? 0) + this.prediction.doomed;
  }

  /** Takes away the notice of dropped moves. */
  dismissDropped(): void {
    this.droppedAndTold = this.dropped;
    this.refresh();
  }

  receiveFrame(frame: Frame): void {
    const [{ zero, stretch }, { confirmed: before, heldBack }, ack] = [
      this.prediction,
      this,
      frame.acks[this.page],
    ];
    const upsets = [frame.upsets.began, frame.upsets.settled];
    const wasLate = ack && this.link.receiveAck(ack);
    this.confirmed = frame;
    // A frame's clock is behind by its journey, and by however late the click that started it came.
    const goesOn =
      stretch &&
      stretch === stretchOf(frame) &&
      !upsets.some((each) => upsetSince(each, this.page, before.revision));
    this.zero = frame.running
      ? Math.min(now() - frame.elapsed, (goesOn ? zero : null) ?? Infinity)
      : null;
    this.rebase();
    if (wasLate) this.send({ type: "hello" }, now());
    if (heldBack && !this.awaits(heldBack.type)) {
      this.heldBack = null;
      if (frame.review) this.send(heldBack, now());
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

  receiveReport(report: Report): void {
    this.link.receiveReport(report);
  }

  private predict(): void {
    this.rebase();
    this.refresh();
  }

  /** Plays the unconfirmed messages on the confirmed frame. */
  private rebase(): void {
    const { state, pending } = this.link;
    if (state === "absent") this.zero = null;
    if (state === "gone" && !this.shown?.alone) this.unheard = this.unconfirmedMoves;
    this.prediction = new Prediction(
      this.confirmed,
      this.zero,
      state === "gone" || state === "absent",
    );
    for (const message of pending) this.prediction.take(message);
  }

  /** Works out what is shown again, as when time alone has changed that. */
  refresh(): void {
    const shown = this.prediction.shown(now());
    const reviewAt = this.heldBack?.move ?? shown.wanted.reviewAt;
    this.shown = {
      ...shown,
      wanted: { ...shown.wanted, reviewAt },
      unranked: this.settings.keeps_records || shown.alone ? shown.unranked : null,
      dropped: Math.max(this.dropped - this.droppedAndTold, 0),
    };
    for (const listener of this.listeners) listener();
  }

  close(): void {
    this.link.close();
  }
}
