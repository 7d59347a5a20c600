// Colours, as numbers and in plain words.

import { remembered } from "../shared";

export type Colour = [red: number, green: number, blue: number, alpha: number];

let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

export const colourOf = remembered((css): Colour => {
  const [r = 0, g = 0, b = 0, a = 1] = css.startsWith("rgb") ? (css.match(/[\d.]+/g) ?? []).map(Number) : paint(css);
  return [r, g, b, a];
});

/** Newer colour spaces are computed as written; a canvas converts any of them. */
function paint(css: string): number[] {
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [];
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].map((value, channel) => (channel === 3 ? value / 255 : value));
}

/** Each name holds for the hues below its angle. */
const HUES: [below: number, name: string][] = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [260, "blue"],
  [290, "purple"],
  [320, "magenta"],
  [345, "pink"],
  [361, "red"],
];

/** In degrees, for a colour that is no grey. */
export function hueOf([r, g, b]: Colour): number {
  const most = Math.max(r, g, b);
  const chroma = most - Math.min(r, g, b);
  const sixths = most === r ? (g - b) / chroma + 6 : most === g ? (b - r) / chroma + 2 : (r - g) / chroma + 4;
  return (sixths % 6) * 60;
}

/** Such as `dark green #006400`. The name is a rough one, so the exact value follows it. */
export function describeColour([r, g, b]: Colour): string {
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  const [chroma, lightness] = [most - least, (most + least) / 510];
  const exact = `#${[r, g, b].map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
  if (chroma < 12) return `${lightness < 0.15 ? "black" : lightness > 0.95 ? "white" : "grey"} ${exact}`;
  const named = HUES.find(([below]) => hueOf([r, g, b, 1]) < below)?.[1];
  const hue = named === "magenta" && lightness < 0.4 ? "purple" : named;
  return `${lightness < 0.22 ? "dark " : lightness > 0.75 ? "light " : ""}${hue} ${exact}`;
}
