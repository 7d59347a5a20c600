// Finds the controls that turn a list's pages, by their names, their look, their addresses and their company.

import { Trait, traitsOf } from "../bridge";
import { attribute, hintWords, holds, parentOf } from "../dom";
import { hasStateClass, isDisabled } from "../see/states";
import { hasWords, tidy } from "../text";
import { addressOf, glyphOf, iconWords, labelOf, wordsShown } from "./cells";
import { commonest, nearby } from "./list";
import { countIn, type Step, stepDrawn, stepHinted, stepNamed } from "./words";

export interface Control {
  el: Element;
  step: Step | "gap" | number;
  usable: boolean;
  /** Its name or address leaves no doubt of what it does. */
  sure?: boolean;
  current?: boolean;
}

const PRESSABLE = "a, button, input:is([type=button], [type=submit], [type=image]), [role=button], [role=link]";
const PAGE_NUMBER = /^(page|paged|pg|pn|page_?(no|num|number|index)|current_?page|seite)$/i;
const ROW_NUMBER = /^(offset|start|skip)$/i;
const NO_PAGER =
  /^(carousel|swiper|slick|slider|slideshow|wizard|stepper|steps|calendar|datepicker|picker|breadcrumbs?|rating)$/;

export function isPagerBox(el: Element): boolean {
  const names = `${attribute(el, "class")} ${attribute(el, "id")} ${attribute(el, "aria-label")} ${el.localName}`;
  return /pagina|pager|paging|laypage|\bpages\b|page[-_]?(nav|bar|links|numbers|list)|分页|翻页/i.test(names);
}

function takesClicks(el: Element): boolean {
  if (el.matches(PRESSABLE)) return el.localName !== "a" || el.hasAttribute("href") || listens(el);
  return listens(el);
}

const listens = (el: Element) => getComputedStyle(el).cursor === "pointer" || Boolean(traitsOf(el) & Trait.click);
const isSmall = (el: Element) => el.childElementCount <= 4 && el.clientHeight < 120 && el.textContent.length < 300;

/** An element with the wrappers that hold nothing else. */
function wrappersOf(el: Element): Element[] {
  const all = [el];
  for (
    let at = el.parentElement;
    at && at.childElementCount <= (el.textContent.trim() ? 2 : 1) && all.length < 3;
    at = at.parentElement
  ) {
    if (at === document.body || at.textContent.trim() !== el.textContent.trim()) break;
    all.push(at);
  }
  return all;
}

/** Where in a list an address is: its page, or the rows before it. */
export function placeIn(address: string): { rest: string; page?: number; skipped?: number } {
  const url = new URL(address);
  const take = (pattern: RegExp) => {
    const [name, value] = [...url.searchParams].find(([key, it]) => pattern.test(key) && /^\d+$/.test(it)) ?? [];
    if (name) url.searchParams.delete(name);
    return name ? Number(value) : undefined;
  };
  const [, stem = url.pathname, inPath] = /^(.*?)\/?page[-/_]?(\d+)(\/|\.html?)?$/.exec(url.pathname) ?? [];
  const [page, skipped] = [inPath ? Number(inPath) : take(PAGE_NUMBER), take(ROW_NUMBER)];
  url.searchParams.sort();
  const rest = url.origin + stem.replace(/\/$/, "") + url.search;
  return { rest, ...(page === undefined ? {} : { page }), ...(skipped === undefined ? {} : { skipped }) };
}

function stepAddressed(el: Element): Step | undefined {
  const address = addressOf(el);
  if (!address?.startsWith("http")) return undefined;
  const [here, there] = [placeIn(location.href), placeIn(address)];
  if (here.rest !== there.rest || there.page === undefined) return undefined;
  return there.page === (here.page ?? 1) + 1 ? "next" : there.page === (here.page ?? 1) - 1 ? "previous" : undefined;
}

