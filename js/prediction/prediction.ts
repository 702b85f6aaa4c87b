/** From the kernel's last frame and the messages that it has not confirmed, to what is shown. */

import { type CommandOf, isAmong, isClick, type Message, type Shown } from "../frames";
import { type Command, type Frame, MOVES, SPOILT_BY } from "../protocol";
import { Forecast } from "./forecast";
import { afterDeal, afterMove, awaitingDeal, boostAt, NO_KERNEL, withoutKernel } from "./leftovers";
import { factsOf, offerOf, wholeWindow } from "./picture";

export const BEGINNINGS = [
  "new-game",
  "restart",
  "resume-offered",
  "open-id",
  "open-record",
  "play-from",
] as const;
/** All that can change the game, or which one is on offer. */
export const PLAYS = [...MOVES, ...BEGINNINGS, "pause", "resume", "decline-offered"] as const;

/** Whether any other page has an upset later than the revision that a page had seen. */
export const upsetSince = (upsets: Record<string, number>, page: string, seen: number) =>
  Object.entries(upsets).some(([other, revision]) => other !== page && revision > seen);

export const stretchOf = ({ game, replica }: Frame) =>
  replica ? `${game} ${replica.watch.stretch}` : undefined;

export class Prediction {
  /** The game that the next message is meant for. */
  game: number;
  /** The unconfirmed moves that the kernel is going to drop. */
  doomed = 0;
  private readonly latest = new Map<Command["type"], Message>();
  /** The messages whose outcome only the kernel knows. */
  private readonly waiting: Message[] = [];
  private made: Forecast | undefined;

  /** `startZero` is when the game's clock read 0, if it runs. With no kernel, the page is `alone`. */
  constructor(
    private readonly frame: Frame,
    private readonly startZero: number | null,
    private readonly alone: boolean,
  ) {
    this.game = frame.game;
  }

  /** It is made only once it is needed, since most frames are shown just as they come. */
  private get forecast(): Forecast | undefined {
    const { frame, startZero, alone } = this;
    if (frame.replica) this.made ??= new Forecast(frame, frame.replica, startZero, alone);
    return this.made;
  }

  /** When the clock on show read 0, in seconds on the page's clock, or null if it stands. */
  get zero(): number | null {
    if (this.waiting.some((each) => isAmong(BEGINNINGS, each))) return null;
    return this.made ? this.made.now.game.watch.zero : this.startZero;
  }

  /** Names the present stretch of the game's clock, if the page can tell one from the next. */
  get stretch(): string | undefined {
    return this.made ? `${this.game} ${this.made.now.game.watch.stretch}` : stretchOf(this.frame);
  }

  spellOut(command: Command): Command {
    return (isClick(command) && this.forecast?.spellOut(command)) || command;
  }

  take(message: Message): void {
    if (!this.alone && this.isSpoilt(message)) {
      this.doomed += Number(isAmong(MOVES, message));
      return;
    }
    this.latest.set(message.type, message);
    if (!isAmong(PLAYS, message)) return;
    if (!this.forecast?.play(message)) {
      if (this.alone) return;
      this.waiting.push(message);
    } else if (isAmong(BEGINNINGS, message)) this.waiting.length = 0;
    if (isAmong(BEGINNINGS, message)) this.game++;
  }

  /** The kernel's own test, from `session/_upsets.py`. */
  private isSpoilt(message: Message): boolean {
    const { upsets, game } = this.frame;
    const since = (each: Record<string, number>) => upsetSince(each, message.page, message.seen);
    if (isAmong(SPOILT_BY.settled, message) && this.game === game && since(upsets.settled)) {
      return true;
    }
    return isAmong(SPOILT_BY.began, message) && (message.game !== this.game || since(upsets.began));
  }

  private last<Type extends Command["type"]>(...types: Type[]) {
    const found = types.flatMap((type) => this.latest.get(type) ?? []);
    return found.sort((a, b) => b.seq - a.seq)[0] as (CommandOf<Type> & Message) | undefined;
  }

  /** `time` is the present, in seconds on the page's clock. */
  shown(time: number): Omit<Shown, "dropped"> {
    const { waiting, zero } = this;
    const beginning = waiting.findLastIndex((each) => isAmong(BEGINNINGS, each));
    const resizing = waiting.some((each) =>
      each.type === "new-game" ? each.level || each.rows : isAmong(BEGINNINGS.slice(2), each),
    );
    const known = this.known(time);
    const frame = beginning < 0 ? known : awaitingDeal(known, resizing);
    const pause = waiting.findLast(({ type }) => type === "pause" || type === "resume");
    const [bot, controls] = [this.last("start-bot", "stop"), this.last("set-controls")];
    const elapsed = zero === null || !frame.running ? frame.elapsed : time - zero;
    const { left_chord, keys_at_pointer, long_press, pause_hidden } = controls ?? frame.preferences;
    return {
      ...frame,
      elapsed,
      // A pause covers the board at once, even where only the kernel's word can uncover it.
      paused: frame.paused || pause?.type === "pause",
      arcade: frame.arcade && { ...frame.arcade, boost: boostAt(frame.arcade.boost, elapsed) },
      preferences: { left_chord, keys_at_pointer, long_press, pause_hidden },
      hint: this.last("hide-hint") ? null : frame.hint,
      error: this.last("dismiss-error") ? null : frame.error,
      trouble: this.last("dismiss-trouble") ? null : frame.trouble,
      wanted: {
        paused: pause ? pause.type === "pause" : frame.paused,
        chances: this.last("show-chances")?.on ?? Boolean(frame.overlay?.chances),
        bot: bot ? bot.type === "start-bot" : Boolean(frame.bot?.playing),
        reviewAt: this.last("review-move")?.move ?? frame.review?.at ?? null,
      },
      waiting: [...waiting],
      clicks: waiting.slice(beginning + 1).filter(isClick),
      selecting: Boolean(this.last("select")),
      spinning: Boolean(this.last("spin")),
      resizing,
      alone: this.alone,
    };
  }

  /** The frame that the kernel will send, as far as the rules alone decide it. */
  private known(time: number): Frame {
    const { alone } = this;
    const frame = alone ? withoutKernel(this.frame) : this.frame;
    const endsReview =
      frame.review && this.last("review-move", "end-review")?.type === "end-review";
    const forecast = alone || endsReview ? this.forecast : this.made;
    if (!forecast) return frame;
    const { now, left, offers, changes, openings, games } = forecast;
    const offer = left ? offerOf(left.game) : offers ? frame.offer : null;
    const { played } = now;
    if (!changes && !endsReview && !alone) return { ...frame, offer, played };

    const facts = factsOf(now.game, time);
    const sameShape = facts.rows === frame.rows && facts.cols === frame.cols;
    const moved = afterMove(frame, openings > 0 || Boolean(frame.review));
    const rest = games ? afterDeal(moved, sameShape) : moved;
    const reviewable = facts.last !== null && (now.game.over || (now.replayed && facts.paused));
    const cells = new DataView(now.game.view().buffer);
    return {
      ...rest,
      ...facts,
      ...{ offer, played, can_review: reviewable && !alone },
      game: frame.game + games,
      revision: frame.revision + changes,
      unranked: !alone ? now.unranked : changes ? NO_KERNEL : frame.unranked,
      result: (!changes && frame.result) || facts.result,
      windows: [{ ...((sameShape ? rest.windows[0] : undefined) ?? wholeWindow(facts)), cells }],
    };
  }
}
