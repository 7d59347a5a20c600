// For the copy of a page that is about to be printed, in a tab of Waymark's own.

import { FRAME_MARK } from "../handouts/frames";
import { markupOf } from "../handouts/markup";
import { type Mask, useMask } from "./fields";
import { hiddenIn, hiddenRanges, nodesUnder, showsHidden } from "./places";

const HIDDEN = "••••••";

const FRAME_LOAD_LIMIT_MS = 3000;

/** See `Framed` in `src/cdp/handouts.rs`. */
interface Framed {
  token: string;
  html: string;
  width: number;
  height: number;
}

export async function prepareToPrint(mask: Mask, title: string, frames: Framed[]): Promise<void> {
  useMask(mask);
  document.title = title;
  const elements = [...nodesUnder(document.documentElement)].filter((node) => node instanceof Element);
  const places = new Map(elements.map((el) => [el.getAttribute(FRAME_MARK), el]));
  hideValues(document);
  const drawn = Promise.all(frames.map((framed) => draw(framed, places.get(framed.token))));
  await Promise.race([drawn, new Promise((done) => setTimeout(done, FRAME_LOAD_LIMIT_MS))]);
  await document.fonts.ready;
}

/** The sandbox and the shadow root keep the page's styles, which can make requests, from reading the frame. */
async function draw({ html, width, height }: Framed, place: Element | undefined): Promise<void> {
  if (!place?.isConnected) return;
  const copy = Document.parseHTMLUnsafe(html);
  hideValues(copy);
  const [host, frame] = [document.createElement("div"), document.createElement("iframe")];
  frame.setAttribute("sandbox", "");
  frame.srcdoc = markupOf(copy);
  frame.style.cssText = `display:block;border:0;max-width:100%;width:${width}px;height:${height}px`;
  host.attachShadow({ mode: "closed" }).append(frame);
  place.replaceChildren(host);
  await new Promise((loaded) => frame.addEventListener("load", loaded));
}

/** A PDF also keeps the addresses of links and the descriptions of pictures. */
function hideValues(page: Document): void {
  const nodes = [...nodesUnder(page.documentElement)];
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
}
