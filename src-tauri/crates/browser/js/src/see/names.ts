// Gives each control the name that a person would call it by.

import { attribute, hintWords, wordsOf } from "../dom";
import { bottom, onOneLine, right } from "../geometry";
import { hasWords, shorten, tidy } from "../text";
import { isControl } from "./controls";
import { isContainer, isField, isToggle } from "./roles";
import type { NameSource } from "./signals";
import { type Box, boxesUnder, type Control, cellsOf, isBox, sentenceOf, textOf, type Words, wordsIn } from "./tree";
import { takeDrawnPlaceholder } from "./values";
import type { Sight } from "./walk";

export const LONGEST_NAME = 200;
const VAGUE_PLACEHOLDER =
  /^(请?(输入|选择|填写)(内容)?|(please )?(select|choose|enter|input|type)( here| one| an option)?|[ymd/.\- ]+|e\.g\..*|例.*|\S+@\S+)[.…]*$/i;
/** Words in class names that say how a thing is drawn, not what it is for. */
const FILLER = new Set(
  `icon icons ico iconfont glyphicon btn button svg img image wrap wrapper inner container item box root
  solid regular outlined filled inline block flex font text small large active disabled png jpg gif webp
  default primary medium size type slot base round theme light dark notranslate widget corner only state div span all space`.split(
    /\s+/,
  ),
);

export function nameControl(box: Box, control: Control, sight: Sight): void {
  const { el, role } = control;
  const declared = () => byReference(el, sight) || tidy(attribute(el, "aria-label")) || hostLabel(el);
  const sources: [source: NameSource, name: () => string][] = [["aria", declared]];
  const title = () => tidy(attribute(el, "title") || attribute(box.el, "title"));
  if (isField(role) || isToggle(role)) {
    const placeholder = isField(role) ? [placeholderOf(el), takeDrawnPlaceholder(box)].find(Boolean) : undefined;
    control.placeholder = placeholder ?? "";
    sources.push(
      ["aria", () => (box.el === el ? "" : byReference(box.el, sight) || tidy(attribute(box.el, "aria-label")))],
      ["label", () => byLabel(el, box, sight)],
      ["text", () => (isToggle(role) || role === "file" ? textOf(box, isControl) : "")],
      ["placeholder", () => (placeholder && !VAGUE_PLACEHOLDER.test(placeholder) ? placeholder : "")],
      ["title", title],
      ["neighbour", () => byNeighbour(box, isToggle(role))],
      ["placeholder", () => placeholder ?? ""],
      ["name attribute", () => wordsOf(attribute(el, "name")).join(" ")],
    );
  } else if (!isContainer(role)) {
    const text = shownText(box, el);
    // What is written on a control is what people and checks call it, unless it is only a symbol.
    sources.unshift(["text", () => (hasWords(text) && (text.length > 1 || !declared()) ? text : "")]);
    sources.push(["title", title], ["picture", () => byPicture(box)], ["text", () => text]);
    sources.push(["hidden text", () => (role === "canvas" ? "" : shorten(tidy(el.textContent), 40))]);
  }
  if (!isContainer(role)) sources.push(["class", () => byClass(box)]);

  for (const [source, find] of sources) {
    control.name = shorten(find(), LONGEST_NAME);
    if (!control.name) continue;
    control.namedBy = source;
    // Search boxes rotate their placeholders, and a neighbour can be a passing message.
    if (source === "placeholder") control.anchor = attribute(el, "name") || attribute(el, "id") || "placeholder";
    return;
  }
}

export function placeholderOf(el: Element): string {
  return tidy(attribute(el, "placeholder") || attribute(el, "aria-placeholder") || attribute(el, "data-placeholder"));
}

function shownText(box: Box, el: Element): string {
  if (el instanceof HTMLInputElement) return tidy(el.value || el.alt || (el.type === "submit" ? "Submit" : ""));
  const own = cellsOf(wordsIn(box, isControl));
  return own.map(({ text }) => text).join(own.length > 2 ? " | " : " ");
}

function hostLabel(el: Element): string {
  const root = el.getRootNode();
  return root instanceof ShadowRoot && root.querySelectorAll("button, input, a, textarea").length === 1
    ? tidy(attribute(root.host, "aria-label"))
    : "";
}

function byReference(el: Element, sight: Sight): string {
  const labels = (el.ariaLabelledByElements ?? []).filter((label) => !el.contains(label));
  return labelsText(labels, sight, (label) => label.localName === "label" && !label.contains(el));
}

