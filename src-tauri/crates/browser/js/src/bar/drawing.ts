// The bar and the highlight, in the top layer and in a closed shadow root.

import type { Point, Rect } from "../geometry";
import { BAR_TAG } from "./input";

export type Aim = "list" | "value" | "element";
export type Command = "list" | "value" | "cancel" | "done";

/** See `Face` in `src/bar/face.rs`. */
export interface Face {
  title: string;
  note: string;
  buttons: [Command, string][];
  aim: Aim | null;
  /** Waymark is using the page itself. */
  working: boolean;
  /** Where the person has dragged the middle of its top edge. */
  at: Point | null;
}

const STYLE = `
  :host { all: initial !important; display: contents !important; direction: ltr !important; }
  [popover] { position: fixed; inset: auto; margin: 0; border: 0; overflow: visible; transition: opacity 120ms; }
  .veiled [popover] { opacity: 0; transition: none; }
  .bar {
    translate: -50%; box-sizing: border-box; width: max-content; max-width: min(640px, 96vw); padding: 5px 5px 5px 14px;
    border-radius: 20px; background: #1a1d26; color: #fff; cursor: move; user-select: none;
    box-shadow: 0 0 0 1px rgb(255 255 255 / 24%), 0 4px 16px rgb(10 12 20 / 30%);
    font: 500 13px/18px Inter, "PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", system-ui, sans-serif;
  }
  .bar.working { pointer-events: none; }
  .line { display: flex; align-items: center; gap: 4px; min-height: 28px; }
  .title { flex: 1; margin-right: 10px; }
  .title::before {
    content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 8px; border-radius: 50%;
    background: #ff4d5e;
  }
  .note { margin: 2px 10px 4px 17px; color: #c3c7d4; font-size: 12px; font-weight: 400; overflow-wrap: anywhere; }
  .note:empty { display: none; }
  button {
    flex: none; height: 28px; padding: 0 12px; border: 0; border-radius: 14px; background: rgb(255 255 255 / 12%);
    color: inherit; font: inherit; cursor: pointer;
  }
  button:hover { background: rgb(255 255 255 / 24%); }
  button[value=done] { background: #fff; color: #1a1d26; }
  .marks { inset: 0; width: auto; height: auto; padding: 0; background: none; pointer-events: none; }
  .marks div { position: fixed; border-radius: 3px; outline: 2px dashed #3556e0; }
  .marks div:first-child { outline-style: solid; background: rgb(53 86 224 / 14%); }
  @media print { [popover] { display: none !important; } }
`;
const MARGIN = 6;

function made<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", ...children: (Node | string)[]) {
  const el = document.createElementNS("http://www.w3.org/1999/xhtml", tag) as HTMLElementTagNameMap[Tag];
  el.className = className;
  el.append(...children);
  return el;
}

const holdsPoint = (el: Element, { x, y }: Point) => {
  const { left, right, top, bottom } = el.getBoundingClientRect();
  return x >= left && x < right && y >= top && y < bottom;
};

export class Drawing {
  private readonly host = made(BAR_TAG as "div");
  private readonly marks = made("div", "marks");
  private readonly bar = made("div", "bar");
  private readonly all = made("div", "", this.marks, this.bar);
  private drawn = "";

  constructor() {
    const [root, sheet] = [this.host.attachShadow({ mode: "closed" }), new CSSStyleSheet()];
    // Unlike a style element, this is allowed under any content security policy.
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.all);
    this.marks.popover = this.bar.popover = "manual";
  }

  /** A frame has only the highlight. */
  show({ title, note, buttons, working }: Face): void {
    if (!this.host.isConnected) document.documentElement.append(this.host);
    for (const layer of window === top ? [this.marks, this.bar] : [this.marks]) {
      // What opened last lies on top.
      if (document.querySelector(":modal, :popover-open")) layer.togglePopover(false);
      layer.togglePopover(true);
    }
    const words = JSON.stringify([title, note, buttons]);
    this.bar.classList.toggle("working", working);
    if (words === this.drawn) return;
    this.drawn = words;
    const button = ([value, label]: [Command, string]) =>
      Object.assign(made("button", "", label), { value, tabIndex: -1 });
    const line = made("div", "line", made("span", "title", title), ...buttons.map(button));
    this.bar.replaceChildren(line, made("div", "note", note));
  }

  remove(): void {
    this.host.remove();
  }

  get place(): Point {
    const { x, y, width } = this.bar.getBoundingClientRect();
    return { x: x + width / 2, y };
  }

  moveTo(at: Point | null): void {
    const { width, height } = this.bar.getBoundingClientRect();
    const within = (value: number, least: number, most: number) => `${Math.max(least, Math.min(value, most))}px`;
    this.bar.style.left = at ? within(at.x, width / 2, innerWidth - width / 2) : "50%";
    this.bar.style.top = within(at?.y ?? MARGIN, MARGIN, innerHeight - height - MARGIN);
  }

  /** By geometry, since under a modal dialog the bar is inert and no event is aimed at it. */
  covers(point: Point): boolean {
    return holdsPoint(this.bar, point);
  }

  commandAt(point: Point): Command | undefined {
    return [...this.bar.querySelectorAll("button")].find((it) => holdsPoint(it, point))?.value as Command | undefined;
  }

  /** The first is what is pointed at, and any other what comes with it. */
  highlight(rects: Rect[]): void {
    const mark = ({ x, y, width, height }: Rect) => {
      const el = made("div");
      Object.assign(el.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
      return el;
    };
    this.marks.replaceChildren(...rects.map(mark));
  }

  veil(isVeiled: boolean): void {
    this.all.classList.toggle("veiled", isVeiled);
  }
}
