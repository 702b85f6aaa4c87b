import type { AnyModel, InitializeProps, RenderProps } from "@anywidget/types";
import { type EditorTraits, followEditor } from "./editor/editor";
import { followGame, type Render } from "./game";
import { type Echoing, echoToMarimo } from "./marimo";
import "./styles/index.css";

export { playAlone } from "./alone";

type Traits = Echoing & EditorTraits;

/** anywidget calls this for each `Minesweeper` and each `Editor`. */
export default () => {
  let show: Render;

  function initialize({ model }: InitializeProps<Traits>): () => void {
    const life = new AbortController();
    const isEditor = Boolean(model.get("_editing"));
    show = (isEditor ? followEditor : followGame)(model as AnyModel<EditorTraits>, life.signal);
    const stopEchoing = echoToMarimo(model);
    return () => {
      stopEchoing?.();
      life.abort();
    };
  }

  function render({ el }: RenderProps<Traits>): () => void {
    const life = new AbortController();
    show(el, life.signal);
    return () => life.abort();
  }

  return { initialize, render };
};
