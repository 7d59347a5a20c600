import type { Gesture } from "../../../api";
import { pointsOf } from "./gesture";

const SIGHTS = "M0-11 11 0 0 11-11 0ZM0-18v12M0 18V6M-18 0h12M18 0H6";
const START = "M0-6 6 0 0 6-6 0Z";

/** A diamond with cross hairs, open so that what was aimed at shows. A drag leads to it from a small diamond. */
export function VisionMarker({ gesture, unit }: { gesture: Gesture; unit: number }) {
  const points = pointsOf(gesture).map(({ x, y }) => `${x / unit} ${y / unit}`);
  const [from, to] = points;
  if (!from) return null;
  const shapes = (
    <>
      {to && <path d={`M${from}L${to}`} strokeDasharray="5 5" />}
      {to && <path d={START} transform={`translate(${from})`} />}
      <path d={SIGHTS} transform={`translate(${to ?? from})`} />
    </>
  );
  return (
    <g className="vision-marker" transform={`scale(${unit})`}>
      <g>{shapes}</g>
      <g>{shapes}</g>
    </g>
  );
}
