import type { Point } from "../../../api";
import { clamp } from "./geometry";

/** `scale` 1 fits the picture to its pane. `x` and `y` are the place in the pane's middle, as parts of the picture. */
export interface Zoom extends Point {
  scale: number;
}

export const FIT: Zoom = { scale: 1, x: 0.5, y: 0.5 };
export const MAX_SCALE = 8;

/** Moves the view by parts of the picture, as far as its edges allow. */
export function panned({ scale, x, y }: Zoom, right: number, down: number): Zoom {
  const margin = 0.5 / scale;
  return { scale, x: clamp(x + right, margin, 1 - margin), y: clamp(y + down, margin, 1 - margin) };
}

/** Zooms so that `anchor`, in parts of the picture, stays where it is on the screen. */
export function zoomed(zoom: Zoom, factor: number, anchor: Point = zoom): Zoom {
  const scale = clamp(zoom.scale * factor, 1, MAX_SCALE);
  const pull = 1 - zoom.scale / scale;
  return panned({ ...zoom, scale }, (anchor.x - zoom.x) * pull, (anchor.y - zoom.y) * pull);
}
