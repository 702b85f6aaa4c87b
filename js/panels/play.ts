import type { Controls } from "../controls";
import { grouped, h, setText, titled } from "../dom";
import type { DealOptions } from "../protocol";
import { dialog } from "./dialog";
import { checkbox, choices, MODES, modeOf } from "./inputs";
import type { Popup } from "./popup";

const ABOUT = {
  classic: "The game as it has always been.",
  arcade: "Play fast for a boost, wait for a star, and spin for a second chance.",
};

/** Chooses a level and a mode together. Only what the player changes is sent. */
export function playPage({ frame, settings, link }: Controls, popup: Popup): HTMLElement {
  const options: DealOptions = {};
  const about = h("div", "note about", {}, ABOUT[modeOf(frame)]);
  const modes = choices("Mode", MODES, modeOf(frame), (mode) => {
    options.mode = mode;
    setText(about, ABOUT[mode]);
  });
  const levels = settings.levels.map(({ name, rows, cols, mines }) => {
    const input = h("input", "", { type: "radio", name: "level", checked: name === frame.level });
    input.addEventListener("change", () => {
      options.level = name;
    });
    const size = h("span", "note aside", {}, `${rows} × ${cols} · ${grouped(mines)} mines`);
    return h("label", "option", {}, input, titled(name), size);
  });
  const noGuess = checkbox("No guessing", frame.rules.no_guess, (on) => {
    options.no_guess = on;
  });
  const run = () => {
    link.send({ type: "deal", options });
    popup.close();
  };
  const group = h("div", "options", { role: "radiogroup", "aria-label": "Level" }, ...levels);
  return dialog(popup, "Play", { label: "Start", run }, modes, about, group, noGuess);
}
