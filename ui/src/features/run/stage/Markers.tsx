import type { Point } from "../../../api";
import type { Beyond } from "./geometry";

const TURNS = { below: 0, left: 90, above: 180, right: 270 };

export function ClickMarker({ point, unit }: { point: Point; unit: number }) {
  return (
    <g className="overlay-marker" transform={`translate(${point.x} ${point.y}) scale(${unit})`}>
      <circle r={11} />
      <circle r={3.5} />
    </g>
  );
}

/** Points out of the screenshot, towards something that it does not show. */
export function EdgeArrow({ outside: { edge, side }, unit }: { outside: Beyond; unit: number }) {
  return (
    <path
      className="overlay-arrow"
      d="M0-2-10-14h6v-12h8v12h6Z"
      transform={`translate(${edge.x} ${edge.y}) scale(${unit}) rotate(${TURNS[side]})`}
    />
  );
}
