// Writes the annotated tree out in reading order, as lines and as passages.

import { attribute } from "../dom";
import { contentBox, type Rect, union } from "../geometry";
import { keyOf } from "../handles";
import { hasWords, shapeOf, shorten, tidy } from "../text";
import { CLIPPED, clipsText } from "./clipping";
import { headingOver } from "./columns";
import { isControl } from "./controls";
import { isLargePicture } from "./drawings";
import { cellsToFold, crowdsAmong, plainLinksAmong } from "./folds";
import { guessName, isIcon } from "./guesses";
import { byPicture, LONGEST_NAME } from "./names";
import { isAside, isHeading, isStruck, markupOf, suggestionsUnder, withoutStruck, withStrike } from "./purport";
import { isContainer, isField, isToggle } from "./roles";
import { isCell, isDeclaredRow, isTableRow } from "./rows";
import { mergedRows } from "./spans";
import {
  type Box,
  boxesIn,
  boxesUnder,
  type Cell,
  cellsOf,
  enclosing,
  flowsInline,
  isBox,
  sentenceOf,
  textsOf,
  type Words,
  wordsIn,
} from "./tree";

export interface Line {
  /** A row's texts, or the one of any other line of text. A control has them if it stands for its row. */
  cells: string[];
  row?: boolean;
  /** What the cells were written from. */
  words?: Words[];
  depth: number;
  rect: Rect;
  /** Lines of one group are shown together or not at all. */
  group: number;
  floating: boolean;
  passage: number | null;
  /** The box that a line of text starts in, or the control's own. */
  box: Box;
  kind: "text" | "control" | "frame";
  /** What a picture is said to show. */
  picture?: string;
  /** Left out of the listing, since another line speaks for it. */
  folded?: boolean;
  /** How many folded shapes it speaks for. */
  more?: number;
  /** Links of different rows that share this number are the same link. */
  twin?: number;
}

type Content = Pick<Line, "cells" | "row" | "words" | "picture" | "folded">;

export interface Passage {
  cells: string[];
  /** Each cell without its struck-out figures. */
  standing: string[];
  list: number | null;
  rect: Rect;
  markup?: string[];
  aside?: boolean;
}

export interface Options {
  /** Spell links, tables and code as Markdown. */
  markdown: boolean;
  /** Give the whole address of each link and picture. */
  links: boolean;
  /** Keep what an overlay blocks, and fold nothing. */
  blocked: boolean;
}

const SECTIONS = /^(h[1-6]|header|footer|nav|main|section|aside|form|dialog|table|hr|fieldset)$/;
const LONGEST_PASSAGE = 600;
const LONG_LIST = 8;
const TALLEST_BAR = 64;

const isFrame = (box: Box) => (box.tag === "iframe" || box.tag === "frame") && !box.ghost && box.rect.height > 4;
const isRow = (box: Box) => box.list !== undefined;
/** Its words read as part of the sentence or row around it. */
const isTextual = ({ control }: Box) =>
  control !== undefined && /^(link|clickable|cell|hoverable|draggable)$/.test(control.role);
const isLone = (row: Box) =>
  !isDeclaredRow(row) &&
  !row.parent?.children.some((it) => it !== row && isBox(it) && isRow(it)) &&
  row.rect.height < TALLEST_BAR;
const ownerOf = (words: Words) => enclosing(words.parent, isControl);

/** What a cell says that has only an icon. */
function iconIn(cell: Box): string {
  if (cell.size > 0 || cell.control || boxesUnder(cell, isControl).length > 0) return "";
  const [icon] = boxesUnder(cell, (box) => !box.ghost && box.rect.width > 2 && (isIcon(box) || byPicture(box)));
  const name = icon && (byPicture(icon) || guessName(icon));
  return name ? `(icon: ${shorten(name, 40)})` : "";
}

