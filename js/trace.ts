import type { RenderProps } from "@anywidget/types";
import { Player } from "./trace/player";
import type { Recording } from "./trace/recording";

function render({ model, el }: RenderProps<{ _recording: Recording }>): () => void {
  const life = new AbortController();
  new Player(el, model.get("_recording"), life.signal);
  return () => life.abort();
}

export default { render };
