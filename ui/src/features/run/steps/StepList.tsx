import "./steps.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDownToLine, Flag, Keyboard, Pause, Search, SearchX, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type RefObject, useCallback, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { ResultBadge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { EmptyState } from "../../../components/EmptyState";
import { Spinner } from "../../../components/Spinner";
import { IconButton } from "../review/IconButton";
import type { Chooser } from "../review/useSelection";
import { type RunView, type Selection, writesOf } from "../runView";
import { isFailure } from "./rows";
import { Row, rowId, StepRow } from "./StepRow";
import type { Filter } from "./useFilter";

const ROW_HEIGHT = 52;

interface Props {
  run: RunView;
  held: Selection;
  filter: Filter;
  field: RefObject<HTMLInputElement | null>;
  chooser: Chooser;
  /** The person holds a step of a live run. */
  canFollow: boolean;
  onKeys(): void;
}

export function StepList({ run, held, filter, field, chooser, canFollow, onKeys }: Props) {
  const { t } = useTranslation();
  const list = useRef<HTMLDivElement>(null);
  const leaveField = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing || !["Escape", "Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") filter.setQuery("");
    else if (filter.rows[0]) chooser.pick(filter.rows[0].index);
    list.current?.focus();
  };
  return (
    <section className="steps">
      <div className="bar row">
        <label className="steps-filter row grow">
          <Search />
          <input
            ref={field}
            name="stepFilter"
            autoComplete="off"
            spellCheck={false}
            aria-label={t("review.filter")}
            placeholder={t("review.filter")}
            value={filter.query}
            onChange={(event) => filter.setQuery(event.target.value)}
            onKeyDown={leaveField}
          />
        </label>
        <IconButton
          label={t("review.problemsOnly")}
          icon={TriangleAlert}
          aria-pressed={filter.problemsOnly}
          onClick={() => filter.setProblemsOnly(!filter.problemsOnly)}
        >
          {filter.problemCount || null}
        </IconButton>
        <IconButton label={t("review.keys.title")} shortcut="?" icon={Keyboard} onClick={onKeys} />
      </div>
      <div ref={list} role="listbox" tabIndex={0} aria-label={t("run.steps")} aria-activedescendant={rowId(held)}>
        <Rows run={run} held={held} filter={filter} chooser={chooser} />
        {run.result && (
          <div className="steps-end">
            <Row selection="result" lead={<Flag />} selected={held === "result"} onPick={chooser.pick}>
              <span className="row">
                <strong className="grow">{t("result.title")}</strong>
                <ResultBadge result={run.result} />
              </span>
            </Row>
          </div>
        )}
      </div>
      {!run.result && <Progress run={run} onFollow={canFollow ? () => chooser.pick(null) : null} />}
    </section>
  );
}

function Rows({ run, held, filter, chooser }: Pick<Props, "run" | "held" | "filter" | "chooser">) {
  const { t } = useTranslation();
  const { rows, query, problemsOnly } = filter;
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((place: number) => rows[place]?.index ?? place, [rows]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    paddingStart: 6,
    paddingEnd: 6,
    scrollPaddingStart: 6,
    scrollPaddingEnd: 6,
    useFlushSync: false,
  });
  const heldPlace = held === "result" ? rows.length - 1 : rows.findIndex(({ index }) => index === held);
  useEffect(() => {
    if (heldPlace >= 0) virtual.scrollToIndex(heldPlace);
  }, [virtual, heldPlace]);

  return (
    <div ref={scroller} className="steps-scroll" tabIndex={-1} onPointerLeave={chooser.endPreview}>
      {rows.length === 0 && (query.trim() || problemsOnly) && (
        <EmptyState icon={SearchX} title={t(query.trim() ? "review.noMatch" : "review.noProblems")} />
      )}
      <div style={{ height: rows.length && virtual.getTotalSize() }} onPointerLeave={chooser.endPreview}>
        {virtual.getVirtualItems().map(({ key, index, start }) => {
          const step = rows[index];
          if (!step) return null;
          return (
            <div
              key={key}
              ref={virtual.measureElement}
              className="steps-slot"
              data-index={index}
              style={{ top: start }}
            >
              <StepRow
                step={step}
                live={!run.result && step === run.steps.at(-1)}
                write={writesOf(run, step).at(-1)}
                underWay={!run.result}
                failure={isFailure(run, step)}
                selected={step.index === held}
                chooser={chooser}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Progress({ run: { waiting, hold }, onFollow }: { run: RunView; onFollow: (() => void) | null }) {
  const { t } = useTranslation();
  return (
    <div className="steps-working row muted">
      {waiting || hold ? <Pause /> : <Spinner />}
      <span className="grow truncate">
        {hold ? t(`review.hold.${hold}`) : t(waiting ? "run.waiting" : "run.working")}
      </span>
      {onFollow && (
        <Button small icon={ArrowDownToLine} onClick={onFollow}>
          {t("run.follow")}
        </Button>
      )}
    </div>
  );
}
