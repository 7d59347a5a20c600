// The closed parts of a page that a control opens: details, an accordion's panels, and tabs.

import { attribute, childrenOf, closest, hintWords } from "../dom";
import { handleOf } from "../handles";
import { tidy } from "../text";

const MOST_CHARACTERS = 500_000;
const POINTERS = ["aria-controls", "href", "data-target", "data-bs-target"];
const UNREAD = /^(script|style|template|noscript|textarea|select|svg)$/;

const isClosed = (el: Element) =>
  !el.checkVisibility({ visibilityProperty: true }) ||
  (el.getBoundingClientRect().height < 2 && !/^visible/.test(getComputedStyle(el).overflow)) ||
  attribute(el, "hidden") === "until-found";

/** What the page says that the control opens. */
function declaredBy(el: Element): Element[] {
  if (el.localName === "summary") return el.parentElement?.matches("details:not([open])") ? [el.parentElement] : [];
  const root = el.getRootNode() as Document | ShadowRoot;
  const ids = POINTERS.flatMap((name) => {
    const value = attribute(el, name);
    return name === "aria-controls" ? value.split(/\s+/) : value.startsWith("#") ? [value.slice(1)] : [];
  });
  const panels: Element[] = ids.flatMap((id) => (id && root.getElementById(id)) || []);
  if (el.id && el.role === "tab") panels.push(...root.querySelectorAll(`[aria-labelledby="${CSS.escape(el.id)}"]`));
  return panels.filter(isClosed);
}

/** The closed panel after a heading, or the one that has a tab's place in a row of panels. */
function suggestedBy(el: Element): Element[] {
  const words = el.textContent;
  if (words.length > 200 || el.matches("a[href]:not([href^='#'], [href^=javascript])")) return [];
  const head = closest(el, (it) => it.parentElement?.textContent.trim() !== words.trim());
  const row = head?.parentElement;
  if (!head || !row) return [];
  const next = head.nextElementSibling;
  const heads = (it: Element) =>
    it.ariaExpanded === "false" ||
    it.matches("h2, h3, h4, h5, dt, legend") ||
    hintWords(it).some((word) => /^(accordion|collapse|collapsible|toggle|head|header|title)$/.test(word));
  if (next && [el, head].some(heads) && isClosed(next)) return [next];
  if (row.childElementCount < 2 || row.childElementCount > 20) return [];
  const after = closest(row, (it) => it.nextElementSibling !== null)?.nextElementSibling;
  const siblings = [...(after?.parentElement?.children ?? [])];
  const panels = [[...(after?.children ?? [])], after ? siblings.slice(siblings.indexOf(after)) : []].find(
    (all) => all.length === row.childElementCount && all.filter((it) => !isClosed(it)).length === 1,
  );
  const panel = panels?.[[...row.children].indexOf(head)];
  return panel && isClosed(panel) ? [panel] : [];
}

/** One text for each block, without what would stay hidden once the section is open. */
function blocksIn(section: Element): string[] {
  const summary = section.querySelector(":scope > summary");
  const gather = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
    if (UNREAD.test(node.localName) || node === summary) return "";
    const { display } = getComputedStyle(node);
    const isPanel = node === section || node.matches("[role=tabpanel], [role=region]");
    if (display === "none" && !isPanel) return "";
    const text = childrenOf(node).map(gather).join("");
    return /^inline|^contents/.test(display) ? text : display === "table-cell" ? `${text} ` : `\n${text}\n`;
  };
  return gather(section).split("\n").map(tidy).filter(Boolean);
}

/** See `Section` in `observe/sections.rs`. */
export function closedSections(controls: number[]) {
  const sections = new Map<Element, { opener: number; is_declared: boolean }>();
  for (const opener of controls) {
    const el = handleOf(opener)?.surface;
    if (!el) continue;
    const declared = declaredBy(el);
    for (const section of declared.length > 0 ? declared : suggestedBy(el)) {
      if (!sections.get(section)?.is_declared) sections.set(section, { opener, is_declared: declared.length > 0 });
    }
  }
  let room = MOST_CHARACTERS;
  return [...sections].map(([section, known]) => {
    const blocks = room > 0 ? blocksIn(section) : [];
    room -= blocks.join("").length;
    return { ...known, blocks };
  });
}