/** Leaves out the empty columns that a row starts with, unless they have a heading. */
function withoutGutters(row: Box, content: Content): Content {
  const boxes = boxesIn(row);
  const first = content.cells.findIndex((text, at) => text !== "" || (boxes[at] && headingOver(boxes[at])));
  return { ...content, cells: content.cells.slice(Math.max(first, 0)) };
}

export class Writer {
  readonly lines: Line[] = [];
  readonly passages: Passage[] = [];
  private run: Words[] = [];
  private inlineControls: Box[] = [];
  private prose: Passage | undefined;
  private suggestions: Box | undefined;
  private depth = 0;
  private group = 0;
  private readonly slotsOf = mergedRows();
  private readonly links: { line: Line; markup: string; list: number | undefined }[] = [];
  private readonly tableCells = new Map<Element, Box>();

  constructor(private readonly options: Options) {}

  write(root: Box): this {
    this.box(root);
    this.flush();
    if (!this.options.blocked) {
      this.foldCrowds();
      this.numberTwins();
    }
    return this;
  }

  /** A link that most rows have may be a command, which a script applies to the row that it is in. */
  private numberTwins(): void {
    let number = 0;
    for (const links of Map.groupBy(this.links, ({ list }) => list).values()) {
      const rows = new Set(links.map(({ line }) => line.passage)).size;
      if (rows < LONG_LIST) continue;
      for (const same of Map.groupBy(links, ({ markup }) => markup).values()) {
        if (same.length < 2 || same.length > rows * 0.6) continue;
        number += 1;
        for (const { line } of same) line.twin = number;
      }
    }
  }

  private foldCrowds(): void {
    const own = this.lines.filter(({ kind, folded }) => kind === "control" && !folded);
    const lineOf = new Map(own.map((line) => [line.box, line]));
    for (const crowd of crowdsAmong([...lineOf.keys()])) {
      const [first, ...others] = crowd.flatMap((box) => lineOf.get(box) ?? []);
      if (first) first.more = others.length;
      for (const line of others) line.folded = true;
    }
  }

  /** One text for each column, empty or not, so that a table's row lines up with its headings. */
  private columnsOf(
    row: Box,
    spell: (words: Words) => string,
    reads = (_: Words) => true,
    icon = (_: Box) => "",
  ): string[] {
    const textOf = (cell: Box) => sentenceOf(cellsOf(wordsIn(cell, isRow).filter(reads), spell)) || icon(cell);
    const slots = this.slotsOf(row.el);
    if (!slots || (slots.length > 1 && new Set(slots).size === 1)) return boxesIn(row).map(textOf);
    for (const cell of boxesIn(row)) this.tableCells.set(cell.el, cell);
    return slots.map((el, at) => {
      if (!el || el === slots[at - 1]) return "";
      const cell = this.tableCells.get(el);
      // A cell that spans rows may start above what this look takes in.
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must stay out
      return cell ? textOf(cell) : el.parentElement === row.el ? "" : tidy((el as HTMLElement).innerText);
    });
  }

  /** The addresses of a box's pictures, and of its links that have no words. */
  private addressesIn(box: Box): string[] {
    if (!this.options.links) return [];
    return [box, ...boxesUnder(box, (inner) => enclosing(inner, isRow) === enclosing(box, isRow))].flatMap((inner) => {
      const { el, size, ghost } = inner;
      const name = tidy(attribute(el, "alt") || attribute(el, "aria-label") || attribute(el, "title"));
      if (el instanceof HTMLImageElement && !ghost && /^https?:/.test(el.src)) return [`![${name}](${el.src})`];
      return el instanceof HTMLAnchorElement && size === 0 && /^https?:/.test(el.href) ? [`[${name}](${el.href})`] : [];
    });
  }

  private addresses(box: Box, passage: number | null): void {
    const all = this.addressesIn(box);
    if (all.length > 0) this.push("text", box, { cells: [all.join(" ")] }, box.rect, passage);
  }

