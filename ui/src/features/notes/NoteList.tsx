import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Badge } from "../../components/Badge";
import { navigate } from "../../state/navigation";
import type { Listed } from "./listing";

const ROW_HEIGHT = 50;

export function NoteList({ notes, open }: { notes: Listed[]; open?: string }) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: notes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const current = notes.findIndex(({ name }) => name === open);
  useEffect(() => {
    if (current >= 0) list.scrollToIndex(current);
  }, [list, current]);

  const onKeyDown = (event: KeyboardEvent) => {
    const places: Partial<Record<string, number>> = {
      ArrowUp: current - 1,
      ArrowDown: current + 1,
      Home: 0,
      End: notes.length - 1,
    };
    const note = notes[places[event.key] ?? -1];
    if (!note) return;
    event.preventDefault();
    navigate({ screen: "notes", name: note.name });
  };
  return (
    <div
      ref={scroller}
      className="notes-list"
      role="listbox"
      tabIndex={0}
      aria-label={t("notes.title")}
      aria-activedescendant={current < 0 ? undefined : `note-${current}`}
      onKeyDown={onKeyDown}
    >
      {notes.length === 0 && <p className="caption">{t("notes.noMatch")}</p>}
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const note = notes[index];
          return (
            note && (
              <button
                key={note.name}
                id={`note-${index}`}
                type="button"
                className="hoverable"
                role="option"
                tabIndex={-1}
                aria-selected={index === current}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => {
                  scroller.current?.focus();
                  navigate({ screen: "notes", name: note.name });
                }}
              >
                <Entry note={note} />
              </button>
            )
          );
        })}
      </div>
    </div>
  );
}

function Entry({ note }: { note: Listed }) {
  const { t } = useTranslation();
  return (
    <>
      <span className="truncate">{note.title || t("notes.new")}</span>
      <span className="row">
        <span className="caption grow truncate">{note.site || t("notes.noSite")}</span>
        {note.unsaved && <Badge tone="warn">{t("notes.unsaved")}</Badge>}
        {note.fault !== null && <Badge tone="bad">{t("notes.faulty")}</Badge>}
        {note.expired && <Badge tone="warn">{t("notes.expired")}</Badge>}
        {note.own && <Badge tone="accent">{t("notes.own")}</Badge>}
      </span>
    </>
  );
}
