import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Code } from "./frames";
import { PATIENCE_MS } from "./link";
import type { Frame, Settings } from "./protocol";
import { Store } from "./store";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const FRAME = {
  ...{ game: 0, status: "playing", mines: 3, mines_left: 1, elapsed: 5, running: true },
  ...{ paused: false, arcade: null, overlay: null, bot: null, review: null, acks: {} },
  windows: [{ cells: new DataView(Int8Array.of(1, Code.FLAG).buffer) }],
} as Frame;

/** A store whose greeting is message 1. */
function connect(first: Partial<Frame> = {}) {
  const [transmit, heard] = [vi.fn(), vi.fn()];
  const store = new Store({ ...FRAME, ...first }, { theme: "auto" } as Settings, transmit);
  store.subscribe(heard);
  const ack = (seq: number, changes: Partial<Frame> = {}) =>
    store.receiveFrame({ ...FRAME, ...first, acks: { [store.view]: seq }, ...changes });
  const sent = () => transmit.mock.calls.slice(1).map(([message]) => message);
  return { store, transmit, heard, ack, sent };
}

test("a message carries its number, its game and the time of the click", () => {
  const { store, sent, ack } = connect();
  ack(1, { game: 7 });
  store.dispatch({ type: "flag", row: 1, col: 2 }, 2500);
  expect(sent()).toMatchObject([{ type: "flag", seq: 2, game: 7, time: 2.5 }]);
});

test("clicks wait until this view's number is confirmed", () => {
  const { store, ack } = connect();
  for (const col of [0, 1, 2]) store.dispatch({ type: "reveal", row: 0, col });
  ack(0, { acks: { other: 9 } });
  expect([store.shown.clicks.length, store.kernel.alive]).toEqual([3, false]);
  ack(3);
  expect([store.shown.clicks.map(({ col }) => col), store.kernel.alive]).toEqual([[2], true]);
});

test("the kernel is slow only while it leaves a message unanswered", () => {
  const { store, heard, ack } = connect();
  ack(1);
  vi.advanceTimersByTime(10 * PATIENCE_MS);
  store.dispatch({ type: "undo" });
  expect([store.kernel.slow, heard.mock.calls.length]).toEqual([false, 2]);
  vi.advanceTimersByTime(PATIENCE_MS);
  expect([store.kernel.slow, heard.mock.calls.length]).toEqual([true, 3]);
  ack(2);
  expect(store.kernel.slow).toBe(false);
});

test("a reply goes to the question that it answers", async () => {
  const { store } = connect();
  const answer = store.ask({ type: "get-id" });
  store.receiveReply({ view: "other", seq: 2, id: "theirs" });
  store.receiveReply({ view: store.view, seq: 2, id: "ours" });
  expect((await answer).id).toBe("ours");
});

test("a pause covers the board at once, and only the kernel's word uncovers it", () => {
  const { store, ack } = connect();
  store.dispatch({ type: "pause" });
  expect([store.shown.paused, store.shown.wanted.paused]).toEqual([true, true]);
  ack(2, { paused: true });
  store.dispatch({ type: "resume" });
  expect([store.shown.paused, store.shown.wanted.paused]).toEqual([true, false]);
});

test("closing leaves no timer, even with the kernel gone", () => {
  const { store, transmit } = connect();
  transmit.mockImplementation(() => {
    throw new Error("no comm");
  });
  store.close();
  expect(vi.getTimerCount()).toBe(0);
});

test("a new game shows at once, and a click after it is meant for that game", () => {
  const { store, sent, ack } = connect();
  store.dispatch({ type: "flag", row: 0, col: 0 });
  store.dispatch({ type: "new-game" });
  store.dispatch({ type: "flag", row: 0, col: 1 });
  expect(sent().map(({ game }) => game)).toEqual([0, 0, 1]);
  expect(store.shown).toMatchObject({ status: "ready", mines_left: 3, clicks: [{ col: 1 }] });
  expect(store.shown.windows[0]?.cells.getInt8(0)).toBe(Code.HIDDEN);
  ack(4);
  expect(store.shown.status, "the kernel's frame wins").toBe("playing");
});

test("dragging through a review asks for one move at a time, and ends on the last", () => {
  const { store, sent, ack } = connect({ review: { at: 0 } as Frame["review"] });
  for (const move of [1, 2, 3]) store.dispatch({ type: "review-move", move });
  expect([sent().length, store.shown.wanted.reviewAt]).toEqual([1, 3]);
  ack(2);
  expect(sent().map(({ move }) => move)).toEqual([1, 3]);
});
