import "./pointing.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ListEnd, TextCursor } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type Aim, engine, type ListShape, type ListSummary, type ShapedList } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Section } from "../../components/Page";
import { Table } from "../../components/Table";
import { say } from "../../locales/facts";
import { plainText } from "../../locales/stepPhrase";
import type { RunView } from "../run/runView";
import { ListCount } from "../run/tools/ListCount";
import { ColumnChoice, RowChoice } from "./pointingShape";

/** The same two buttons as the bar's. */
export function Pointing({ id }: { id: string }) {
  const { t } = useTranslation();
  const point = useMutation({ mutationFn: (aim: Aim) => engine.pointInRecording(id, aim) });
  return (
    <>
      <Button icon={ListEnd} title={t("pointing.asked.list")} onClick={() => point.mutate("list")}>
        {t("pointing.list")}
      </Button>
      <Button icon={TextCursor} title={t("pointing.asked.value")} onClick={() => point.mutate("value")}>
        {t("pointing.value")}
      </Button>
    </>
  );
}

function pointedList({ result, steps }: RunView): ListSummary | undefined {
  if (result) return result.sql ? result.lists[0] : undefined;
  return steps.findLast((step) => step.list && step.report)?.list ?? undefined;
}

export const hasPointed = (run: RunView) => Boolean(pointedList(run) ?? run.result?.data.length);

interface Props {
  id: string;
  run: RunView;
  value: ListShape | null;
  onChange(value: ListShape | null): void;
}

/** What the recording returns: a list to be shaped, or single values. */
export function Pointed({ id, run, value, onChange }: Props) {
  const { t } = useTranslation();
  const list = pointedList(run);
  const key = ["shaped-list", id, list?.name, list?.rows, run.result !== null];
  const options = { enabled: list !== undefined, staleTime: Number.POSITIVE_INFINITY, gcTime: 0 };
  const whole = useQuery({
    queryKey: key,
    queryFn: async () => {
      const found = await engine.shapedList(id, null);
      // The shape was given to a list that another has replaced.
      if (value && !fits(value, found)) onChange(null);
      return found;
    },
    ...options,
  }).data;
  const shaped = useQuery({
    queryKey: [...key, value],
    queryFn: () => engine.shapedList(id, value),
    placeholderData: keepPreviousData,
    ...options,
  });

  if (!list || !whole) {
    const [record] = run.result?.data ?? [];
    if (!record || (list && whole === undefined)) return null;
    return (
      <Section title={t("pointing.values")}>
        <Rows rows={[record]} />
      </Section>
    );
  }
  const shape = value ?? whole.shape;
  const { data, error } = shaped;
  const counts = data && { kept: String(data.kept), read: String(data.read), shown: String(data.rows.length) };
  const notes = data && [
    data.read < list.rows && t("pointing.firstRows", { ...counts }),
    data.kept < data.read && t("pointing.kept", { ...counts }),
    data.rows.length < data.kept && t("pointing.shown", { ...counts }),
  ];
  return (
    <div className="stack pointed">
      <ListCount list={list} />
      <ColumnChoice columns={whole.columns} shape={shape} onChange={onChange} />
      <Section title={t("pointing.rows")} aside={<span className="caption">{notes?.filter(Boolean).join(" ")}</span>}>
        <RowChoice columns={whole.columns} shape={shape} onChange={onChange} />
        {error && <Notice tone="bad" text={say(error.fact, error.message)} />}
        {data && <Rows rows={data.rows} />}
      </Section>
    </div>
  );
}

function fits({ columns, filters, order }: ListShape, list: ShapedList | null): boolean {
  const named = [...columns, ...filters, ...(order ? [order] : [])];
  return named.every(({ column }) => list?.columns.some(([name]) => name === column));
}

function Rows({ rows }: { rows: ShapedList["rows"] }) {
  const names = Object.keys(rows[0] ?? {});
  if (names.length === 0) return null;
  const lines = rows.map((row, at) => ({ at, cells: names.map((name) => [name, plainText(row[name])]) }));
  return (
    <Table className="card pointed-rows" head={names.map((name) => <th key={name}>{name}</th>)}>
      {lines.map(({ at, cells }) => (
        <tr key={at}>
          {cells.map(([name, text]) => (
            <td key={name} className="truncate" title={text}>
              {text}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
