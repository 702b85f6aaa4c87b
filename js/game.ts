/** A game that a kernel's widget holds, with the store that its views share. */
import type { AnyModel } from "@anywidget/types";
import { watchKernel } from "./kernel";
import type { Frame, Reply, Settings } from "./protocol";
import { Sight } from "./sight";
import { Store } from "./store";
import { View } from "./view";

export type GameTraits = { _frame: Frame; _settings: Settings };
export type Render = (host: HTMLElement, signal: AbortSignal) => void;

/** Follows a model until the signal says to stop. Returns the way to make a view. */
export function followGame(model: AnyModel<GameTraits>, life: AbortSignal): Render {
  const store = new Store(model.get("_frame"), model.get("_settings"), (sent) => model.send(sent));
  const sight = new Sight(store);
  const handlers = {
    // An editor's frame is null once its game is over with.
    "change:_frame": () => model.get("_frame") && store.receiveFrame(model.get("_frame")),
    "change:_settings": () => store.receiveSettings(model.get("_settings")),
    "msg:custom": (reply: Reply) => store.receiveReply(reply),
  };
  for (const [event, handler] of Object.entries(handlers)) model.on(event, handler as () => void);
  watchKernel(model, store.settings.id, (report) => store.receiveReport(report), life);
  life.addEventListener("abort", () => {
    for (const [event, handler] of Object.entries(handlers)) model.off(event, handler);
    store.close();
  });
  return (host, signal) => {
    sight.watch(new View(host, store, signal).root, signal);
    store.greet(); // the frame in hand may be minutes old
  };
}
