import { CalendarDays, ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLanguage } from "../locales";
import { Button } from "./Button";
import { addDays, addMonths, dayPhrase, today, weeksAround } from "./days";

const DAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const MONTHS: Record<string, number> = { PageUp: -1, PageDown: 1 };

interface Props {
  name: string;
  label: string;
  value: string;
  onChange(day: string): void;
}

/** Picks a day from today on. */
export function DateField({ name, label, value, onChange }: Props) {
  const language = useLanguage();
  const opener = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const closeIfOutside = ({ target }: MouseEvent) =>
      opener.current?.parentElement?.contains(target as Node) || setOpen(false);
    window.addEventListener("mousedown", closeIfOutside);
    return () => window.removeEventListener("mousedown", closeIfOutside);
  }, []);
  const close = (day?: string) => {
    if (day) onChange(day);
    setOpen(false);
    opener.current?.focus();
  };
  return (
    <fieldset
      className="picker-anchor field"
      aria-label={label}
      onBlur={({ currentTarget, relatedTarget }) =>
        relatedTarget && !currentTarget.contains(relatedTarget) && setOpen(false)
      }
    >
      <span className="field-label">{label}</span>
      <Button
        ref={opener}
        name={name}
        value={value}
        icon={CalendarDays}
        aria-haspopup="dialog"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {value && dayPhrase(language, value, { year: "numeric", month: "short", day: "numeric", weekday: "short" })}
      </Button>
      {open && <Calendar label={label} value={value} onClose={close} />}
    </fieldset>
  );
}

function Calendar({ label, value, onClose }: { label: string; value: string; onClose(day?: string): void }) {
  const { t } = useTranslation();
  const language = useLanguage();
  const earliest = today();
  const allowed = (day: string) => (day < earliest ? earliest : day);
  const [cursor, setCursor] = useState(allowed(value));
  const grid = useRef<HTMLDivElement>(null);
  useEffect(() => grid.current?.querySelector<HTMLElement>(`[value="${cursor}"]`)?.focus(), [cursor]);
  const turn = (months: number) => setCursor(allowed(addMonths(cursor, months)));
  const onKeyDown = (event: KeyboardEvent) => {
    const [days, months] = [DAYS[event.key], MONTHS[event.key]];
    if (days) setCursor(allowed(addDays(cursor, days)));
    else if (months) turn(months);
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
  };
  const days = weeksAround(cursor);
  return (
    <div
      className="picker-popup picker-calendar"
      role="dialog"
      aria-label={label}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div className="row">
        <Button variant="quiet" small icon={ChevronLeft} aria-label={t("app.previousMonth")} onClick={() => turn(-1)} />
        <strong className="grow" aria-live="polite">
          {dayPhrase(language, cursor, { year: "numeric", month: "long" })}
        </strong>
        <Button variant="quiet" small icon={ChevronRight} aria-label={t("app.nextMonth")} onClick={() => turn(1)} />
      </div>
      <div ref={grid} className="picker-days">
        {days.slice(0, 7).map((day) => (
          <span key={day} className="caption" aria-hidden>
            {dayPhrase(language, day, { weekday: "narrow" })}
          </span>
        ))}
        {days.map((day, cell) => (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: cells must outlive their month, or the focus would be lost
            key={cell}
            type="button"
            value={day}
            tabIndex={day === cursor ? 0 : -1}
            aria-disabled={day < earliest}
            aria-pressed={day === value}
            aria-label={dayPhrase(language, day, { dateStyle: "full" })}
            data-outside={day.slice(0, 7) !== cursor.slice(0, 7) || undefined}
            onClick={() => day >= earliest && onClose(day)}
          >
            {Number(day.slice(8))}
          </button>
        ))}
      </div>
    </div>
  );
}
