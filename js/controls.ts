import type { Verb } from "./input/keys";
import type { Link } from "./link";
import type { Frame, Settings } from "./protocol";

/** What buttons and panels can see and do. */
export interface Controls {
  readonly frame: Frame;
  readonly settings: Settings;
  readonly link: Link;
  readonly isFullscreen: boolean;
  perform(verb: Verb): void;
  setTheme(theme: Settings["theme"]): void;
}
