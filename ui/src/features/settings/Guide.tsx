import { useTranslation } from "react-i18next";
import type { Preset } from "../../api";
import { ExternalLink } from "../../components/ExternalLink";

/** From a provider that has just been chosen to a model that works. */
export function Guide({ preset: { name, needs_key, get_url } }: { preset: Preset }) {
  const { t } = useTranslation();
  return (
    <ol className="settings-guide">
      <li>
        {t(`settings.guide.${needs_key ? "getKey" : "getProgram"}`, { name })}{" "}
        <ExternalLink url={get_url}>{new URL(get_url).host}</ExternalLink>
      </li>
      <li>{t(`settings.guide.${needs_key ? "pasteKey" : "chooseModel"}`)}</li>
      <li>{t("settings.guide.test")}</li>
    </ol>
  );
}
