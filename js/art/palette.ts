import type { Theme } from "../protocol";

/** The colours of the canvas. Those of the widget around it are in styles/themes.css. */
export interface Palette {
  /** Square, bevelled tiles and angular digits. */
  retro: boolean;
  grid: string;
  open: string;
  sunk: string;
  unknown: string;
  /** A covered cell as one flat colour. */
  covered: string;
  tileTop: string;
  tileBottom: string;
  tileEdge: string;
  hover: string;
  openHover: string;
  ink: string;
  mine: string;
  mineGround: string;
  flag: string;
  blast: string;
  digits: readonly string[];
  /** What a mine looks like, if not a mine. */
  skin?: string;
}

export const PALETTES: Record<Theme, Palette> = {
  light: {
    retro: false,
    grid: "#e4e9f2",
    open: "#f9fbfe",
    sunk: "#d3ddef",
    unknown: "#dbe3f1",
    covered: "#94afe0",
    tileTop: "#c2d4f3",
    tileBottom: "#a9c0ea",
    tileEdge: "#8aa4d6",
    hover: "#ffffff59",
    openHover: "#2f62d812",
    ink: "#222b3d",
    mine: "#222b3d",
    mineGround: "#fdeceb",
    flag: "#dc2638",
    blast: "#e0323f",
    digits: [
      "#1d5fd6",
      "#187a3c",
      "#d02836",
      "#5b35b8",
      "#9a4a0b",
      "#08777f",
      "#222b3d",
      "#5d687c",
    ],
  },
  dark: {
    retro: false,
    grid: "#11151d",
    open: "#1b212c",
    sunk: "#2a3448",
    unknown: "#252d3d",
    covered: "#566a96",
    tileTop: "#4d5f86",
    tileBottom: "#415174",
    tileEdge: "#2d3a56",
    hover: "#ffffff2b",
    openHover: "#ffffff10",
    ink: "#eef2fa",
    mine: "#dbe2f0",
    mineGround: "#37222b",
    flag: "#ff7078",
    blast: "#d92f3d",
    digits: [
      "#74b0ff",
      "#63d68e",
      "#ff838a",
      "#c0a0ff",
      "#ffb65e",
      "#54d9dc",
      "#eef2fa",
      "#a3aec3",
    ],
  },
  classic: {
    retro: true,
    grid: "#808080",
    open: "#c0c0c0",
    sunk: "#c0c0c0",
    unknown: "#a8a8a8",
    covered: "#707070",
    tileTop: "#ffffff",
    tileBottom: "#c0c0c0",
    tileEdge: "#808080",
    hover: "#ffffff4d",
    openHover: "#ffffff26",
    ink: "#000000",
    mine: "#000000",
    mineGround: "#c0c0c0",
    flag: "#ee0000",
    blast: "#ff0000",
    digits: [
      "#0000ff",
      "#007000",
      "#e00000",
      "#000080",
      "#800000",
      "#007070",
      "#000000",
      "#606060",
    ],
  },
};

const skinned = new Map<string, Palette>();

/** Always the same object for the same pair, as pictures are kept for as long as their palette. */
export function paletteFor(theme: Theme, skin: string): Palette {
  const key = `${theme} ${skin}`;
  const palette = skinned.get(key) ?? { ...PALETTES[theme], skin };
  skinned.set(key, palette);
  return palette;
}
