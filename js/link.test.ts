import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Link, PATIENCE_MS } from "./link";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function connect() {
  const [transmit, changed] = [vi.fn(), vi.fn()];
  const link = new Link(transmit, changed);
  const ack = (seq: number, deal = 0) => link.receiveFrame({ deal, acks: { [link.view]: seq } });
  return { link, transmit, changed, ack };
}

test("a message carries its number, its deal and the time of the click", () => {
  const { link, transmit, ack } = connect();
  link.send({ type: "hello" });
  ack(1, 7);
  link.send({ type: "flag", row: 1, col: 2 }, 2500);
  expect(transmit.mock.lastCall?.[0]).toMatchObject({ type: "flag", seq: 2, deal: 7, time: 2.5 });
});

test("moves wait until this view's number is confirmed", () => {
  const { link, ack } = connect();
  for (const col of [0, 1, 2]) link.send({ type: "reveal", row: 0, col });
  link.receiveFrame({ deal: 0, acks: { other: 9 } });
  expect([link.plays.length, link.alive]).toEqual([3, false]);
  ack(2);
  expect([link.plays.map(({ col }) => col), link.alive]).toEqual([[2], true]);
});

test("the kernel is slow only while it leaves a message unanswered", () => {
  const { link, changed, ack } = connect();
  link.send({ type: "hello" });
  ack(1);
  vi.advanceTimersByTime(10 * PATIENCE_MS);
  expect(changed).not.toHaveBeenCalled();
  link.send({ type: "undo" });
  vi.advanceTimersByTime(PATIENCE_MS);
  expect([link.slow, changed.mock.calls.length]).toEqual([true, 1]);
  ack(2);
  expect(link.slow).toBe(false);
});

test("a reply goes to the question that it answers", async () => {
  const { link } = connect();
  const answer = link.ask({ type: "get-id" });
  link.receiveReply({ view: "other", seq: 1, id: "theirs" });
  link.receiveReply({ view: link.view, seq: 1, id: "ours" });
  expect((await answer).id).toBe("ours");
});

test("pausing twice before an answer resumes", () => {
  const { link } = connect();
  link.send({ type: "pause" });
  expect(link.willBePaused(false)).toBe(true);
});

test("closing leaves no timer, even with the kernel gone", () => {
  const { link, transmit } = connect();
  transmit.mockImplementation(() => {
    throw new Error("no comm");
  });
  link.close();
  expect(vi.getTimerCount()).toBe(0);
});

test("a click after a request for a new deal is meant for that deal", () => {
  const { link, transmit } = connect();
  link.send({ type: "flag", row: 0, col: 0 });
  link.send({ type: "deal", options: {} });
  link.send({ type: "flag", row: 0, col: 1 });
  expect(transmit.mock.calls.map(([message]) => message.deal)).toEqual([0, 0, 1]);
  expect(link.plays.map(({ col }) => col)).toEqual([1]);
});
