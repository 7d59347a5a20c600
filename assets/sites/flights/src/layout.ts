export type Layout = "usual" | "changed" | "redesigned";

const LAYOUTS: Layout[] = ["usual", "changed", "redesigned"];
const PREFIX = "zy-";

let current: Layout = "usual";

/** Keeps the address's `?layout=` for the rest of the visit. */
export function rememberLayout(): void {
  const asked = new URLSearchParams(location.search).get("layout");
  if (asked) sessionStorage.setItem("layout", asked);
}

/** The visitor's layout wins over the server's. Call this before anything is built. */
export function adoptLayout(served: Layout): void {
  current = LAYOUTS.find((layout) => layout === sessionStorage.getItem("layout")) ?? served;
  if (!isRearranged()) return;
  document.body.dataset.rearranged = "";
  for (const sheet of document.styleSheets) styleRenamedClasses(sheet.cssRules);
}

export function isRearranged(): boolean {
  return current !== "usual";
}

/** Only the home page is redesigned. The results keep their wording. */
export function isRedesigned(): boolean {
  return current === "redesigned" && document.body.dataset.page === "home";
}

/** An id or a list of classes, as this layout spells it. */
export function renamed(names: string): string {
  return isRearranged() ? names.replace(/\S+/g, `${PREFIX}$&`) : names;
}

function styleRenamedClasses(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule)
      rule.selectorText = rule.selectorText.replace(/\.([a-z][\w-]*)/g, `:is(.$1, .${PREFIX}$1)`);
    else if (rule instanceof CSSGroupingRule) styleRenamedClasses(rule.cssRules);
  }
}