  private shows(box: Box): boolean {
    return this.options.blocked || !box.blocked;
  }

  private box(box: Box): void {
    const isInlineLink = isTextual(box) && flowsInline(box) && box.size > 0 && box.size < LONGEST_NAME;
    if (isRow(box) && this.shows(box)) {
      this.flush();
      this.prose = undefined;
      this.group += 1;
      this.row(box);
    } else if (isInlineLink && this.shows(box) && boxesUnder(box, isRow).length === 0) {
      wordsIn(box, undefined, this.run);
      this.inlineControls.push(box, ...boxesUnder(box, isControl));
    } else if (isControl(box) && this.shows(box) && (box.size <= LONGEST_NAME || isField(box.control?.role ?? ""))) {
      this.flush();
      this.group += 1;
      const holdsValue = box.control?.role === "textarea";
      const passage = this.addProse(holdsValue ? [] : cellsOf(wordsIn(box)));
      this.controls([box, ...boxesUnder(box, isControl)], passage);
      this.addresses(box, passage);
    } else this.content(box);
  }

  private content(box: Box): void {
    const breaks = !flowsInline(box) || box.control !== undefined || isFrame(box);
    if (breaks) this.flush();
    if (SECTIONS.test(box.tag)) this.prose = undefined;
    if (isHeading(box)) this.suggestions = suggestionsUnder(box);
    if (this.shows(box)) {
      if (box.control || isFrame(box)) this.group += 1;
      if (box.control || isFrame(box)) this.controls([box], null);
      else if (box.tag === "img" || box.tag === "svg") this.picture(box);
    }
    for (const child of box.children) {
      if (isBox(child)) this.box(child);
      else if (this.shows(box)) {
        if (child.startsLine) this.flush();
        this.run.push(child);
      }
    }
    if (breaks) this.flush();
    if (breaks && !box.control && this.shows(box) && clipsText(box)) {
      this.push("text", box, { cells: [CLIPPED] }, box.rect, null);
    }
    if (SECTIONS.test(box.tag) && !/^h\d/.test(box.tag)) this.prose = undefined;
  }

  private picture(box: Box): void {
    const { el } = box;
    if (this.addressesIn(box).length > 0) {
      this.flush();
      this.addresses(box, null);
      return;
    }
    const alt = tidy(attribute(el, "alt") || attribute(el, "aria-label"));
    const isDecoration = el.hasAttribute("alt") || el.ariaHidden === "true" || boxesUnder(box, isControl).length > 0;
    if (alt ? box.ghost || box.rect.height < 32 : isDecoration || !isLargePicture(box)) return;
    this.flush();
    this.group += 1;
    const picture = shorten(alt, 100);
    const content = { cells: [alt ? `(image: ${picture})` : "(image)"], picture: picture || undefined };
    this.push("text", box, content, box.rect, null);
  }

  /** Ends the line of prose under way. Links stay in their sentence, and follow it with their ids. */
  private flush(): void {
    if (this.run.length === 0) return;
    const [run, controls] = [this.run, this.inlineControls];
    this.run = [];
    this.inlineControls = [];
    this.group += 1;
    const standing = run.some(isStruck) ? cellsOf(run, withoutStruck) : undefined;
    const passage = this.addProse(cellsOf(run, withStrike), standing);
    const unsaid = run.filter(({ spent }) => !spent);
    const [first] = unsaid;
    const heading = /^h(\d)$/.exec(enclosing(first?.parent ?? null, ({ tag }) => /^h\d$/.test(tag))?.tag ?? "");
    const speaks = unsaid.some((words) => !ownerOf(words) && (controls.length === 0 || hasWords(words.text)));
    if (first && (speaks || this.options.markdown)) {
      const cells = cellsOf(unsaid, this.spell);
      const marker = heading ? `${"#".repeat(Number(heading[1]))} ` : "";
      const text = marker + sentenceOf(cells);
      if (this.options.markdown) this.partParagraphs(first.parent);
      this.push("text", first.parent, { cells: [text], words: unsaid }, union(cells.map(({ rect }) => rect)), passage);
    }
    if (!this.options.markdown) this.controls(controls, passage);
  }

