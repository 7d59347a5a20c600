// What a page hands to its reader past the screen: a printout, copied text, a PDF. See `src/cdp/handouts.rs`.

import { quietly, written } from "../sent/notes";
import { wrap } from "../wrap";
import { askToPrint, whenAskedToPrint } from "./frames";
import { markupOf, shadowRoots } from "./markup";
import { answerPastes } from "./pasting";
import { holdsSecret } from "./secret";

const MARK = "waymark:handout:";
const LONGEST_COPY = 20_000;
const PDF = "application/pdf";
const PDF_LIFE_MS = 60_000;

// The page may replace any of these later.
const { apply } = Reflect;
const { debug } = console;
const later = setTimeout.bind(window);

/** The console reaches Rust even from a window that is written, printed and closed in one go. */
const tell = (handout: object) => debug(MARK + written(handout));

export function watchHandouts(): void {
  wrap(Element.prototype, "attachShadow", (call, self, args) => {
    const root = apply(call, self, args) as ShadowRoot;
    shadowRoots.set(self as Element, root);
    return root;
  });
  wrap(window, "print", printWhenParsed);
  wrap(window, "close", (call, self, args) => {
    if (postponed) void postponed.then(() => apply(call, self, args));
    else apply(call, self, args);
  });
  whenAskedToPrint((token) => {
    const html = quietly(() => markupOf(document)) ?? "";
    tell({ about: "framed", token, html, width: innerWidth, height: innerHeight });
  });
  watchCommands();
  watchClipboard();
  answerPastes();
  watchPdfs();
}

let isPrinting = false;
/** A printout that waits for the rest of its document. */
let postponed: Promise<void> | undefined;

function printNow(): void {
  // A PDF is saved as it is.
  if (isPrinting || document.contentType === PDF) return;
  isPrinting = true;
  dispatchEvent(new Event("beforeprint"));
  const frames: string[] = [];
  const ask = (frame: Window) => {
    const token = askToPrint(frame);
    frames.push(token);
    return token;
  };
  tell({ about: "printed", title: document.title, html: quietly(() => markupOf(document, ask)) ?? "", frames });
  dispatchEvent(new Event("afterprint"));
  isPrinting = false;
}

function printWhenParsed(): void {
  if (!document.currentScript || document.readyState !== "loading") {
    printNow();
    return;
  }
  postponed ??= new Promise((loaded) => addEventListener("load", loaded, { once: true })).then(() => {
    postponed = undefined;
    printNow();
  });
}

function tellCopied(text: string): void {
  if (text) tell({ about: "copied", text: text.slice(0, LONGEST_COPY) });
}

function selectedText(): string {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  if (el && (holdsSecret(el) || el.matches("[type=password]"))) return "";
  const { value, selectionStart, selectionEnd } = (el ?? {}) as HTMLInputElement;
  return value?.slice?.(selectionStart ?? 0, selectionEnd ?? 0) || String(getSelection() ?? "");
}

function watchCommands(): void {
  /** What a handler of the `copy` event put in the selection's place. */
  let given = "";
  wrap(DataTransfer.prototype, "setData", (call, self, args) => {
    if (!given || /^text(\/plain)?$/i.test(String(args[0]))) given = String(args[1]);
    return apply(call, self, args);
  });
  wrap(Document.prototype, "execCommand", (call, self, args) => {
    const command = String(args[0]).toLowerCase();
    if (command === "print") {
      printWhenParsed();
      return true;
    }
    if (command !== "copy" && command !== "cut") return apply(call, self, args);
    given = "";
    const selected = quietly(selectedText) ?? "";
    const isDone = apply(call, self, args);
    if (isDone) tellCopied(given || selected);
    return isDone;
  });
}

function watchClipboard(): void {
  // Only a secure page has one.
  if (!globalThis.Clipboard) return;
  const watch = (name: string, textOf: (given: never) => string | Promise<string>) =>
    wrap(Clipboard.prototype, name, (call, self, args) => {
      const writing = apply(call, self, args) as Promise<void>;
      writing.then(async () => tellCopied(await textOf(args[0] as never))).catch(() => {});
      return writing;
    });
  watch("writeText", String);
  watch("write", async ([item]: ClipboardItem[]) => {
    const type = ["text/plain", "text/html"].find((it) => item?.types.includes(it));
    return item && type ? (await item.getType(type)).text() : "";
  });
}

type Navigating = Event & { destination: { url: string }; downloadRequest: string | null };

/** One that comes from a server never gets as far as the viewer. This is for those that a page makes. */
function watchPdfs(): void {
  const made = new Set<unknown>();
  wrap(URL, "createObjectURL", (call, self, args) => {
    const url = apply(call, self, args);
    if ((args[0] as Blob).type === PDF) made.add(url);
    return url;
  });
  wrap(URL, "revokeObjectURL", (call, self, args) => {
    const revoke = () => {
      made.delete(args[0]);
      apply(call, self, args);
    };
    if (made.has(args[0])) later(revoke, PDF_LIFE_MS);
    else revoke();
  });
  // The viewer would take the page's place.
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
    const { destination, downloadRequest } = event as Navigating;
    const [url = ""] = destination.url.split("#");
    if (window !== top || downloadRequest !== null || !event.cancelable || !made.has(url)) return;
    event.preventDefault();
    later(() => download(url));
  });
  // A new window's first document may take over its blank one's hooks, so they do not run again.
  addEventListener("DOMContentLoaded", saveIfPdf);
}

function saveIfPdf(event: Event): void {
  if (document.contentType !== PDF) return;
  event.stopImmediatePropagation();
  download(location.href);
}

const download = (href: string) => Object.assign(document.createElement("a"), { href, download: "" }).click();
