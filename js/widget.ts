import type { InitializeProps, RenderProps } from "@anywidget/types";
import { type Echoing, echoToMarimo } from "./marimo";
import type { Frame, Reply, Settings } from "./protocol";
import { Store } from "./store";
import { View } from "./view";
import "./styles/index.css";

type Traits = { _frame: Frame; _settings: Settings };

function initialize({ model }: InitializeProps<Echoing>): (() => void) | undefined {
  return echoToMarimo(model);
}

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  const store = new Store(model.get("_frame"), model.get("_settings"), (sent) => model.send(sent));
  new View(el, store, life.signal);
  const handlers = {
    "change:_frame": () => store.receiveFrame(model.get("_frame")),
    "change:_settings": () => store.receiveSettings(model.get("_settings")),
    "msg:custom": (reply: Reply) => store.receiveReply(reply),
  };
  for (const [event, handler] of Object.entries(handlers)) model.on(event, handler as () => void);
  return () => {
    for (const [event, handler] of Object.entries(handlers)) model.off(event, handler);
    store.close();
    life.abort();
  };
}

export default { initialize, render };
