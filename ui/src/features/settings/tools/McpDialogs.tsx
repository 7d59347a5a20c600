import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Field } from "../../../components/Field";
import { Notice, ProblemNotice } from "../../../components/Notice";
import { Segmented } from "../../../components/Segmented";
import { entryFor, pastedServers, type Servers, withServers } from "./mcpConfig";
import { useEditMcp } from "./useMcp";

const EXAMPLE = `{
  "mcpServers": {
    "name": { "command": "npx", "args": ["-y", "package"] }
  }
}`;

export function AddServer({ taken, onClose }: { taken: string[]; onClose(): void }) {
  const { t } = useTranslation();
  const [way, setWay] = useState<"form" | "paste">("form");
  const [name, setName] = useState("");
  const [place, setPlace] = useState("");
  const [json, setJson] = useState("");
  const add = useEditMcp((text, added: Servers) => withServers(text, (servers) => ({ ...servers, ...added })));
  const typed = name.trim() && place.trim() ? { [name.trim()]: entryFor(place.trim()) } : undefined;
  const added = way === "form" ? typed : pastedServers(json);
  const replaced = taken.find((name) => added && Object.hasOwn(added, name));
  return (
    <FormDialog
      title={t("toolSettings.addServer")}
      verb={t("toolSettings.add")}
      busy={add.isPending}
      onSubmit={added && (() => add.mutate(added, { onSuccess: onClose }))}
      onClose={onClose}
    >
      <div className="row">
        <Segmented<typeof way>
          label={t("toolSettings.addServer")}
          value={way}
          options={(["form", "paste"] as const).map((value) => ({ value, label: t(`toolSettings.${value}`) }))}
          onChange={setWay}
        />
      </div>
      {way === "form" ? (
        <>
          <Field name="server_name" label={t("toolSettings.name")} value={name} onChange={setName} />
          <Field
            name="server_place"
            label={t("toolSettings.place")}
            hint={t("toolSettings.placeHint")}
            placeholder="npx -y package"
            value={place}
            onChange={setPlace}
          />
        </>
      ) : (
        <JsonField value={json} error={json.trim() !== "" && !added && t("toolSettings.notJson")} onChange={setJson} />
      )}
      {replaced !== undefined && <Notice tone="warn" title={t("toolSettings.replaces", { name: replaced })} />}
      <p className="caption">{t("toolSettings.trust")}</p>
      {add.error && <ProblemNotice problem={add.error} />}
    </FormDialog>
  );
}

export function EditServers({ saved, onClose }: { saved: string; onClose(): void }) {
  const { t } = useTranslation();
  const [json, setJson] = useState(saved);
  const save = useEditMcp(() => json);
  return (
    <FormDialog
      title={t("toolSettings.mcp")}
      verb={t("settings.save")}
      busy={save.isPending}
      onSubmit={() => save.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <JsonField value={json} onChange={setJson} />
      {save.error && <ProblemNotice problem={save.error} />}
    </FormDialog>
  );
}

interface FormProps {
  title: string;
  verb: string;
  busy: boolean;
  /** None while the form is incomplete. */
  onSubmit?(): void;
  onClose(): void;
  children: ReactNode;
}

function FormDialog({ title, verb, busy, onSubmit, onClose, children }: FormProps) {
  const { t } = useTranslation();
  const id = useId();
  const actions = (
    <>
      <Button onClick={onClose}>{t("app.cancel")}</Button>
      <Button type="submit" form={id} variant="primary" disabled={!onSubmit} busy={busy}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <form
        id={id}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

function JsonField({
  value,
  error,
  onChange,
}: {
  value: string;
  error?: string | false;
  onChange(json: string): void;
}) {
  return (
    <div className="field">
      <textarea
        name="mcp_json"
        className="settings-json mono"
        aria-label="JSON"
        aria-invalid={Boolean(error)}
        rows={10}
        spellCheck={false}
        placeholder={EXAMPLE}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {error && (
        <p className="caption" role="status">
          {error}
        </p>
      )}
    </div>
  );
}
