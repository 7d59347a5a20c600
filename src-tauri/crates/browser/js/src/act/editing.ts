// Works an editor by the events that it has for the clipboard, which is itself never touched.

import { focusedElement } from "../dom";
import { handleOf } from "../handles";
import { selectsHidden } from "../mask/clipboard";
import type { Mask } from "../mask/fields";
import { drawingOf, drawnText, holdsCode, isCatcher, joined, type Piece, piecesOf, unmarked } from "../see/editors";
import { isEditor } from "../see/roles";
import { isSecret, rawValue } from "../see/values";

const isNative = (el: unknown) => el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement;

/** Whether the page took the event over. */
function offer(type: "copy" | "paste", clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return focusedElement()?.dispatchEvent(event) === false;
}

/** What is pasted is not indented, closed or completed. Says whether the page took it. */
export function paste(text: string): boolean {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  return offer("paste", data);
}

/** All that a code editor holds, drawn or not, once all of it is selected. */
export function selectedCode(key: number): string {
  const el = handleOf(key)?.el;
  const data = new DataTransfer();
  offer("copy", data);
  const drawing = el && isCatcher(el) && drawingOf(el);
  const text = data.getData("text/plain") || (el && rawValue(el)) || (drawing ? drawnText(drawing) : "");
  return text.replaceAll("\r\n", "\n");
}

/** At a border between two nodes, a start lies in the later and an end in the earlier. */
function placeIn(pieces: Piece[], index: number, isEnd: boolean): [Node, number] | undefined {
  let start = 0;
  let last: [Node, number] | undefined;
  for (const { text, node } of pieces) {
    if (node && index < start + text.length + Number(isEnd)) return [node, Math.max(index - start, 0)];
    if (node) last = [node, text.length];
    start += text.length;
  }
  return last;
}

/** How many letters two texts share at their start, and then at their end. A part keeps one letter at least. */
function shared(part: string[], text: string[]): [number, number] {
  const most = Math.min(part.length - 1, text.length);
  let [head, tail] = [0, 0];
  while (head < most && part[head] === text[head]) head++;
  while (head + tail < most && part.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return [head, tail];
}

/**
 * Selects what must go for `part` to become `text`, if it stands there once. Words that stay are left
 * alone, and so keep their formatting. `enter` is what to put in, and `whole` what should come of it.
 */
export function selectPart(key: number, part: string, text: string) {
  const el = handleOf(key)?.el;
  const pieces = el && isEditor(el) ? unmarked(piecesOf(el)) : [];
  const held = isNative(el) ? el.value : joined(pieces);
  const bare = (it: string) => (isNative(el) || held.includes(part) ? it : it.replace(/\*\*|^#{1,6} /gm, ""));
  const [old, fresh] = [bare(part), bare(text)];
  const count = old ? held.split(old).length - 1 : 0;
  const whole = held.replace(old, () => fresh);
  if (count !== 1) return { count, enter: "", whole: "" };
  const at = held.indexOf(old);
  if (isNative(el)) {
    // An email's or a number's field has no selection but the whole.
    if (el.selectionStart === null) el.select();
    else el.setSelectionRange(at, at + old.length);
    return { count, enter: el.selectionStart === null ? whole : fresh, whole };
  }
  const words = (it: string) => it.match(/[\p{sc=Latin}\d]+|./gsu) ?? [];
  const [was, is] = [words(old), words(fresh)];
  const [head, tail] = shared(was, is);
  const length = (some: string[]) => some.join("").length;
  const from = placeIn(pieces, at + length(was.slice(0, head)), false);
  const to = placeIn(pieces, at + length(was.slice(0, was.length - tail)), true);
  if (!from || !to) return { count: 0, enter: "", whole: "" };
  from[0].parentElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
  getSelection()?.setBaseAndExtent(...from, ...to);
  return { count, enter: is.slice(head, is.length - tail).join(""), whole };
}

/** Where the caret is: `mark` differs from place to place, and `line` and `column` are 0 where they cannot be told. */
export function caret(mask: Mask) {
  const el = focusedElement();
  if (!el || isSecret(el) || selectsHidden(mask)) return null;
  const after = (text: string, mark = `${text.length}`) => {
    const lines = text.split("\n");
    return { mark, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  if (isCatcher(el)) {
    const { x, y } = el.getBoundingClientRect();
    const { editContext } = el as { editContext?: { selectionStart: number } };
    return { mark: `${x} ${y} ${editContext?.selectionStart}`, line: 0, column: 0 };
  }
  if (isNative(el)) return el.selectionEnd === null ? null : after(el.value.slice(0, el.selectionEnd));
  const selection = getSelection();
  if (!isEditor(el) || !selection?.focusNode || !el.contains(selection.focusNode)) return null;
  const { focusNode, focusOffset } = selection;
  const pieces = unmarked(piecesOf(el));
  const at = pieces.findIndex(({ node }) => node === focusNode);
  // A code editor's first lines may not be drawn, and so cannot be counted.
  if (at >= 0 && !holdsCode(el)) return after(joined(pieces.slice(0, at)) + pieces[at]?.text.slice(0, focusOffset));
  const place = at >= 0 ? at : [...el.querySelectorAll("*")].indexOf(focusNode as Element);
  return { mark: `${focusNode.nodeName} ${place} ${focusOffset}`, line: 0, column: 0 };
}
