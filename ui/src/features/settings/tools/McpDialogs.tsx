import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field } from "../../../components/Field";
import { FormDialog } from "../../../components/Form";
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
      cancel={t("app.cancel")}
      ready={added !== undefined}
      onSubmit={() => added && add.mutate(added, { onSuccess: onClose })}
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
      cancel={t("app.cancel")}
      busy={save.isPending}
      onSubmit={() => save.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <JsonField value={json} onChange={setJson} />
      {save.error && <ProblemNotice problem={save.error} />}
    </FormDialog>
  );
}

interface JsonProps {
  value: string;
  error?: string | false;
  onChange(json: string): void;
}

function JsonField({ value, error, onChange }: JsonProps) {
  return (
    <div className="field">
      <textarea
        name="mcp_json"
        className="settings-json framed mono"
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