function byLabel(el: Element, box: Box, sight: Sight): string {
  return labelsText([...((el as HTMLInputElement).labels ?? [])], sight, (label) => label !== box.el);
}

function labelsText(labels: Element[], sight: Sight, spends: (label: Element) => boolean): string {
  const texts = labels.map((label) => labelText(label, sight, spends(label)));
  return texts.join(" ").trim();
}

function labelText(label: Element, sight: Sight, spend: boolean): string {
  const box = sight.boxes.get(label);
  const words = box ? wordsIn(box, (inner) => isField(inner.control?.role ?? "")) : [];
  if (words.length === 0)
    return label.querySelector("select, textarea") ? "" : bare(shorten(tidy(label.textContent), 60));
  if (spend) for (const word of words) word.spent = true;
  return bare(sentenceOf(cellsOf(words)));
}

/** A label without the colon and the star that go with it. */
function bare(label: string): string {
  return label.replace(/^[\s*＊]+|[\s:：*＊]+$/g, "");
}

/** The words just before a field, or just after a checkbox, with no other control in between. */
function byNeighbour(box: Box, follows: boolean): string {
  for (const direction of follows ? [1, -1] : [-1]) {
    for (let at = box, level = 0; at.parent && level < 6; at = at.parent, level++) {
      const words = adjacentWords(at, direction);
      if (words === "blocked") break;
      const cells = cellsOf(words).filter(({ text }) => hasWords(text));
      const cell = direction < 0 ? cells.at(-1) : cells[0];
      if (!cell) continue;
      const isAbove = box.rect.y - bottom(cell.rect) < 40 && cell.rect.x < right(box.rect) && direction < 0;
      if (cell.text.length <= 60 && (onOneLine(cell.rect, box.rect) || isAbove)) return bare(cell.text);
      break;
    }
  }
  return "";
}

function adjacentWords(box: Box, direction: number): Words[] | "blocked" {
  const siblings = box.parent?.children ?? [];
  const words: Words[] = [];
  for (let at = siblings.indexOf(box) + direction, seen = 0; seen < 4; at += direction, seen++) {
    const item = siblings[at];
    if (!item) break;
    if (isBox(item) && [item, ...boxesUnder(item, isControl)].some(isControl)) {
      if (item.size === 0 && !isField(item.control?.role ?? "input")) continue;
      return words.length > 0 ? words : "blocked";
    }
    const next = isBox(item) ? wordsIn(item) : [item];
    if (direction < 0) words.unshift(...next);
    else words.push(...next);
  }
  return words.some(({ spent }) => spent) ? "blocked" : words;
}

function byPicture(box: Box): string {
  for (const { el } of [box, ...boxesUnder(box, () => true).slice(0, 12)]) {
    const svgTitle = el.localName === "svg" ? el.querySelector("title")?.textContent : "";
    const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || attribute(el, "title") || svgTitle);
    if (name) return name;
  }
  return "";
}

/** The namespace that a box's classes share with those of its parent and grandparent, as in `acme-stepper`. */
function classPrefix(box: Box): string | undefined {
  const [own, ...outer] = [box, box.parent, box.parent?.parent].map(
    (at) => at && /^([a-z]+)-/.exec(attribute(at.el, "class"))?.[1],
  );
  return own && outer.every((prefix) => prefix === own) ? own : undefined;
}

function byClass(box: Box): string {
  const words = [box, ...boxesUnder(box, () => true).slice(0, 6)].flatMap(({ el }) => {
    const address = el.matches("img, use")
      ? attribute(el, "src") || attribute(el, "href") || attribute(el, "xlink:href")
      : "";
    const file = address.startsWith("data:") ? "" : (address.split("?")[0]?.split(/[/#]/).at(-1) ?? "");
    const data = ["data-icon", "data-action", "data-testid"].map((name) => attribute(el, name));
    return [...wordsOf(`${data.join(" ")} ${file}`), ...hintWords(el)];
  });
  const prefix = classPrefix(box);
  const isWord = (word: string) => (word.length > 2 || word === "up") && !/\d/.test(word);
  const telling = words.filter((word) => isWord(word) && word !== prefix && !FILLER.has(word));
  // A state class comes and goes, and must not rename the control.
  return [...new Set(telling.filter((word) => !/focus|hover|open|select|check/.test(word)))].slice(0, 4).join(" ");
}
