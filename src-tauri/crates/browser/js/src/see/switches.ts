// A switch that is only drawn shows its state by where its knob lies.

import { hintWords } from "../dom";
import { center } from "../geometry";
import { type Box, boxesUnder } from "./tree";

const TALLEST = 44;

/** Whether it is on, or undefined if the box is no switch. */
export function switchPosition(box: Box): boolean | undefined {
  const { width, height, x } = box.rect;
  if (box.size > 6 || height > TALLEST || width < height * 1.4 || width > height * 3.5) return undefined;
  const parts = boxesUnder(box, ({ ghost }) => !ghost);
  if (![box, ...parts].some(({ el }) => hintWords(el).some((word) => /^(switch|toggle)$/.test(word)))) return undefined;
  const isKnob = (w: number, h: number) => h >= height / 2 && Math.abs(w - h) <= 4 && w < width * 0.7;
  const knob = parts.find(({ rect, tag }) => isKnob(rect.width, rect.height) && !/^(i|svg|img|path|use)$/.test(tag));
  const middle = knob ? center(knob.rect).x : [box, ...parts].flatMap((part) => drawnKnobs(part, isKnob))[0];
  const offset = (middle ?? x + width / 2) - x - width / 2;
  return Math.abs(offset) < 2 ? undefined : offset > 0 === (box.style.direction === "ltr");
}

/** The middles of the knobs that a box draws as pseudo-elements. */
function drawnKnobs({ el, rect }: Box, isKnob: (width: number, height: number) => boolean): number[] {
  return ["::before", "::after"].flatMap((part) => {
    const style = getComputedStyle(el, part);
    const pixels = (name: string) => Number.parseFloat(style.getPropertyValue(name)) || 0;
    if (style.content === "none" || style.position !== "absolute" || !isKnob(pixels("width"), pixels("height")))
      return [];
    const shift = new DOMMatrix(style.transform).e + pixels("translate") + pixels("margin-left");
    return [rect.x + pixels("left") + shift + pixels("width") / 2];
  });
}
