import { X } from "lucide-react";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import type { Check } from "../../api";
import { Field } from "../../components/Field";
import { SegmentedField } from "../../components/Segmented";
import { checkPhrase } from "../../locales/phrases";
import { type Draft, limitOf, MAX_CONTEXT_TOKENS, MAX_MINUTES, MAX_STEPS, strategyOf } from "./draft";

interface Props {
  draft: Draft;
  hasVision: boolean;
  onChange(changes: Partial<Draft>): void;
}

export function TaskFields({ draft, hasVision, onChange }: Props) {
  const { t } = useTranslation();
  const limit = (name: "maxSteps" | "minutes" | "contextTokens", max: number, ifEmpty?: string) => (
    <Field
      name={name}
      label={t(`launcher.${name}`)}
      inputMode="numeric"
      placeholder={ifEmpty}
      value={draft[name]}
      error={!(ifEmpty && !draft[name].trim()) && !limitOf(draft[name], max) && t("launcher.range", { max })}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <>
      <textarea
        // biome-ignore lint/a11y/noAutofocus: typing the task is all that this screen is for
        autoFocus
        name="task"
        rows={3}
        spellCheck={false}
        aria-label={t("launcher.task")}
        placeholder={t("launcher.placeholder")}
        value={draft.text}
        onChange={(event) => onChange({ text: event.target.value })}
        onKeyDown={submitOnControlEnter}
      />
      {draft.checks.length > 0 && <CheckChips checks={draft.checks} onChange={(checks) => onChange({ checks })} />}
      <div className="composer-options">
        <Field
          name="url"
          label={t("launcher.url")}
          placeholder={t("launcher.urlPlaceholder")}
          inputMode="url"
          value={draft.url}
          onChange={(url) => onChange({ url })}
        />
        {limit("maxSteps", MAX_STEPS)}
        {limit("minutes", MAX_MINUTES)}
        {limit("contextTokens", MAX_CONTEXT_TOKENS, t("launcher.automatic"))}
        <SegmentedField
          label={t("launcher.worksBy")}
          value={strategyOf(draft, hasVision)}
          options={(["dom", "knowledge", "vision"] as const).map((value) => ({
            value,
            label: t(`launcher.strategy.${value}`),
          }))}
          onChange={(strategy) => onChange({ strategy })}
        />
      </div>
    </>
  );
}

function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
}

function CheckChips({ checks, onChange }: { checks: Check[]; onChange(checks: Check[]): void }) {
  const { t } = useTranslation();
  return (
    <div className="composer-checks row wrap">
      <span className="caption">{t("launcher.doneWhen")}</span>
      {checks.map((check) => {
        const phrase = checkPhrase(t, check);
        return (
          <span key={phrase} className="chip">
            <span className="truncate">{phrase}</span>
            <button
              type="button"
              aria-label={t("launcher.removeCheck", { check: phrase })}
              onClick={() => onChange(checks.filter((other) => other !== check))}
            >
              <X />
            </button>
          </span>
        );
      })}
    </div>
  );
}