  /** A blank line tells two paragraphs from the lines of one. */
  private partParagraphs(next: Box): void {
    const [last, own] = [this.lines.at(-1)?.box ?? null, next].map((box) => enclosing(box, ({ tag }) => tag === "p"));
    if (last && own && last !== own) this.push("text", own, { cells: [""] }, own.rect, null);
  }

  private readonly spell = (words: Words) => withStrike(words, this.linked(words));

  private linked(words: Words): string {
    if (!this.options.links) return words.text;
    const link = enclosing(words.parent, ({ tag }) => tag === "a")?.el;
    if (!(link instanceof HTMLAnchorElement) || !/^https?:/.test(link.href) || attribute(link, "href")[0] === "#") {
      return words.text;
    }
    return words.text.replace(/\S(.*\S)?/, (text) => `[${text}](${link.href})`);
  }

  /** One line for the row's own text, then its controls, then any rows within it. */
  private row(box: Box, outer?: Passage): void {
    const own = wordsIn(box, isRow);
    const pieces =
      box.tag === "tr" && (boxesIn(box).length > 1 || new Set(this.slotsOf(box.el)).size > 1)
        ? undefined
        : cellsOf(own, withStrike);
    const cells = pieces ? textsOf(pieces) : this.columnsOf(box, withStrike);
    const unstruck = () =>
      pieces ? textsOf(cellsOf(own, withoutStruck)) : this.columnsOf(box, withoutStruck).map(tidy);
    const markup = pieces?.map((piece) => markupOf(piece, box)) ?? [];
    const isHeader = isTableRow(box) && boxesIn(box).every(({ tag }) => tag === "th");
    const whole: Passage = {
      cells: [...cells, ...(outer?.cells ?? [])],
      standing: [...(own.some(isStruck) ? unstruck() : cells), ...(outer?.standing ?? [])],
      list: isHeader ? null : (box.list ?? null),
      rect: box.rect,
      markup: markup.some(Boolean) ? markup : [],
      aside: isAside(box, this.suggestions),
    };
    const passage = this.passages.push(whole) - 1;
    const isNested = (inner: Box) => enclosing(inner.parent, isRow) !== box;
    const controls = boxesUnder(box, (inner) => (inner.control || isFrame(inner)) && !isRow(inner) && !isNested(inner));
    const rows = boxesUnder(box, (inner) => isRow(inner) && !isNested(inner));

    const isSaidByControl = (words: Words) => {
      const owner = ownerOf(words);
      return words.spent || (owner !== undefined && owner.size <= LONGEST_NAME && enclosing(owner, (it) => it === box));
    };
    // A bar of links has no other row to be told from.
    const isBar =
      !this.options.markdown && isLone(box) && controls.every(isTextual) && !shapeOf(cells.join(" ")).includes("price");
    const joinsLinks = controls.filter(isTextual).length > 1 && !box.control && !isBar;
    const speaks = joinsLinks || own.some((words) => !isSaidByControl(words));
    const folded = speaks && !this.options.blocked && isTableRow(box) ? cellsToFold(box) : [];
    const [lead] = folded;
    if (this.options.markdown) this.push("text", box, this.markdownRow(box, own, isHeader), box.rect, passage);
    else if (lead) this.push("control", lead, withoutGutters(box, this.rowText(box, own, true)), lead.rect, passage);
    else if (speaks) this.push("text", box, this.rowText(box, own), box.rect, passage);
    this.addresses(box, passage);
    const indent = speaks || box.control ? 1 : 0;
    this.depth += speaks ? 1 : 0;
    if (box.control) this.controls([box], passage);
    this.depth += indent - (speaks ? 1 : 0);
    const isListed = (control: Box) => (this.options.markdown ? control.size === 0 : !folded.includes(control));
    const start = this.lines.length;
    this.controls(controls.filter(isListed), passage);
    if (speaks && !this.options.blocked) this.noteLinks(this.lines.slice(start), box);
    for (const cell of folded.slice(1)) this.push("control", cell, { cells: [], folded: true }, cell.rect, passage);
    for (const row of rows) {
      this.group += 1;
      this.row(row, whole);
    }
    this.depth -= indent;
  }