function controlAt(el: Element): Control | undefined {
  const text = el instanceof HTMLInputElement ? tidy(el.value) : wordsShown(el);
  const inner = [el, ...[...el.querySelectorAll("*")].slice(0, 4)];
  const wrappers = wrappersOf(el);
  const control = (step: Control["step"], sure = false): Control => {
    const isOff = wrappers.some(isDisabled) || getComputedStyle(el).pointerEvents === "none";
    const isHere = addressOf(el)?.split("#")[0] === location.href && !listens(el.parentElement ?? el) && !traitsOf(el);
    const isMarked = (it: Element) =>
      /^(page|true)$/.test(attribute(it, "aria-current")) ||
      hasStateClass(it, /(^|[-_])(active|current|curr?|selected|on|this-page)$/);
    const isShown = getComputedStyle(el).visibility === "visible";
    const usable = isShown && !isOff && !isHere && wrappers.some(takesClicks);
    return { el, step, usable, sure, current: wrappers.some(isMarked) };
  };
  const number = /^[[(第]? ?(\d{1,6}) ?[\])页]?$/.exec(text)?.[1];
  if (number) return control(Number(number));
  if (/^(…|\.\.\.|•••)$/.test(text)) return control("gap");
  const rel = /\b(next|prev)/.exec(attribute(el, "rel"))?.[1];
  const names = [text, ...[...inner, ...wrappers].map(labelOf), tidy(el.textContent)];
  const named = names.map(stepNamed).find(Boolean) ?? (rel && (rel === "next" ? "next" : "previous"));
  if (named) return control(named, true);
  const isWorded = hasWords(text) && !stepDrawn(text);
  const hinted = stepHinted([...inner, ...wrappers].flatMap(isWorded ? hintWords : iconWords));
  const drawn = stepDrawn(text || inner.map(glyphOf).join(""));
  const step = (hinted === "first" || hinted === "last" ? hinted : undefined) ?? drawn ?? hinted;
  const addressed = stepAddressed(el);
  if (addressed && step !== "last" && step !== "first") return control(addressed, true);
  // "Next month" and "Next step" are no pages, whatever their arrows.
  if (!step || names.slice(1).some((name) => /\b(month|year|week|day|slide|step|image)\b/i.test(name)))
    return undefined;
  if (isWorded && step !== "more" && !nearby(el, 3, isPagerBox)) return undefined;
  return control(
    step,
    step === "more" || (drawn !== undefined && addressOf(el) !== undefined && /next|prev/.test(step)),
  );
}

/** The page that one is on is often bare text among the links to the others. */
function numbersOf(box: Element, controls: Control[]): Control[] {
  const bare = [...box.childNodes].flatMap((node) =>
    node instanceof Text && /^[\s|·[\]]*\d+[\s|·[\]]*$/.test(node.data) ? [Number(node.data.replace(/\D/g, ""))] : [],
  );
  const values = controls.map(({ step }) => Number(step));
  const all = [...values, ...bare].sort((a, b) => a - b);
  const isNamedSo = nearby(box, 3, isPagerBox) !== undefined;
  const rises = values.every((value, at) => at === 0 || value > (values[at - 1] ?? 0));
  const isRun = all.some((value, at) => value + 1 === all[at + 1]) && controls.some(({ usable }) => usable);
  if (!rises || !(isRun || (isNamedSo && all.join() === "1"))) return [];
  const numbers = [...controls, ...bare.map((step) => ({ el: box, step, usable: false, current: true }))];
  const odd = (key: (control: Control) => unknown) => {
    const usual = commonest(numbers, key);
    return numbers.length > 2 && usual.length === numbers.length - 1
      ? numbers.find((it) => !usual.includes(it))
      : undefined;
  };
  const lookOf = ({ el }: Control) => {
    const { fontWeight, backgroundColor } = getComputedStyle(el);
    return el.matches(":hover") ? "" : fontWeight + backgroundColor;
  };
  const current = numbers.find((it) => it.current) ?? numbers.find((it) => !it.usable) ?? odd(lookOf);
  // Sizes and years come in runs too.
  const [lowest = 0] = all;
  if (!isNamedSo && lowest !== 1 && (!current || lowest > 1900)) return [];
  return numbers.map((it) => ({ ...it, current: it === current }));
}

/** Pressing it would send what a form holds, as the Next of a questionnaire does. */
function sendsEntries(el: Element): boolean {
  const { form, type } = el as HTMLButtonElement;
  return Boolean(form && /submit|image/.test(type) && (form.method === "post" || form.querySelector("[required]")));
}

/** With no name that is known, the two buttons beside a page's number still go back and on. */
function unnamedPair(box: Element): Control[] {
  const buttons = [...box.querySelectorAll(PRESSABLE)];
  if (buttons.length !== 2 || !/\d/.test(box.textContent) || buttons.some((el) => /\d/.test(el.textContent))) return [];
  return buttons.map((el, at) => ({ el, step: at ? "next" : "previous", usable: !wrappersOf(el).some(isDisabled) }));
}

/** Rules out most of a page's text, at little cost. */
function mayBeStep(el: Element): boolean {
  const text = el.textContent.trim();
  if (!text) return el.attributes.length > 0 || el.childElementCount > 0;
  return (
    text.length <= 30 &&
    (!/\p{L}{2}/u.test(text) || Boolean(stepNamed(text) ?? stepDrawn(text) ?? stepHinted(hintWords(el))))
  );
}

