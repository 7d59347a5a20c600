import type { Element, Rect } from "../../../api";
import { centreOf, clamp, isInView, type Size } from "./geometry";

/** In window pixels. */
export const LABEL_HEIGHT = 11;
const DIGIT_WIDTH = 5.5;
const PADDING = 4;
/** The share of a picture that numbers may cover. */
const MOST_COVERED = 0.05;

type Labelled = Pick<Element, "id" | "rect">;

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function holds(outer: Rect, inner: Rect): boolean {
  return overlap(outer, { ...centreOf(inner), width: 0, height: 0 });
}

/** The numbers would bury the picture. They keep their size, so zooming in makes room for them. */
export function isCrowded(labels: Labelled[], view: Size): boolean {
  return labels.reduce((sum, { rect }) => sum + rect.width * rect.height, 0) > MOST_COVERED * view.width * view.height;
}

/**
 * Puts the number of each box in view at the first of its corners that is free. A box that is low
 * is labelled from outside, so that its text stays readable. Earlier boxes choose first.
 */
export function placeLabels(boxes: Labelled[], view: Size, unit: number): Labelled[] {
  const placed: Labelled[] = [];
  for (const { id, rect } of boxes) {
    if (!isInView(rect, view)) continue;
    const width = (String(id).length * DIGIT_WIDTH + PADDING) * unit;
    const height = LABEL_HEIGHT * unit;
    const at = (x: number, y: number): Rect => ({
      x: clamp(x, 0, view.width - width),
      y: clamp(y, 0, view.height - height),
      width,
      height,
    });
    const right = rect.x + rect.width - width;
    const inside = at(rect.x, rect.y);
    const outside = rect.height < 3 * height ? [at(rect.x, rect.y - height), at(rect.x - width, rect.y)] : [];
    // On a neighbour, a number would seem to be the neighbour's.
    const onNeighbour = (spot: Rect) => boxes.some((other) => overlap(other.rect, spot) && !holds(other.rect, rect));
    const corners = [
      ...outside.filter((spot) => !onNeighbour(spot)),
      inside,
      at(right, rect.y),
      at(right, rect.y + rect.height - height),
    ];
    const free = corners.find((corner) => !placed.some((label) => overlap(label.rect, corner)));
    placed.push({ id, rect: free ?? inside });
  }
  return placed;
}