  private noteLinks(lines: Line[], { list }: Box): void {
    const plain = plainLinksAmong(lines.map(({ box }) => box));
    for (const line of lines) {
      const markup = plain.get(line.box);
      if (markup) this.links.push({ line, markup, list });
    }
  }

  private rowText(box: Box, own: Words[], isFolded = false): Content {
    const reads = (words: Words) => {
      const owner = ownerOf(words);
      return this.options.markdown || (!words.spent && (!owner || owner === box || isTextual(owner)));
    };
    const words = own.filter(reads);
    const hasColumns = box.tag === "tr" || (isFolded && boxesIn(box).every(isCell));
    const cells = hasColumns ? this.columnsOf(box, this.spell, reads, iconIn) : textsOf(cellsOf(words, this.spell));
    while (hasColumns && !this.options.markdown && cells.at(-1) === "") cells.pop();
    const isCut = !this.options.markdown && [box, ...boxesUnder(box, ({ clips }) => clips)].some(clipsText);
    return { cells: isCut ? [...cells, CLIPPED] : cells, words, row: true };
  }

  private markdownRow(box: Box, own: Words[], isHeader: boolean): Content {
    const content = this.rowText(box, own);
    if (!isTableRow(box)) return content;
    const { cells } = content;
    const row = `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
    return { cells: [isHeader ? `${row}\n|${" --- |".repeat(cells.length)}` : row] };
  }

  private controls(boxes: Box[], passage: number | null): void {
    for (const box of boxes) {
      const role = box.control?.role ?? "";
      if (isFrame(box)) {
        keyOf(box.el);
        this.push("frame", box, { cells: [] }, contentBox(box.el as HTMLElement), null);
      } else if (!this.options.markdown || isField(role) || isToggle(role))
        this.push("control", box, { cells: [] }, box.rect, passage);
      else if (box.size > 0 && box.size <= LONGEST_NAME && !isContainer(role) && !isRow(box)) {
        const text = cellsOf(wordsIn(box, isControl), this.spell).map((cell) => cell.text);
        this.push("text", box, { cells: [text.join(" ")] }, box.rect, passage);
      }
    }
  }

  private addProse(cells: Cell[], standing = cells): number | null {
    if (cells.length === 0) return null;
    const text = sentenceOf(cells);
    // Lines that each pair words with a price are entries of a list, however they are marked up.
    const isEntry = (line: string) => shapeOf(line).includes("price") && /\S\s+\S/.test(line);
    const said = this.prose?.cells ?? [];
    if ((isEntry(text) && said.some(isEntry)) || said.join("").length > LONGEST_PASSAGE) this.prose = undefined;
    const rect = union(cells.map((cell) => cell.rect));
    if (!this.prose) {
      this.prose = { cells: [], standing: [], list: null, rect };
      this.passages.push(this.prose);
    }
    this.prose.cells.push(...textsOf(cells));
    this.prose.standing.push(...textsOf(standing));
    this.prose.rect = union([this.prose.rect, rect]);
    return this.passages.length - 1;
  }

  private push(kind: Line["kind"], box: Box, content: Content, rect: Rect, passage: number | null): void {
    const { depth, group } = this;
    this.lines.push({ kind, box, ...content, rect, passage, depth, group, floating: box.floating });
  }
}
