import type { Point, Rect } from "../../../api";

interface Size {
  width: number;
  height: number;
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where a point lies that the screenshot does not show. */
export interface Beyond {
  side: "above" | "below" | "left" | "right";
  distance: number;
  /** The nearest point of the screenshot. */
  edge: Point;
}

export function beyond({ x, y }: Point, { width, height }: Size): Beyond | null {
  const edge = { x: Math.max(0, Math.min(x, width)), y: Math.max(0, Math.min(y, height)) };
  const [across, down] = [x - edge.x, y - edge.y];
  if (across === 0 && down === 0) return null;
  return Math.abs(down) >= Math.abs(across)
    ? { side: down > 0 ? "below" : "above", distance: Math.ceil(Math.abs(down)), edge }
    : { side: across > 0 ? "right" : "left", distance: Math.ceil(Math.abs(across)), edge };
}

export function isInView({ x, y, width, height }: Rect, view: Size): boolean {
  return x + width > 0 && y + height > 0 && x < view.width && y < view.height;
}
