import "./grid.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, Copy, Search } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useId, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../Button";
import { boundsOf, type Place, type Sheet } from "./sheet";
import { useColumns, useSheet } from "./useSheet";

const ROW_HEIGHT = 33;
const TAIL_WIDTH = 104;
/** Rows that wrap must be measured, and each measure costs as much as there are rows. */
const MOST_WRAPPED = 1000;

interface Props {
  sheet: Sheet;
  label: string;
  /** `row` is the row's number in the sheet, wherever it shows. */
  cell(text: string, row: number, column: number): ReactNode;
  /** Stands under a column's heading. */
  note?(column: number): ReactNode;
  /** A last column that stays in view, and is neither sorted nor copied. */
  tail?: { heading: string; cell(row: number): ReactNode };
  onEnter?(row: number, column: number): void;
}

/** A table of any length that can be sorted, filtered and copied from. Only the rows in view are drawn. */
export function Grid({ sheet, label, cell, note, tail, onEnter }: Props) {
  const { t } = useTranslation();
  const { headings, rows, view } = sheet;
  const { filter, sorting, range, shown, sortBy, copy } = useSheet(sheet);
  const columns = useColumns(sheet);
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const wraps = rows.length <= MOST_WRAPPED;
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((place: number) => shown[place] ?? place, [shown]),
    estimateSize: () => ROW_HEIGHT,
    initialOffset: sheet.scrollTop,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 8,
  });
  const items = list.getVirtualItems();
  const above = (items[0]?.start ?? ROW_HEIGHT) - ROW_HEIGHT;
  const below = list.getTotalSize() + ROW_HEIGHT - (items.at(-1)?.end ?? ROW_HEIGHT);
  const bounds = range && boundsOf(range);
  const cellId = ({ row, column }: Place) => `${id}-${row}-${column}`;

  const choose = (focus: Place, extend: boolean) =>
    view.setState(({ range }) => ({ range: { anchor: (extend && range?.anchor) || focus, focus } }));

  const onMouse = (event: MouseEvent, place: Place) => {
    const pressed = event.type === "mousedown";
    if (event.buttons !== 1 || (!pressed && !scroller.current?.contains(document.activeElement))) return;
    event.preventDefault();
    event.currentTarget.closest("table")?.focus({ preventScroll: true });
    choose(place, event.shiftKey || !pressed);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || shown.length === 0) return;
    const last = { row: shown.length - 1, column: headings.length - 1 };
    const { row, column } = range?.focus ?? { row: -1, column: 0 };
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT) - 1;
    const move = (row: number, column: number) => {
      const within = (at: number, most: number) => Math.max(0, Math.min(at, most));
      const to = { row: within(row, last.row), column: within(column, last.column) };
      choose(to, event.shiftKey);
      list.scrollToIndex(to.row);
      revealColumn(scroller.current, to.column, tail ? TAIL_WIDTH : 0);
    };
    const keys: Partial<Record<string, () => void>> = {
      arrowup: () => move(row - 1, column),
      arrowdown: () => move(row + 1, column),
      arrowleft: () => move(row, column - 1),
      arrowright: () => move(row, column + 1),
      pageup: () => move(row - page, column),
      pagedown: () => move(row + page, column),
      home: () => move(0, column),
      end: () => move(last.row, column),
      enter: () => shown[row] !== undefined && onEnter?.(shown[row], column),
      "ctrl+a": () => view.setState({ range: { anchor: last, focus: { row: 0, column: 0 } } }),
      "ctrl+c": () => copy(range),
    };
    const act = keys[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  };

  const heading = (name: string, column: number) => {
    const direction = sorting?.column !== column ? undefined : sorting.descending ? "descending" : "ascending";
    const { width, isAmount } = columns[column] ?? {};
    return (
      <th key={column} style={{ width }} aria-sort={direction} data-amount={isAmount || undefined}>
        <button
          type="button"
          title={t("grid.sortBy", { name })}
          onClick={() => {
            sortBy(column);
            scroller.current?.scrollTo({ top: 0 });
          }}
        >
          <span className="truncate">{name}</span>
          {direction && (direction === "ascending" ? <ArrowUp /> : <ArrowDown />)}
        </button>
        {note?.(column)}
      </th>
    );
  };

  const body = (text: string, row: number, place: Place) => (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: in a grid it is a gridcell
    <td
      key={place.column}
      id={cellId(place)}
      title={wraps ? undefined : text}
      aria-selected={bounds ? isWithin(place, bounds) : false}
      data-focus={(range?.focus.row === place.row && range.focus.column === place.column) || undefined}
      data-amount={columns[place.column]?.isAmount || undefined}
      onMouseDown={(event) => onMouse(event, place)}
      onMouseEnter={(event) => onMouse(event, place)}
      // With Shift, a click extends the choice and follows no link.
      onClickCapture={(event) => event.shiftKey && event.stopPropagation()}
    >
      {cell(text, row, place.column)}
    </td>
  );

  const hasBlock = bounds && (bounds.top < bounds.bottom || bounds.left < bounds.right);
  return (
    <div className="grid card">
      <div className="grid-tools row">
        <label className="row grow">
          <Search />
          <input
            name="rows"
            autoComplete="off"
            spellCheck={false}
            aria-label={t("grid.filter")}
            placeholder={t("grid.filter")}
            value={filter}
            onChange={({ target }) => {
              view.setState({ filter: target.value, range: null });
              scroller.current?.scrollTo({ top: 0 });
            }}
          />
        </label>
        <span className="caption" role="status">
          {shown.length < rows.length
            ? t("grid.matching", { shown: shown.length, total: rows.length })
            : t("grid.rows", { count: rows.length })}
        </span>
        <Button
          variant="quiet"
          small
          icon={Copy}
          disabled={!shown.length}
          onClick={() => copy(hasBlock ? range : null)}
        >
          {t(hasBlock ? "grid.copyChosen" : "grid.copy")}
        </Button>
      </div>
      <div
        ref={scroller}
        className="grid-scroller"
        onScroll={({ currentTarget }) => {
          sheet.scrollTop = currentTarget.scrollTop;
        }}
      >
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table with a cursor is ARIA's grid
          role="grid"
          tabIndex={0}
          aria-label={label}
          aria-rowcount={shown.length + 1}
          aria-activedescendant={range ? cellId(range.focus) : undefined}
          aria-multiselectable
          data-wraps={wraps || undefined}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr aria-rowindex={1}>
              {headings.map(heading)}
              {tail && (
                <th className="grid-tail" style={{ width: TAIL_WIDTH }}>
                  {tail.heading}
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {above > 0 && <tr style={{ height: above }} />}
            {items.map(({ key, index }) => {
              const row = shown[index] ?? 0;
              return (
                <tr key={key} ref={wraps ? list.measureElement : null} data-index={index} aria-rowindex={index + 2}>
                  {rows[row]?.map((text, column) => body(text, row, { row: index, column }))}
                  {tail && <td className="grid-tail">{tail.cell(row)}</td>}
                </tr>
              );
            })}
            {below > 0 && <tr style={{ height: below }} />}
          </tbody>
        </table>
        {shown.length === 0 && <p className="grid-none muted">{t("grid.noMatch")}</p>}
      </div>
    </div>
  );
}

function isWithin({ row, column }: Place, { top, bottom, left, right }: ReturnType<typeof boundsOf>): boolean {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** `covered` is the width on the right that the tail hides. */
function revealColumn(scroller: HTMLElement | null, column: number, covered: number): void {
  const heading = scroller?.querySelectorAll("th")[column];
  if (!scroller || !heading) return;
  const least = heading.offsetLeft + heading.offsetWidth + covered - scroller.clientWidth;
  scroller.scrollLeft = Math.min(heading.offsetLeft, Math.max(scroller.scrollLeft, least));
}
