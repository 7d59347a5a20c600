import type { Gesture, Point } from "../../../api";

/** The places that a gesture touches, in order. */
export function pointsOf(gesture: Gesture | null | undefined): Point[] {
  if (gesture?.kind === "drag") return [gesture.from, gesture.to];
  return gesture && "point" in gesture && gesture.point ? [gesture.point] : [];
}

export function pointsText(gesture: Gesture | null | undefined): string {
  const short = (value: number) => Number(value.toFixed(1));
  return pointsOf(gesture)
    .map(({ x, y }) => `(${short(x)}, ${short(y)})`)
    .join(" → ");
}
