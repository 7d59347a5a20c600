// What tables and cards have in common. The data is that of `protocol/src/list.rs`.

import { attribute, childrenOf, closest, parentOf } from "../dom";

export interface Cell {
  text: string;
  struck?: string | undefined;
  link?: string | undefined;
  picture?: string | undefined;
}

export interface Column {
  name: string;
  part?: string | undefined;
}

export interface Sheet {
  columns: Column[];
  rows: Cell[][];
}

export interface List {
  /** The same on each of its pages. */
  kind: string;
  /** The table, or the parent of the cards. Pinned columns have a root of their own. */
  roots: [Element, ...Element[]];
  rows: Element[];
  /** The cells that hold its headings. */
  head: Element[];
  /** Its rows, its rows of headings, and their pinned parts. */
  members: Set<Element>;
  width: number;
  /** Each row's number, in a grid that states them. */
  numbers?: number[] | undefined;
  /** How many rows a grid says that it has. */
  stated?: number | undefined;
  /** The heading that it stands under, and whether it stands beside the page's own content. */
  title: string;
  aside: boolean;
  /** Its rows from this one on. */
  read(from: number): Sheet;
  /** Whether an element that has come after its last row is one more. */
  admits(el: Element): boolean;
}

export const GAP: Cell = { text: "" };
export const isGap = (cell: Cell | undefined) => !(cell?.text || cell?.struck || cell?.picture || cell?.link);

/** An element that only lends its children to its parent has no box to be visible. */
export function isRendered(el: Element): boolean {
  return el.checkVisibility() || getComputedStyle(el).display === "contents";
}

export function elementsIn(el: Element): Element[] {
  return childrenOf(el).filter((node): node is Element => node instanceof Element && isRendered(node));
}

/** Siblings that are the same kind of thing share this. Later classes, and endings, tend to be states. */
export function kindOf(el: Element): string {
  const [first = ""] = attribute(el, "class").split(/\s+/).filter(isLasting);
  return `${el.localName}.${first.replace(/--.*|[-_]?\d+$/, "")}`;
}

const isLasting = (name: string) =>
  !/^(odd|even|alt|first|last|active|selected|current|featured|new|is-.*|has-.*|ng-.*)$/.test(name);

/** The nearest of `el` and so many of its ancestors that passes the test. */
export function nearby(el: Element | null, levels: number, test: (el: Element) => unknown): Element | undefined {
  for (let at = el, level = 0; at && at !== document.body && level <= levels; at = parentOf(at), level++) {
    if (test(at)) return at;
  }
  return undefined;
}

export function lineageOf(el: Element): Element[] {
  const lineage: Element[] = [];
  closest(el, (outer) => lineage.push(outer) < 0);
  return lineage;
}

export function most<T>(items: T[], test: (item: T) => unknown): boolean {
  return items.filter(test).length > items.length * 0.6;
}

export function commonest<T>(items: T[], key: (item: T) => unknown): T[] {
  return [...Map.groupBy(items, key).values()].reduce((a, b) => (b.length > a.length ? b : a), []);
}

/** SQL tells no upper case from lower. */
export function namedApart(columns: Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let { name } = column;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${column.name} ${count}`;
    taken.add(name.toLowerCase());
    return { ...column, name };
  });
}

/** The same rows side by side. Where both have a column, the first that says something counts. */
export function beside(left: Sheet, right: Sheet): Sheet {
  const identity = ({ name, part }: Column) => part ?? name;
  const columns = [...left.columns];
  const places = right.columns.map((column) => {
    const at = left.columns.findIndex((known) => identity(known) === identity(column));
    return at < 0 ? columns.push(column) - 1 : at;
  });
  const rows = right.rows.map((added, at) => {
    const cells = columns.map((_, column) => left.rows[at]?.[column] ?? GAP);
    places.forEach((column, from) => {
      if (isGap(cells[column])) cells[column] = added[from] ?? GAP;
    });
    return cells;
  });
  return { columns: namedApart(columns), rows };
}
