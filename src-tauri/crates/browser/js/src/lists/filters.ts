// What narrows a page's lists: the fields and the chosen tabs around them. In doubt, a value is a filter.

import { attribute, closest, hintWords, holds, parentOf } from "../dom";
import { placeholderOf } from "../see/names";
import { hasStateClass } from "../see/states";
import { isSecret } from "../see/values";
import { shorten, tidy } from "../text";
import { cellOf, labelOf, wordsShown } from "./cells";
import { nearby } from "./list";
import { isPagerBox } from "./pager";
import type { Scan } from "./scan";

type Field = HTMLInputElement | HTMLSelectElement;
type Button = HTMLInputElement | HTMLButtonElement;

const SEEKS = /^(search|filters?|find|apply( filters?)?|go|show|搜索|查询|筛选)$/i;
const SAVES = /^(save( changes)?|保存)$/i;
const ADDS = /^((save|add|create)\b|保存|添加|创建)/i;
const CROSS = /^[×✕✖]\s*|\s*[×✕✖]$/g;
/** With so many fields a box that can be saved is a record, and with half as many if one must be filled. */
const RECORD_FIELDS = 8;

const isField = (el: Element): el is Field =>
  (el instanceof HTMLInputElement || el instanceof HTMLSelectElement) &&
  !/^(button|submit|reset|image|file)$/.test(el.type);
const isButton = (el: Element): el is Button => el.matches("button, input[type=submit], input[type=button]");
// Chinese labels of two characters are often spaced out.
const captionOf = (el: Button) =>
  (tidy(el instanceof HTMLInputElement ? el.value : el.textContent) || labelOf(el)).replace(/^(.) (.)$/, "$1$2");

function settingIn(el: Field): string {
  if (isSecret(el)) return "";
  const label = el.labels?.[0];
  const own =
    label &&
    [...label.childNodes]
      .filter((node) => !node.contains(el))
      .map((node) => node.textContent)
      .join("");
  const name = tidy(own).replace(/[:：]$/, "") || labelOf(el) || placeholderOf(el) || el.name;
  if (/^(checkbox|radio)$/.test(el.type)) return (el as HTMLInputElement).checked ? name : "";
  const { text } = cellOf(el);
  const isPaging = /^\d+$/.test(text)
    ? /page|show|entries|rows|length|size|[页条]|^$/i.test(name)
    : /\d ?(\/|per) ?page|条\/页/.test(text);
  return text && !isPaging ? `${name ? `${name}: ` : ""}${text}` : "";
}

function choiceAt(el: Element): string {
  const chooses = (outer: Element) => hintWords(outer).some((word) => /^(tabs?|filters?|chips?|facets?)$/.test(word));
  const looksChosen = () =>
    hasStateClass(el, /(^|[-_])(active|selected)$/) &&
    el.childElementCount <= 4 &&
    nearby(el, 3, chooses) &&
    el.textContent.length < 200 &&
    // The panel that a tab shows is marked as the tab is.
    el.querySelectorAll("a, button, input").length <= 2;
  if (el.ariaSelected !== "true" && el.ariaPressed !== "true" && !looksChosen()) return "";
  const shown = wordsShown(el);
  const words = shown.replace(CROSS, "");
  // A tab that can be closed and gives the page its title is a document of its own.
  const isTab = () =>
    nearby(el, 2, (it) => /^tab(list)?$/.test(attribute(it, "role")) || hintWords(it).includes("tabs"));
  return words !== shown && document.title.split(/ [-–—|·] /).includes(words) && isTab() ? "" : words;
}

/** Whether a field holds what is to be stored, going by the nearest buttons that store or search. */
function entries({ loose, lists }: Scan): (field: Field) => boolean {
  const captioned = loose.filter(isButton).map((el) => ({ el, caption: captionOf(el) }));
  const buttons = captioned.filter(({ caption }) => SEEKS.test(caption) || ADDS.test(caption));
  const fields = loose.filter(isField);
  const judge = (scope: Element): boolean => {
    const own = buttons.filter(({ el }) => holds(scope, el));
    if (own.some(({ caption }) => SEEKS.test(caption))) return false;
    const submits = own.some(({ el }) => el.type === "submit" && el.form && holds(el.form, scope));
    if (submits && !lists.some(({ roots }) => holds(scope, roots[0]))) return true;
    if (!own.some(({ caption }) => SAVES.test(caption))) return storesIn(parentOf(scope));
    const peers = fields.filter((field) => holds(scope, field));
    const isDemanding = peers.some((it) => it.required || it.ariaRequired === "true");
    return peers.length >= RECORD_FIELDS / (isDemanding ? 2 : 1);
  };
  const scopes = new Set<Element>();
  for (const { el } of buttons) closest(el, (outer) => scopes.has(outer) || !scopes.add(outer));
  const verdicts = new Map<Element, boolean>();
  const saysFilter = (el: Element) =>
    el.matches("search, [role=search], [type=search]") ||
    hintWords(el).some((word) => /^(search|filters?)$/.test(word));
  const storesIn = (el: Element | null): boolean => {
    const scope = closest(el, (outer) => scopes.has(outer));
    if (!scope) return false;
    if (!verdicts.has(scope)) verdicts.set(scope, judge(scope));
    return verdicts.get(scope) === true;
  };
  return (field) => !nearby(field, 3, saysFilter) && storesIn(field);
}

export function filtersIn(scan: Scan): string[] {
  let isEntry: ((field: Field) => boolean) | undefined;
  const said = scan.loose.flatMap((el) => {
    const text = isField(el) ? settingIn(el) : choiceAt(el);
    if (!text || /^\d+$/.test(text) || nearby(el, 6, isPagerBox)) return [];
    isEntry ??= entries(scan);
    return isField(el) && isEntry(el) ? [] : shorten(text, 80);
  });
  return [...new Set(said)].slice(0, 20);
}
