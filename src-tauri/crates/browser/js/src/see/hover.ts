// Menus that open by a CSS :hover rule have no listener and no role to give them away.

let sheetCount = -1;
let selector = "";

/** The elements whose hovering reveals something else, by the style sheets that can be read. */
export function hoverOpeners(): Set<Element> {
  if (sheetCount !== document.styleSheets.length) {
    sheetCount = document.styleSheets.length;
    const openers = [...document.styleSheets].flatMap(rulesOf).flatMap(openersIn);
    selector = openers.length > 0 ? `:is(${[...new Set(openers)].join(",")})` : "";
  }
  try {
    return new Set(selector ? document.querySelectorAll(selector) : []);
  } catch {
    return new Set();
  }
}

function rulesOf(sheet: CSSStyleSheet): CSSRule[] {
  try {
    return [...sheet.cssRules];
  } catch {
    return []; // A sheet from another origin is closed to scripts.
  }
}

function openersIn(rule: CSSRule): string[] {
  if (!(rule instanceof CSSStyleRule))
    return rule instanceof CSSGroupingRule ? [...rule.cssRules].flatMap(openersIn) : [];
  if (!rule.selectorText.includes(":hover ")) return [];
  const { display, visibility, opacity } = rule.style;
  if (!((display && display !== "none") || visibility === "visible" || opacity === "1")) return [];
  return rule.selectorText.split(",").flatMap((part) => /^([^()]+):hover /.exec(part.trim())?.[1] ?? []);
}
