import { Globe, ListChecks, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { Button } from "../../components/Button";
import { AttachButton, FileChips } from "./Attachments";
import { BoundsChips } from "./BoundsFields";
import { CheckChips } from "./checks/CheckChips";
import { CheckDialog } from "./checks/CheckDialog";
import { type Draft, editDraft, taskOf } from "./draft";
import { MyBrowserButton, MyBrowserGuide } from "./MyBrowser";
import { Options } from "./Options";
import { TemplateForm } from "./templates/TemplateForm";

/** Like the draft, it outlives the screen. */
const useUnfolded = create(() => false);
const setUnfolded = (unfolded: boolean) => useUnfolded.setState(unfolded);

interface Props {
  draft: Draft;
  hasVision: boolean;
  /** The run that the draft was taken from. */
  pastRun?: string;
}

export function TaskFields({ draft, hasVision, pastRun }: Props) {
  const { t } = useTranslation();
  const unfolded = useUnfolded();
  /** The place of the check being edited. One past the last is a new check. */
  const [editing, setEditing] = useState<number | null>(null);
  const hasWrongLimit = !taskOf({ ...draft, text: "-" }, hasVision);
  const showsOptions = unfolded || hasWrongLimit;
  return (
    <>
      {draft.template && <TemplateForm id={draft.template.id} values={draft.template.values} />}
      <textarea
        // biome-ignore lint/a11y/noAutofocus: typing the task is all that this screen is for
        autoFocus
        name="task"
        rows={draft.template ? 2 : 3}
        spellCheck={false}
        aria-label={t("launcher.task")}
        placeholder={t(draft.template ? "launcher.templatePlaceholder" : "launcher.placeholder")}
        value={draft.text}
        onChange={(event) => editDraft({ text: event.target.value, template: null })}
      />
      <CheckChips checks={draft.checks} onEdit={setEditing} />
      <FileChips files={draft.files} onChange={(files) => editDraft({ files })} />
      {!showsOptions && <BoundsChips draft={draft} onOpen={() => setUnfolded(true)} />}
      <div className="composer-tools row">
        <label className="composer-url hoverable rings-within row grow">
          <Globe className="muted" />
          <input
            name="url"
            className="grow"
            inputMode="url"
            autoComplete="off"
            spellCheck={false}
            aria-label={t("launcher.url")}
            placeholder={t("launcher.urlPlaceholder")}
            value={draft.url}
            onChange={(event) => editDraft({ url: event.target.value })}
          />
        </label>
        <Button variant="quiet" small icon={ListChecks} onClick={() => setEditing(draft.checks.length)}>
          {t("launcher.addCheck")}
        </Button>
        <AttachButton />
        <MyBrowserButton chosen={draft.myBrowser} />
        <Button
          variant="quiet"
          small
          icon={SlidersHorizontal}
          aria-expanded={showsOptions}
          onClick={() => setUnfolded(!showsOptions)}
        >
          {t("launcher.options")}
          {draft.profile && !draft.myBrowser && <span className="truncate">· {draft.profile}</span>}
        </Button>
      </div>
      {draft.myBrowser && <MyBrowserGuide chosen={draft.myBrowser} />}
      {showsOptions && <Options draft={draft} hasVision={hasVision} onFocus={() => setUnfolded(true)} />}
      {editing !== null && (
        <CheckDialog draft={draft} index={editing} pastRun={pastRun} onClose={() => setEditing(null)} />
      )}
    </>
  );
}
