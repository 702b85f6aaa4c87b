import type { Controls } from "../controls";
import { h } from "../dom";
import { dialog } from "./dialog";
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

export function rulesDialog({ frame, link }: Controls, popup: Popup): HTMLElement {
  const rules = { ...frame.rules };
  const firstClicks = FIRST_CLICKS.map(([value, label]) => {
    const input = h("input", "", {
      type: "radio",
      name: "first",
      checked: rules.first_click === value,
    });
    input.addEventListener("change", () => {
      rules.first_click = value;
    });
    return h("label", "option", {}, input, label);
  });
  const switches = SWITCHES.map(([name, label, note]) => {
    const input = h("input", "", { type: "checkbox", checked: rules[name] });
    input.addEventListener("change", () => {
      rules[name] = input.checked;
    });
    return h("label", "option", {}, input, h("span", "", {}, label, h("span", "note", {}, note)));
  });
  const run = () => {
    link.send({ type: "deal", options: rules });
    popup.close();
  };
  const heading = h(
    "div",
    "note",
    {},
    rules.no_guess ? "The first click, once No guessing is off" : "The first click",
  );
  const group = h(
    "div",
    "options",
    { role: "radiogroup", "aria-label": "The first click" },
    heading,
    ...firstClicks,
  );
  return dialog(
    popup,
    "Rules",
    { label: "New game", run },
    group,
    h("div", "options", {}, ...switches),
  );
}
