import type { Controls } from "../controls";
import { h } from "../dom";
import { dialog } from "./dialog";
import { checkbox, radios } from "./inputs";
import type { Popup } from "./popup";

const FIRST_CLICKS = [
  ["open", "Opens an area"],
  ["safe", "Is only safe"],
  ["any", "May hit a mine"],
] as const;

const SWITCHES = [
  ["question_marks", "Question marks", "A second right click marks a doubt."],
  ["strict_chord", "Strict chord", "Chording beside a wrong flag always loses."],
  ["win_by_flags", "Win by flags", "Flagging exactly the mines also wins."],
] as const;

export function rulesDialog({ store }: Controls, popup: Popup): HTMLElement {
  const { shown: frame } = store;
  const rules = { ...frame.next_rules };
  const firstClicks = radios("The first click", FIRST_CLICKS, rules.first_click, (value) => {
    rules.first_click = value;
  });
  const heading = rules.no_guess ? "The first click, once No guessing is off" : "The first click";
  firstClicks.prepend(h("div", "note", {}, heading));
  const switches = SWITCHES.map(([name, label, note]) =>
    checkbox(h("span", "", {}, label, h("span", "note", {}, note)), rules[name], (on) => {
      rules[name] = on;
    }),
  );
  const run = () => {
    store.dispatch({ type: "new-game", ...rules });
    popup.close();
  };
  return dialog(
    popup,
    "Rules",
    { label: "New game", run },
    firstClicks,
    h("div", "options", {}, ...switches),
  );
}
