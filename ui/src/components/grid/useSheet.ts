import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { engine } from "../../api";
import { toast, toastProblem } from "../../state/toasts";
import { asCells, boundsOf, matching, nextSorting, orderOf, type Sheet, widthOf } from "./sheet";

const SAMPLED = 200;

/** The rows that show, in their order, and what can be done with them. */
export function useSheet({ headings, rows, view }: Sheet) {
  const { t, i18n } = useTranslation();
  const { filter, sorting, order, range } = useStore(view);
  const settledFilter = useDeferredValue(filter);
  const shown = useMemo(() => matching(rows, order, settledFilter), [rows, order, settledFilter]);

  const sortBy = async (column: number) => {
    const sorting = nextSorting(view.getState().sorting, column);
    view.setState({ sorting, range: null });
    if (!sorting) return view.setState({ order: [...rows.keys()] });
    const cells = rows.map((row) => row[column] ?? "");
    const ranks = await engine.rankCells(cells);
    if (view.getState().sorting !== sorting) return;
    view.setState({ order: orderOf(cells, ranks, sorting.descending, i18n.language) });
  };

  /** The chosen cells, or else all that show. Whole columns come with their headings. */
  const copy = async (chosen: typeof range) => {
    const all = { top: 0, bottom: shown.length - 1, left: 0, right: headings.length - 1 };
    const { top, bottom, left, right } = chosen ? boundsOf(chosen) : all;
    const body = shown.slice(top, bottom + 1).map((row) => rows[row] ?? []);
    const isWhole = !chosen || (body.length > 1 && body.length === shown.length);
    const cells = (isWhole ? [headings, ...body] : body).map((row) => row.slice(left, right + 1));
    try {
      await navigator.clipboard.writeText(asCells(cells));
      toast({ text: t("grid.copied", { count: body.length }) });
    } catch {
      toast({ text: t("grid.notCopied"), fault: true });
    }
  };
  return { filter, sorting, range, shown, copy, sortBy: (column: number) => void sortBy(column).catch(toastProblem) };
}

/** How wide each column is, and whether it holds amounts, which line up on the right. */
export function useColumns({ headings, rows }: Sheet): { width: number; isAmount: boolean }[] {
  const columns = useMemo(() => headings.map((_, at) => rows.map((cells) => cells[at] ?? "")), [headings, rows]);
  const widths = useMemo(() => columns.map((cells, at) => widthOf(headings[at] ?? "", cells)), [headings, columns]);
  const [amounts, setAmounts] = useState<boolean[]>([]);
  useEffect(() => {
    const samples = columns.map((cells) => cells.filter(Boolean).slice(0, SAMPLED));
    engine.areAmounts(samples).then(setAmounts, toastProblem);
  }, [columns]);
  return widths.map((width, at) => ({ width, isAmount: amounts[at] ?? false }));
}
