// What copying and pasting would move.

import { focusedElement, parentOf } from "../dom";
import { hidesAny, type Mask, useMask } from "./fields";
import { hiddenRanges, nodesUnder, showsHidden } from "./places";

let pasted: string | null = null;

/** Whether the selection or the focused field has any part of a hidden value. */
export function selectsHidden(mask: Mask): boolean {
  useMask(mask);
  return isHiddenSelected();
}

function isHiddenSelected(): boolean {
  if (!hidesAny()) return false;
  const focused = focusedElement();
  if (focused && showsHidden(focused)) return true;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) return false;
  const selection = getSelection();
  if (selection?.type !== "Range") return false;
  const selected = selection.getRangeAt(0);
  const isAbove = (node: Node) => node.getRootNode() === selected.startContainer.getRootNode();
  // What is selected in a shadow tree is known only by its host.
  const mayTakeIn = (node: Node | null): boolean =>
    node !== null && (isAbove(node) ? touches(selected, node) : mayTakeIn(parentOf(node)));
  const isTaken = (range: Range) =>
    isAbove(range.startContainer) ? overlap(selected, range) : mayTakeIn(range.startContainer);
  const nodes = [...nodesUnder(document.documentElement)];
  return (
    hiddenRanges(nodes.filter((node) => node instanceof Text)).some(isTaken) ||
    nodes.some((node) => node instanceof Element && showsHidden(node) && mayTakeIn(node))
  );
}

/** Selected text could be dropped on another host's frame. */
function keepHiddenInPlace(event: Event): void {
  const [source] = event.composedPath();
  const selection = getSelection();
  const isWholeElement =
    source instanceof HTMLElement &&
    source.draggable &&
    !(selection?.type === "Range" && selection.containsNode(source, true));
  if (isWholeElement || !(isHiddenSelected() || (source instanceof Element && showsHidden(source)))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("dragstart", keepHiddenInPlace, true);

const touches = (selected: Range, node: Node) => selected.collapsed || selected.intersectsNode(node);

const overlap = (one: Range, other: Range) =>
  one.compareBoundaryPoints(Range.START_TO_END, other) > 0 && one.compareBoundaryPoints(Range.END_TO_START, other) < 0;

/** For a blank tab of Waymark's own. */
export function awaitPaste(): void {
  const field = document.documentElement.appendChild(document.createElement("textarea"));
  field.focus();
  field.addEventListener("paste", ({ clipboardData: data }) => {
    pasted = data?.types.map((type) => data.getData(type)).join("\n") ?? null;
  });
}

export const pastedText = () => pasted;
