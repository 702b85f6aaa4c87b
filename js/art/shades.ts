/**
 * The colours of an overlay. A shade is a small number, so that the renderer can compare them.
 * Scales differ in lightness and certainty has a sign of its own, so nothing depends on hue alone.
 */
import type { Theme } from "../protocol";

export const CLEAR = 0;
export const SAFE = 1;
export const CERTAIN_MINE = 2;
export const BELOW = 3;
export const ABOVE = 4;
export const MARKED = 5;
const FIRST_LABEL = 8;
const FIRST_LEVEL = 128;
const FIRST_CHANCE = 256;
const FIRST_CAPTIONED = 384;

/** Grey, for the 0 that labelling functions give the background, then Okabe and Ito's colours. */
const LABELS = ["", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"];
export const LABEL_COLOURS = LABELS.length;

export const labelShade = (index: number) => FIRST_LABEL + index;
/** `share` runs from 0 to 1. */
export const levelShade = (share: number) => FIRST_LEVEL + Math.round(share * 100);
/** A captioned shade shows its percentage in the cell. */
export const chanceShade = (percent: number, captioned: boolean) =>
  (captioned ? FIRST_CAPTIONED : FIRST_CHANCE) + percent;

interface Scheme {
  chances: string[];
  levels: string[];
  safe: string;
  mine: string;
  background: string;
  marked: string;
}

const ON_LIGHT: Scheme = {
  chances: ["#fffaea", "#f8dba6", "#f5a15f", "#e2604f", "#b33763"],
  levels: ["#f3f6b4", "#9bd9a8", "#3fb0b5", "#2c74b0", "#33308a"],
  safe: "#0a7fd0",
  mine: "#3b1442",
  background: "#c9ced8",
  marked: "#f5a623",
};

const SCHEMES: Record<Theme, Scheme> = {
  light: ON_LIGHT,
  classic: { ...ON_LIGHT, background: "#a4a4a4" },
  dark: {
    chances: ["#303650", "#5a4675", "#b0507a", "#e9775c", "#f9b461"],
    levels: ["#3a3585", "#2c6fa8", "#35a5ab", "#8fd39c", "#f0f2a0"],
    safe: "#2ea8f5",
    mine: "#fff0c2",
    background: "#4a5160",
    marked: "#f5a623",
  },
};

export type Rgb = readonly [red: number, green: number, blue: number];

export function rgbOf(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (i: 0 | 1 | 2) => Math.round(from[i] + (to[i] - from[i]) * share);
  return [channel(0), channel(1), channel(2)];
}

export const css = (colour: Rgb) => `rgb(${colour.join(" ")})`;

function along(stops: string[], percent: number): Rgb {
  const place = (percent / 100) * (stops.length - 1);
  const stop = (index: number) => rgbOf(stops[index] ?? "");
  return mix(stop(Math.floor(place)), stop(Math.ceil(place)), place % 1);
}

export function colourOf(shade: number, theme: Theme): Rgb {
  const scheme = SCHEMES[theme];
  if (shade >= FIRST_CHANCE) return along(scheme.chances, shade % 128);
  if (shade >= FIRST_LEVEL) return along(scheme.levels, shade % 128);
  if (shade >= FIRST_LABEL) return rgbOf(LABELS[shade - FIRST_LABEL] || scheme.background);
  if (shade === BELOW || shade === ABOVE) return along(scheme.levels, shade === BELOW ? 0 : 100);
  return rgbOf(shade === SAFE ? scheme.safe : shade === MARKED ? scheme.marked : scheme.mine);
}

/** What a covered cell of this shade says, if anything. */
export function captionOf(shade: number): string {
  if (shade < FIRST_CAPTIONED) return shade === BELOW ? "−∞" : shade === ABOVE ? "∞" : "";
  const percent = shade - FIRST_CAPTIONED;
  return percent === 0 ? "<1%" : percent === 100 ? ">99%" : `${percent}%`;
}

export function isDark([red, green, blue]: Rgb): boolean {
  return 0.3 * red + 0.59 * green + 0.11 * blue < 138;
}
