/** marimo re-runs the cells that use a widget only when the browser writes to its model. */
import type { AnyModel } from "@anywidget/types";
import type { EditorState, Frame } from "./protocol";

/** `_echo` counts the news. It is the one trait that the browser writes. */
export type Echoing = { _frame: Frame; _editing: EditorState; _echo: number };

export type Glance = Pick<Frame, "revision" | "acks" | "bot" | "search" | "selected" | "windows">;

const isAtWork = ({ bot, search }: Glance) => Boolean(bot?.playing || search);

/** Changes when cells are selected, or the same number of other cells. */
const selected = ({ selected, windows }: Glance) =>
  windows.flatMap(({ selected: cells }) =>
    cells
      ? new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength).reduce(
          (sum, byte) => (Math.imul(sum, 31) + byte) | 0,
          selected,
        )
      : [],
  );

/**
 * Whether the player changed the game or the selection between two frames, or the bot did.
 * A change from Python is no news: a cell that made a move would otherwise re-run for ever.
 */
export function isNews(before: Glance, after: Glance): boolean {
  const answered = Object.entries(after.acks).some(
    ([page, { handled }]) => handled !== before.acks[page]?.handled,
  );
  if (!answered && !isAtWork(before)) return false;
  return after.revision !== before.revision || `${selected(after)}` !== `${selected(before)}`;
}

/** Writes to the model after each piece of news, and returns a function that stops this. */
export function echoToMarimo(model: AnyModel<Echoing>): (() => void) | undefined {
  if (!customElements.get("marimo-anywidget")) return;
  const event = model.get("_editing") ? "change:_editing" : "change:_frame";
  let before = model.get("_frame");
  const follow = () => {
    const [after, editing] = [model.get("_frame"), model.get("_editing")];
    if (editing ? editing.findings && editing.drawing.seq : isNews(before, after)) {
      model.set("_echo", model.get("_echo") + 1);
      model.save_changes();
    }
    before = after;
  };
  model.on(event, follow);
  return () => model.off(event, follow);
}
