import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Check } from "../../../api";
import { checkPhrase } from "../../../locales/phrases";
import { editDraft } from "../draft";

export function CheckChips({ checks, onEdit }: { checks: Check[]; onEdit(index: number): void }) {
  const { t } = useTranslation();
  if (checks.length === 0) return null;
  return (
    <div className="composer-chips composer-checks row wrap">
      <span className="caption">{t("launcher.doneWhen")}</span>
      {checks.map((check, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a check has no identity but its place
        <span key={index} className="chip">
          <button type="button" className="truncate" title={t("launcher.check.edit")} onClick={() => onEdit(index)}>
            {checkPhrase(t, check)}
          </button>
          <button
            type="button"
            aria-label={t("launcher.removeCheck", { check: checkPhrase(t, check) })}
            onClick={() => editDraft({ checks: checks.filter((other) => other !== check) })}
          >
            <X />
          </button>
        </span>
      ))}
    </div>
  );
}
