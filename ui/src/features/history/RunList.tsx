import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { HistoryEntry } from "../../api";
import { rowKey } from "./entries";
import { RunRow } from "./RunRow";
import type { RunActions } from "./useRunActions";

const ROW_HEIGHT = 62;
const ROWS_AHEAD = 15;
const MOVES: Partial<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};
const SHORTCUTS: Partial<Record<string, keyof RunActions>> = {
  s: "star",
  c: "choose",
  e: "edit",
  delete: "remove",
  backspace: "remove",
};

interface Props {
  runs: HistoryEntry[];
  actions: RunActions;
  /** Absent while there is nothing to load. */
  loadOlder: (() => void) | null;
}

export function RunList({ runs, actions, loadOlder }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  // The cursor follows its run as new ones arrive, and keeps its place when that run goes.
  const [cursor, setCursor] = useState({ id: "", index: 0 });
  const found = runs.findIndex((run) => rowKey(run) === cursor.id);
  const active = found < 0 ? Math.min(cursor.index, runs.length - 1) : found;
  const keyAt = (index: number) => runs[index] && rowKey(runs[index]);
  const activeId = keyAt(active);

  const list = useVirtualizer({
    count: runs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    // The active row may hold the focus, so it stays mounted out of sight.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });
  const nearEnd = (list.range?.endIndex ?? 0) >= runs.length - ROWS_AHEAD;
  useEffect(() => {
    if (nearEnd) loadOlder?.();
  }, [nearEnd, loadOlder]);

  useLayoutEffect(() => {
    const focused = document.activeElement;
    const followsCursor = focused === document.body || focused?.matches(".history-row");
    if (!cursor.id || !activeId || !followsCursor) return;
    scroller.current?.querySelector<HTMLElement>("[data-active] > .history-row")?.focus({ preventScroll: true });
  }, [cursor.id, activeId]);

  const moveTo = (index: number) => setCursor({ id: keyAt(index) ?? "", index });
  const onKeyDown = (event: KeyboardEvent, run: HistoryEntry) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [move, shortcut] = [MOVES[event.key], SHORTCUTS[event.key.toLowerCase()]];
    if (move || shortcut) event.preventDefault();
    // A held key must not delete one run after another.
    if (shortcut && !event.repeat) actions[shortcut](run);
    if (!move) return;
    const index = Math.max(0, Math.min(active + move, runs.length - 1));
    moveTo(index);
    list.scrollToIndex(index);
  };

  return (
    <div ref={scroller} className="history-list">
      <ul aria-label={t("history.title")} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const run = runs[index];
          return (
            run && (
              <li
                key={rowKey(run)}
                data-active={index === active || undefined}
                style={{ top: start, height: ROW_HEIGHT }}
                onFocus={() => moveTo(index)}
              >
                <RunRow run={run} active={index === active} actions={actions} onKeyDown={(e) => onKeyDown(e, run)} />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
