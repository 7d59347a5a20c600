import { ListFilter, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CellTest, KeptColumn, ListShape, RowFilter, ShapedList } from "../../api";
import { Button } from "../../components/Button";
import { Section } from "../../components/Page";
import { Select } from "../../components/Select";

const TESTS: CellTest[] = ["contains", "lacks", "is", "is_not", "at_least", "at_most"];

interface Props {
  columns: ShapedList["columns"];
  shape: ListShape;
  onChange(shape: ListShape): void;
}

const keptAs = (shape: ListShape, column: string) => shape.columns.find((it) => it.column === column);

export function ColumnChoice({ columns, shape, onChange }: Props) {
  const { t } = useTranslation();
  const set = (changed: string, to: KeptColumn | undefined) => {
    const kept = columns.flatMap(([column]) => (column === changed ? to : keptAs(shape, column)) ?? []);
    onChange({ ...shape, columns: kept });
  };
  return (
    <Section title={t("pointing.columns")} aside={<span className="caption">{t("pointing.columnsHint")}</span>}>
      <ul className="pointed-columns">
        {columns.map(([column, example]) => {
          const kept = keptAs(shape, column);
          return (
            <li key={column} className="field">
              <input
                type="checkbox"
                aria-label={t("pointing.keep", { column })}
                checked={kept !== undefined}
                disabled={kept !== undefined && shape.columns.length === 1}
                onChange={() => set(column, kept ? undefined : { column, name: column })}
              />
              <input
                aria-label={t("pointing.name", { column })}
                name={`column_${column}`}
                value={kept?.name ?? ""}
                placeholder={column}
                disabled={!kept}
                spellCheck={false}
                onChange={({ target }) => set(column, { column, name: target.value })}
              />
              <p className="caption truncate" title={example}>
                {example}
              </p>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function RowChoice({ columns, shape, onChange }: Props) {
  const { t } = useTranslation();
  const { filters, order } = shape;
  const named = columns.map(([column]) => ({ value: column, label: keptAs(shape, column)?.name.trim() || column }));
  const tests = TESTS.map((value) => ({ value, label: t(`pointing.test.${value}`) }));
  const orders = named.map(({ value, label }) => ({ value, label: t("pointing.by", { column: label }) }));
  const directions = (["ascending", "descending"] as const).map((value) => ({ value, label: t(`pointing.${value}`) }));
  const setFilters = (all: RowFilter[]) => onChange({ ...shape, filters: all });
  const setOrder = (column: string, descending = false) =>
    onChange({ ...shape, order: column ? { column, descending } : null });

  const line = (filter: RowFilter, at: number) => {
    const set = (change: Partial<RowFilter>) =>
      setFilters(filters.map((it) => (it === filter ? { ...it, ...change } : it)));
    return (
      <div key={at} className="row field pointed-filter">
        <Select
          label={t("pointing.filterColumn")}
          value={filter.column}
          options={named}
          onChange={(column) => set({ column })}
        />
        <Select
          label={t("pointing.filterTest")}
          value={filter.test}
          options={tests}
          onChange={(test) => set({ test })}
        />
        <input
          aria-label={t("pointing.filterValue")}
          placeholder={t("pointing.filterValue")}
          name={`filter_${at}`}
          value={filter.value}
          spellCheck={false}
          onChange={({ target }) => set({ value: target.value })}
        />
        <Button
          variant="quiet"
          icon={X}
          aria-label={t("pointing.removeFilter")}
          title={t("pointing.removeFilter")}
          onClick={() => setFilters(filters.filter((it) => it !== filter))}
        />
      </div>
    );
  };
  const fresh: RowFilter = { column: named[0]?.value ?? "", test: "contains", value: "" };
  return (
    <>
      {filters.map(line)}
      <div className="row wrap">
        <Button icon={ListFilter} onClick={() => setFilters([...filters, fresh])}>
          {t("pointing.addFilter")}
        </Button>
        <Select
          label={t("pointing.order")}
          value={order?.column ?? ""}
          options={[{ value: "", label: t("pointing.pageOrder") }, ...orders]}
          onChange={(column) => setOrder(column, order?.descending)}
        />
        {order && (
          <Select
            label={t("pointing.direction")}
            value={order.descending ? "descending" : "ascending"}
            options={directions}
            onChange={(direction) => setOrder(order.column, direction === "descending")}
          />
        )}
      </div>
    </>
  );
}
