import type { InitializeProps, RenderProps } from "@anywidget/types";
import { type Echoing, echoToMarimo } from "./marimo";
import type { Reply, Traits } from "./protocol";
import { View } from "./view";
import "./styles/index.css";

function initialize({ model }: InitializeProps<Echoing>): (() => void) | undefined {
  return echoToMarimo(model);
}

function render({ model, el }: RenderProps<Traits>): () => void {
  const life = new AbortController();
  const transmit = (message: object) => model.send(message);
  const view = new View(el, model.get("_frame"), model.get("_settings"), transmit, life.signal);
  const handlers = {
    "change:_frame": () => view.showFrame(model.get("_frame")),
    "change:_settings": () => view.showSettings(model.get("_settings")),
    "msg:custom": (reply: Reply) => view.link.receiveReply(reply),
  };
  for (const [event, handler] of Object.entries(handlers)) model.on(event, handler as () => void);
  return () => {
    for (const [event, handler] of Object.entries(handlers)) model.off(event, handler);
    life.abort();
  };
}

export default { initialize, render };
