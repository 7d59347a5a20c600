// The controls that a person's input is meant for.

import { Trait } from "../bridge";
import { attribute, closest, holds } from "../dom";
import { inflate, overlaps } from "../geometry";
import { isControlSurface, keyOf } from "../handles";
import { isControl } from "../see/controls";
import { hoverOpeners } from "../see/hover";
import { hasStateClass } from "../see/states";
import { type Box, boxesUnder, enclosing, textOf } from "../see/tree";
import type { Sight } from "../see/walk";
import { shorten } from "../text";

/** How far from its opener a menu may be drawn. */
const MENU_GAP = 24;
const DEEPEST_MENU = 4;
const UNDER_CURSOR = /(^|[-_])(active|highlight(ed)?|focus(ed)?|hover(ing)?|current|selected)$/;

function boxOf(el: Element, sight: Sight): Box | null {
  const drawn = closest(el, (it) => sight.boxes.has(it));
  return (drawn && sight.boxes.get(drawn)) ?? null;
}

/** The control that is this element, or is around it, or that its label stands for. */
export function controlOf(el: Element, sight: Sight): Box | undefined {
  const own = (it: Element | null | undefined) => boxesUnder(sight.root, (box) => box.control?.el === it && it)[0];
  const direct = own(el);
  if (direct && isControl(direct)) return direct;
  return enclosing(boxOf(el, sight), isControl) ?? own(el.closest("label")?.control);
}

export const keyOfControl = (box: Box | undefined) => (box ? keyOf(box.control?.el ?? box.el) : null);

/** A page may take clicks on text that shows no sign of it. */
export function plainText(el: Element, sight: Sight) {
  const box = boxOf(el, sight);
  return box && box.size > 0 && box.size <= 200 ? { key: keyOf(box.el), words: shorten(textOf(box), 200) } : null;
}

const layerOf = (box: Box) => enclosing(box, (outer) => /absolute|fixed/.test(outer.style.position) && outer.size > 0);

/** The entry of a field's open list that the arrow keys are on. */
export function highlighted(field: Element, sight: Sight): Box | undefined {
  const named = (field.getRootNode() as Document).getElementById(attribute(field, "aria-activedescendant"));
  const declared = named?.checkVisibility() && controlOf(named, sight);
  if (declared && declared.control?.el !== field) return declared;
  const around = inflate(field.getBoundingClientRect(), MENU_GAP, MENU_GAP);
  const isBeside = (layer: Box | undefined) => layer && !holds(layer.el, field) && overlaps(layer.rect, around);
  const isMarked = ({ el }: Box) => el.ariaSelected === "true" || hasStateClass(el, UNDER_CURSOR);
  const marked = boxesUnder(sight.root, (box) => isControl(box) && isMarked(box) && isBeside(layerOf(box)));
  return marked.length === 1 ? marked[0] : undefined;
}

/** What there has been since the last input. */
export interface Way {
  pressed: Element | undefined;
  /** What the pointer has passed over. */
  trail: Element[];
  earlier: Sight | undefined;
}

/** What the pointer had to rest on for the target to show, outermost first. */
export function hoveredFor(target: Box, { pressed, trail, earlier }: Way, sight: Sight): Box[] {
  const openers = hoverOpeners();
  const reacts = (box: Box) => openers.has(box.el) || (box.traits & Trait.hover) !== 0;
  // What holds its own menu is a control only while that is closed.
  const isOrWasControl = (box: Box) => (box.control ? isControl(box) : isControlSurface(box.el));
  const passed = trail.flatMap((el) => enclosing(boxOf(el, sight), isOrWasControl) ?? []);
  const path: Box[] = [];
  for (let layer = layerOf(target); layer && path.length < DEEPEST_MENU; ) {
    const { el, rect } = layer;
    const isNew = earlier?.boxes.get(el)?.ghost ?? true;
    const opens = (box: Box) => {
      const host = [box, box.parent].find((it) => it && reacts(it));
      if (!host || box.blocked || holds(el, box.el)) return false;
      const isByStyle = openers.has(host.el) && holds(host.el, el);
      return isByStyle || (isNew && overlaps(inflate(host.rect, MENU_GAP, MENU_GAP), rect));
    };
    // The pointer may have been on it since before the trail began.
    const around = enclosing(layer.parent, isOrWasControl);
    const opener: Box | undefined = (around ? [around, ...passed] : passed).findLast(opens);
    if (!opener || path.includes(opener) || holds(opener.el, pressed ?? null)) break;
    path.unshift(opener);
    layer = layerOf(opener);
  }
  return path;
}
