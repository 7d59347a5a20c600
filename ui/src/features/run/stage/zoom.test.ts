import { expect, test } from "vitest";
import { beyond } from "./geometry";
import { FIT, panned, zoomed } from "./zoom";

test("zooming keeps the place under the pointer still, and zooming out ends fitted", () => {
  const anchor = { x: 0.8, y: 0.3 };
  const zoom = zoomed(FIT, 4, anchor);
  expect((anchor.x - zoom.x) * zoom.scale).toBeCloseTo(anchor.x - FIT.x);
  expect((anchor.y - zoom.y) * zoom.scale).toBeCloseTo(anchor.y - FIT.y);
  expect(zoomed(zoom, 0.01)).toEqual(FIT);
});

test("panning stops at the picture's edges", () => {
  expect(panned(zoomed(FIT, 2), 5, -5)).toEqual({ scale: 2, x: 0.75, y: 0.25 });
});

test("a point outside the screenshot has a side, a distance and a place on the edge", () => {
  const view = { width: 800, height: 600 };
  expect(beyond({ x: 10, y: 600 }, view)).toBeNull();
  expect(beyond({ x: 10, y: 900 }, view)).toEqual({ side: "below", distance: 300, edge: { x: 10, y: 600 } });
  expect(beyond({ x: -50, y: -5 }, view)).toEqual({ side: "left", distance: 50, edge: { x: 0, y: 0 } });
});
