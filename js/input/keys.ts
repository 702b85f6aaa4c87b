/** What each key means. Nothing here touches the page. */
export type Verb =
  | "open"
  | "flag"
  | "undo"
  | "redo"
  | "new-game"
  | "pause"
  | "hint"
  | "chances"
  | "bot"
  | "boost"
  | "review"
  | "select"
  | "leaderboards"
  | "fullscreen"
  | "escape"
  | "zoom-in"
  | "zoom-out"
  | "zoom-reset"
  | "help";

export type Step = readonly [down: number, across: number];

type Key = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const VERBS: Record<string, Verb> = {
  enter: "open",
  " ": "flag",
  u: "undo",
  y: "redo",
  f2: "new-game",
  p: "pause",
  h: "hint",
  o: "chances",
  w: "bot",
  b: "boost",
  r: "review",
  s: "select",
  f: "fullscreen",
  f1: "fullscreen",
  escape: "escape",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "0": "zoom-reset",
  "?": "help",
};

const STEPS: Record<string, Step> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-10, 0],
  pagedown: [10, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
};

/** Saving and running cells stay with the notebook. */
export function belongsToNotebook({ key, ctrlKey, metaKey, altKey, shiftKey }: Key): boolean {
  if (key === "Enter") return ctrlKey || metaKey || altKey || shiftKey;
  return key.toLowerCase() === "s" && (ctrlKey || metaKey);
}

/** Whether text is nothing but the game's own keys, in lower case as they come without Shift. */
export const isOnlyShortcuts = (text: string) => [...text].every((key) => key in VERBS);

export function meaningOf(event: Key): Verb | Step | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : undefined;
  }
  const step = STEPS[key];
  if (step && event.shiftKey) return [step[0] * 10, step[1] * 10];
  return step ?? VERBS[key];
}
