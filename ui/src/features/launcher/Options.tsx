import { useTranslation } from "react-i18next";
import { Field } from "../../components/Field";
import { SegmentedField } from "../../components/Segmented";
import { BoundsFields } from "./BoundsFields";
import { type Draft, editDraft, limitOf, MAX_CONTEXT_TOKENS, MAX_MINUTES, MAX_STEPS, strategyOf } from "./draft";
import { ProfileField } from "./ProfileField";

const STRATEGIES = ["dom", "knowledge", "vision"] as const;

export function Options({ draft, hasVision, onFocus }: { draft: Draft; hasVision: boolean; onFocus(): void }) {
  const { t } = useTranslation();
  const strategy = strategyOf(draft, hasVision);
  const limit = (name: "maxSteps" | "minutes" | "waitMinutes" | "contextTokens", max: number, ifEmpty?: string) => (
    <Field
      name={name}
      label={t(`launcher.${name}`)}
      inputMode="numeric"
      placeholder={ifEmpty}
      value={draft[name]}
      error={!(ifEmpty && !draft[name].trim()) && !limitOf(draft[name], max) && t("launcher.range", { max })}
      onChange={(value) => editDraft({ [name]: value })}
    />
  );
  return (
    <fieldset className="composer-options" aria-label={t("launcher.options")} onFocus={onFocus}>
      <SegmentedField
        label={t("launcher.worksBy")}
        value={strategy}
        options={STRATEGIES.map((value) => ({ value, label: t(`launcher.strategy.${value}`) }))}
        onChange={(strategy) => editDraft({ strategy })}
        hint={t(`launcher.strategyHint.${strategy}`)}
      />
      {!draft.myBrowser && <ProfileField chosen={draft.profile} />}
      <BoundsFields draft={draft} />
      <div className="composer-limits">
        {limit("maxSteps", MAX_STEPS)}
        {limit("minutes", MAX_MINUTES)}
        {limit("waitMinutes", MAX_MINUTES)}
        {limit("contextTokens", MAX_CONTEXT_TOKENS, t("launcher.automatic"))}
      </div>
    </fieldset>
  );
}
