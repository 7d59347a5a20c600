// For the copy of a page that is about to be printed, in a tab of Waymark's own.

import { type Mask, useMask } from "./fields";
import { hiddenIn, hiddenRanges, nodesUnder, showsHidden } from "./places";

const HIDDEN = "••••••";

/** A PDF also keeps the title, the addresses of links and the descriptions of pictures. */
export async function prepareToPrint(mask: Mask, title: string): Promise<void> {
  useMask(mask);
  document.title = title;
  const nodes = [...nodesUnder(document.documentElement)];
  for (const range of hiddenRanges(nodes.filter((node) => node instanceof Text))) {
    range.deleteContents();
    range.insertNode(new Text(HIDDEN));
  }
  for (const el of nodes.filter((node) => node instanceof Element)) {
    if (showsHidden(el)) el.replaceWith(HIDDEN);
    for (const { name, value } of [...el.attributes]) {
      if (!/^(class|style|src)$/.test(name) && hiddenIn(value).length > 0) el.removeAttribute(name);
    }
  }
  await document.fonts.ready;
}
