import type { Element, Point, Rect } from "../../../api";

export type Size = Pick<Rect, "width" | "height">;

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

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
  const edge = { x: clamp(x, 0, width), y: clamp(y, 0, height) };
  const [across, down] = [x - edge.x, y - edge.y];
  if (across === 0 && down === 0) return null;
  return Math.abs(down) >= Math.abs(across)
    ? { side: down > 0 ? "below" : "above", distance: Math.ceil(Math.abs(down)), edge }
    : { side: across > 0 ? "right" : "left", distance: Math.ceil(Math.abs(across)), edge };
}

/** Without what its frame or a scrolling box cuts off. */
export const pictured = ({ shown, rect }: Element): Rect => shown ?? rect;

export function isInView({ x, y, width, height }: Rect, view: Size): boolean {
  return width * height > 0 && x + width > 0 && y + height > 0 && x < view.width && y < view.height;
}
