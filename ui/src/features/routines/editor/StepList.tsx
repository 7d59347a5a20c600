import { Check, Minus, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { RoutineSummary, StepPicture } from "../../../api";
import { DoneWhen, StepRow } from "../Outline";
import type { Mark } from "./progress";

const MOVES: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };
const MARKS = { played: [Check, "good"], skipped: [Minus, "neutral"], failed: [X, "bad"] } as const;

interface Props {
  routine: RoutineSummary;
  pictures: (StepPicture | null)[];
  current: number;
  /** Left out while the routine is being tried. */
  onSelect?(number: number): void;
  onDropCheck?(number: number): void;
  /** How each step of a trial went, by its number. */
  marks?: Mark[];
}

export function StepList({ routine, pictures, current, onSelect, onDropCheck, marks }: Props) {
  const { t } = useTranslation();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[current]?.querySelector("button");
    row?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [current]);
  const numbers = [0, ...routine.steps.map((_, at) => at + 1)];
  const walk = (event: KeyboardEvent) => {
    const next = numbers[current + (MOVES[event.key] ?? Number.NaN)];
    if (next === undefined) return;
    event.preventDefault();
    onSelect?.(next);
  };
  return (
    <aside className="editor-list stack">
      <ol ref={list} aria-label={t("routines.steps")} onKeyDown={walk}>
        {numbers.map((number) => (
          <li key={number}>
            <button
              type="button"
              className="routine-step hoverable"
              aria-current={number === current || undefined}
              tabIndex={number === current ? 0 : -1}
              disabled={!onSelect}
              onClick={() => onSelect?.(number)}
            >
              <StepRow routine={routine} pictures={pictures} number={number} />
              {marks?.[number] && <MarkIcon mark={marks[number]} />}
            </button>
          </li>
        ))}
      </ol>
      <DoneWhen routine={routine} onDrop={onDropCheck} />
    </aside>
  );
}

function MarkIcon({ mark }: { mark: Mark }) {
  const { t } = useTranslation();
  const [Icon, tone] = MARKS[mark];
  return (
    <span className="row toned" data-tone={tone} title={t(`routines.trial.mark.${mark}`)}>
      <Icon />
    </span>
  );
}
