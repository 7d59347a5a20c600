// Lays a table's cells out in columns, so that merged cells leave the others in line.

import { attribute } from "../dom";
import { standingSearch } from "../queries";

const WIDEST_SPAN = 200;
const mergedCellsIn = standingSearch(":scope > tr > :is([rowspan], [colspan])", ["rowspan", "colspan"]);

export function spanOf(cell: Element, way: "col" | "row"): number {
  const stated = cell.getAttribute(`${way}span`) ?? cell.getAttribute(`aria-${way}span`);
  if (stated === "0" && way === "row") return Infinity;
  const span = Math.max(1, Number.parseInt(stated ?? "", 10) || 1);
  return way === "col" ? Math.min(span, WIDEST_SPAN) : span;
}

/** The cell in each column of a row. A merged cell stands in all that it spans. */
export type Slots = (Element | undefined)[];

/** Gives a function that is called with each row's cells in turn. */
export function columnLayout(): (cells: Element[]) => Slots {
  let hanging: { cell: Element; column: number; rows: number }[] = [];
  let section: Element | null | undefined;
  return (cells) => {
    const parent = cells[0]?.parentElement?.parentElement ?? section;
    if (parent !== section) [section, hanging] = [parent, []];
    const slots: Slots = [];
    for (const above of hanging) {
      slots[above.column] = above.cell;
      above.rows -= 1;
    }
    hanging = hanging.filter(({ rows }) => rows > 0);
    let column = 0;
    for (const cell of cells) {
      if (cell.hasAttribute("aria-colindex")) column = columnOf(cell) ?? column;
      else while (slots[column]) column += 1;
      const rows = spanOf(cell, "row") - 1;
      for (const end = column + spanOf(cell, "col"); column < end; column++) {
        slots[column] = cell;
        if (rows > 0) hanging.push({ cell, column, rows });
      }
    }
    return Array.from(slots);
  };
}

function columnOf(cell: Element): number | undefined {
  const stated = Number(attribute(cell, "aria-colindex"));
  return stated >= 1 && stated <= 2000 ? Math.floor(stated) - 1 : undefined;
}

/** Finds the slots of any row, in whatever order rows are asked for. A section with no merged cell has none. */
export function mergedRows(): (row: Element) => Slots | undefined {
  const sections = new Set<Element>();
  const rows = new Map<Element, Slots>();
  return (row) => {
    const section = row.parentElement;
    if (section && !sections.has(section)) {
      sections.add(section);
      const place = columnLayout();
      for (const each of mergedCellsIn(section).length > 0 ? section.children : []) {
        if (each.checkVisibility()) rows.set(each, place([...each.children].filter((it) => it.checkVisibility())));
      }
    }
    return rows.get(row);
  };
}
