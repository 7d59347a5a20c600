// What a page's markup lets on about a control that has no words.

import { attribute, wordsOf } from "../dom";
import { type Box, boxesUnder } from "./tree";

/** Words in class names that say how a thing is drawn, not what it is for. */
const FILLER = new Set(
  `ico iconfont fas far fab mdi material btn button svg img image wrap wrapper inner container item box root
  solid regular outlined filled inline block flex font text small large active disabled png jpg gif webp
  default primary medium size type slot base round theme light dark notranslate widget corner only state div span all space
  circle waves effect compact tiny mini full width fixed muted pointing cell column affix`.split(/\s+/),
);
/** An icon set's own name, and states, which come and go and must not rename the control. */
const PASSING = /icons?$|focus|hover|open|select|checked/;
const MOST_WORDS = 4;

export const isIcon = ({ tag, size }: Box) => size === 0 && /^(i|svg|img|use)$/.test(tag);

export function guessName(box: Box): string {
  const prefix = classPrefix(box);
  const isWord = (word: string) => (word.length > 2 || word === "up" || word === "no") && !/\d/.test(word);
  const tells = (word: string) => isWord(word) && word !== prefix && !FILLER.has(word) && !PASSING.test(word);
  const parts = [box, ...boxesUnder(box, () => true).slice(0, 6)];
  const words = new Set(parts.flatMap(markupWords).filter(tells));
  // What the icon shows is the last thing to be cut.
  const kept = [...new Set([...parts.filter(isIcon).flatMap(markupWords).filter(tells), ...words])].slice(
    0,
    MOST_WORDS,
  );
  return [...words].filter((word) => kept.includes(word)).join(" ");
}

function markupWords({ el }: Box): string[] {
  const address = el.matches("img, use")
    ? attribute(el, "src") || attribute(el, "href") || attribute(el, "xlink:href")
    : "";
  const file = /^(data|blob):/.test(address) ? "" : (address.split("?")[0]?.split(/[/#]/).at(-1) ?? "");
  const named = ["data-icon", "data-action", "data-testid"].map((name) => attribute(el, name));
  // Utility classes such as `md:hidden` are all layout.
  const classes = attribute(el, "class").replace(/\S*[:[]\S*/g, "");
  return wordsOf([...named, file, classes, attribute(el, "id")].join(" "));
}

/** The namespace that a box's classes share with those of its parent and grandparent, as in `acme-stepper`. */
function classPrefix(box: Box): string | undefined {
  const [own, ...outer] = [box, box.parent, box.parent?.parent].map(
    (at) => at && /^([a-z]+)-/.exec(attribute(at.el, "class"))?.[1],
  );
  return own && outer.every((prefix) => prefix === own) ? own : undefined;
}
