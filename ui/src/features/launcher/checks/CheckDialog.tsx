import "./checks.css";
import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Form } from "../../../components/Form";
import { checkPhrase } from "../../../locales/phrases";
import { type Draft, editDraft } from "../draft";
import { CheckFields } from "./CheckFields";
import { BLANK, checkOf, formOf } from "./checkForm";
import { PagePicker } from "./PagePicker";

interface Props {
  draft: Draft;
  /** Of the check to edit. One past the last adds a check. */
  index: number;
  pastRun?: string;
  onClose(): void;
}

export function CheckDialog({ draft, index, pastRun, onClose }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const edited = draft.checks[index];
  const [form, setForm] = useState(edited ? formOf(edited) : BLANK);
  const check = checkOf(form);
  const save = () => {
    if (!check) return;
    editDraft({ checks: [...draft.checks.slice(0, index), check, ...draft.checks.slice(index + 1)] });
    onClose();
  };
  const actions = (
    <>
      <p className="grow truncate muted" role="status">
        {check && checkPhrase(t, check)}
      </p>
      <Button onClick={onClose}>{t("launcher.check.cancel")}</Button>
      <Button type="submit" form={id} variant="primary" disabled={!check}>
        {t(edited ? "launcher.check.save" : "launcher.check.add")}
      </Button>
    </>
  );
  return (
    <Dialog wide title={t(edited ? "launcher.check.edit" : "launcher.check.title")} onClose={onClose} actions={actions}>
      <div className="builder">
        <PagePicker
          url={draft.url}
          profile={draft.profile}
          pastRun={pastRun}
          onPick={(picked) => setForm(formOf(picked))}
        />
        <Form id={id} className="builder-form stack" onSubmit={save}>
          <CheckFields form={form} onChange={(changes) => setForm({ ...form, ...changes })} />
          <p className="caption">{t("launcher.check.ownHint")}</p>
        </Form>
      </div>
    </Dialog>
  );
}
