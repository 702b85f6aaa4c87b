import type { InitializeProps, RenderProps } from "@anywidget/types";
import { watchKernel } from "./kernel";
import { type Echoing, echoToMarimo } from "./marimo";
import type { Frame, Reply, Settings } from "./protocol";
import { Sight } from "./sight";
import { Store } from "./store";
import { View } from "./view";
import "./styles/index.css";

export { playAlone } from "./alone";

type Traits = Echoing & { _frame: Frame; _settings: Settings };

/** anywidget calls this for each widget, whose views then share one store. */
export default () => {
  let store: Store;
  let sight: Sight;

  function initialize({ model }: InitializeProps<Traits>): () => void {
    const life = new AbortController();
    store = new Store(model.get("_frame"), model.get("_settings"), (sent) => model.send(sent));
    sight = new Sight(store);
    const handlers = {
      "change:_frame": () => store.receiveFrame(model.get("_frame")),
      "change:_settings": () => store.receiveSettings(model.get("_settings")),
      "msg:custom": (reply: Reply) => store.receiveReply(reply),
    };
    for (const [event, handler] of Object.entries(handlers)) model.on(event, handler as () => void);
    watchKernel(model, store.settings.id, (report) => store.receiveReport(report), life.signal);
    const stopEchoing = echoToMarimo(model);
    return () => {
      for (const [event, handler] of Object.entries(handlers)) model.off(event, handler);
      stopEchoing?.();
      store.close();
      life.abort();
    };
  }

  function render({ el }: RenderProps<Traits>): () => void {
    const life = new AbortController();
    sight.watch(new View(el, store, life.signal).root, life.signal);
    // The frame in hand may be minutes old.
    store.greet();
    return () => life.abort();
  }

  return { initialize, render };
};
