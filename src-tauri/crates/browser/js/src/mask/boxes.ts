// Where hidden values are drawn in this frame.

import { contentBox, intersect, overlaps, Placement, type Rect, viewport } from "../geometry";
import { keyOf } from "../handles";
import { isSecret } from "../see/values";
import { type Mask, useMask } from "./fields";
import { hiddenRanges, nodesUnder, showsHidden } from "./places";

/** One that is being typed is no secret yet. */
const showsPassword = (el: Element) =>
  el instanceof HTMLInputElement && el.type !== "password" && el.value !== "" && isSecret(el);

export function hiddenBoxes(mask: Mask, drawnAt: Rect | null) {
  useMask(mask);
  const nodes = [...nodesUnder(document.documentElement)];
  const elements = nodes.filter((node) => node instanceof Element);
  const rects = [
    ...elements.filter((el) => showsHidden(el) || showsPassword(el)).map((el) => el.getBoundingClientRect()),
    ...hiddenRanges(nodes.filter((node) => node instanceof Text)).flatMap((range) => [...range.getClientRects()]),
  ];
  const frames = elements.filter((el): el is HTMLElement => /^i?frame$/.test(el.localName));
  const placement = new Placement(drawnAt);
  const inView = (rect: Rect) => overlaps(rect, viewport());
  return {
    width: innerWidth,
    rects: rects.filter(inView).map((rect) => placement.toTop(intersect(rect, viewport()))),
    frames: frames.filter((el) => inView(contentBox(el))).map((el) => [keyOf(el), placement.toTop(contentBox(el))]),
  };
}