export function findControls(loose: Element[]): Control[] {
  const found: Control[] = [];
  let taken: Element | undefined;
  for (const el of loose) {
    if ((taken && holds(taken, el)) || el instanceof SVGElement || el.matches("select, textarea, option")) continue;
    const isPressable = el.matches(PRESSABLE);
    if (el.localName === "input" && !isPressable) continue;
    const isAtom =
      el.childElementCount === 0 || (el.childElementCount === 1 && el.firstElementChild?.localName === "svg");
    if (!(isPressable || (isAtom && mayBeStep(el))) || !isSmall(el)) continue;
    if (isPressable) taken = el;
    const control = controlAt(el);
    if (control && !nearby(el, 4, (outer) => hintWords(outer).some((word) => NO_PAGER.test(word)))) found.push(control);
  }
  const boxOf = ({ el }: Control) => parentOf(wrappersOf(el).at(-1) ?? el) ?? el;
  const runs = Map.groupBy(
    found.filter(({ step }) => typeof step === "number"),
    boxOf,
  );
  const numbers = [...runs].flatMap(([box, controls]) => numbersOf(box, controls));
  const steps = found.filter(({ step }) => typeof step !== "number");
  const isInPager = (control: Control) =>
    nearby(control.el, 4, isPagerBox) ||
    nearby(boxOf(control), 1, (box) => {
      if (box.clientHeight > 150) return false;
      const { from, page } = countIn(wordsShown(box).replace(/^\D+|\D+$/g, ""), true, "");
      return from ?? page ?? countIn(wordsShown(box), true, "").page ?? numbers.some(({ el }) => holds(box, el));
    });
  const isPaired = (control: Control) =>
    steps.some(
      (other) => boxOf(other) === boxOf(control) && [other.step, control.step].sort().join() === "next,previous",
    );
  const isGlyph = ({ el, step }: Control) => step === "next" && stepDrawn(tidy(el.textContent));
  const kept = steps.filter((control) => {
    if (isInPager(control)) return true;
    if (sendsEntries(control.el) && control.step !== "more" && !/page|[页頁]/i.test(control.el.outerHTML)) return false;
    // Alone, 首页 is the home page, and a bare "More" opens a menu or another page.
    if (/^(first|last|gap)$/.test(String(control.step)) || control.el.hasAttribute("aria-haspopup")) return false;
    if (control.step === "more") return isMore(control.el);
    return control.sure || isPaired(control) || (isGlyph(control) && control.el.matches(PRESSABLE));
  });
  const all = [...numbers, ...kept];
  const boxes = loose.filter((el) => el.childElementCount > 1 && el.childElementCount < 6 && isPagerBox(el));
  return [...all, ...boxes.filter((box) => !all.some(({ el }) => holds(box, el))).flatMap(unnamedPair)];
}

function isMore(el: Element): boolean {
  if (el.hasAttribute("aria-expanded") || el.closest("header, summary, .dropdown")) return false;
  const address = addressOf(el);
  return (
    !address?.startsWith("http") ||
    new URL(address).pathname === location.pathname ||
    /\d/.test(address.slice(location.origin.length))
  );
}

export interface Pager {
  page?: number | undefined;
  /** What to press, to go on or toward the start. */
  onward?: Control | undefined;
  back?: Control | undefined;
  /** It shows a later page, though perhaps no way to the next one. */
  goesOn: boolean;
  /** It says that this is the first page. */
  starts: boolean;
  /** Its numbers end at this page, so a Next that does nothing is no fault. */
  mayEnd: boolean;
}

/** `assumed` is the page for a pager that does not mark it. */
export function pagerOf(controls: Control[], assumed: number): Pager {
  const numbers = controls.filter(({ step }) => typeof step === "number");
  const page = numbers.length > 0 ? Number(numbers.find(({ current }) => current)?.step ?? assumed) : undefined;
  const all = (step: Control["step"]) => controls.filter((control) => control.step === step);
  const usable = (step: Control["step"]) => all(step).findLast((control) => control.usable);
  const goesOn = page !== undefined && numbers.some(({ step }) => Number(step) > page);
  const end = numbers.at(-1)?.el;
  const follows = ({ el }: Control) => end && end.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING;
  // With no single arrow beside it, a double one goes one page on, as dots after the numbers do.
  const double = (step: Step) => all(step).find(({ usable, sure }) => usable && !sure);
  const further =
    all("next").length > 0 ? undefined : (all("gap").find((it) => it.usable && follows(it)) ?? double("last"));
  const next = all("next").findLast(({ usable, sure }) => usable && sure);
  const onward =
    next ?? (page === undefined ? undefined : usable(page + 1)) ?? usable("next") ?? (goesOn ? undefined : further);
  const starts = page === 1 || (page === undefined && all("previous").length > 0 && !usable("previous"));
  const lower = numbers.find(({ step, usable }) => usable && Number(step) < (page ?? 0));
  return {
    page,
    onward: onward ?? (numbers.length > 0 ? undefined : usable("more")),
    back: starts ? undefined : (usable(1) ?? usable("first") ?? lower ?? usable("previous")),
    goesOn,
    starts,
    mayEnd: page !== undefined && !goesOn && !all("gap").some(follows),
  };
}
