import "./notes.css";
import { FlaskConical, Import, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { NoteSummary } from "../../api";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { FileButton } from "../../components/FileButton";
import { ProblemNotice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { navigate } from "../../state/navigation";
import { NEW_NOTE, useDrafts } from "./drafts";
import { KINDS, type Kind, listing } from "./listing";
import { NoteEditor } from "./NoteEditor";
import { NoteList } from "./NoteList";
import { NotePane } from "./NotePane";
import { RecallTest } from "./RecallTest";
import { useImport, useNotes } from "./useNotes";

export function NotesScreen({ name }: { name?: string }) {
  const { t } = useTranslation();
  const { data: notes, error } = useNotes();
  const drafts = useDrafts((state) => state.drafts);
  const [filter, setFilter] = useState("");
  const [kind, setKind] = useState<Kind>("all");
  const importing = useImport();

  return (
    <div className="notes shelf">
      <aside>
        <header className="stack">
          <h1>{t("notes.title")}</h1>
          <div className="notes-actions">
            <Button icon={Plus} onClick={() => navigate({ screen: "notes", name: NEW_NOTE })}>
              {t("notes.new")}
            </Button>
            <FileButton name="note_files" accept=".md,.txt" multiple onFiles={importing.mutate}>
              <Import />
              {t("notes.import")}
            </FileButton>
            <Button icon={FlaskConical} aria-pressed={name === undefined} onClick={() => navigate({ screen: "notes" })}>
              {t("notes.recall.title")}
            </Button>
          </div>
          <div className="field">
            <input
              name="note_filter"
              autoComplete="off"
              aria-label={t("notes.filter")}
              placeholder={t("notes.filter")}
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
          </div>
          <Segmented<Kind>
            label={t("notes.kind")}
            value={kind}
            options={KINDS.map((value) => ({ value, label: t(`notes.${value}`) }))}
            onChange={setKind}
          />
        </header>
        {notes && <NoteList notes={listing(notes, drafts, kind, filter)} open={name} />}
      </aside>
      {notes && <Pane key={name} name={name} notes={notes} />}
      {!notes && <div className="notes-pane">{error ? <ProblemNotice problem={error} /> : <Loading />}</div>}
    </div>
  );
}

function Pane({ name, notes }: { name?: string; notes: NoteSummary[] }) {
  const { t } = useTranslation();
  if (name === undefined) return <RecallTest />;
  if (name !== NEW_NOTE) return <NotePane name={name} notes={notes} />;
  // Swedish dates are written YYYY-MM-DD, and this one is in local time.
  const text = t("notes.skeleton", { today: new Date().toLocaleDateString("sv") });
  return (
    <NoteEditor start={{ of: NEW_NOTE, name: "", text }} notes={notes} onDone={() => navigate({ screen: "notes" })} />
  );
}
