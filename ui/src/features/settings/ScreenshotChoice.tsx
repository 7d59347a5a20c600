import { useTranslation } from "react-i18next";
import { useSaveSettings } from "../../api";
import { ProblemNotice } from "../../components/Notice";
import { Choice } from "./Choice";

export function ScreenshotChoice({ saved }: { saved: boolean }) {
  const { t } = useTranslation();
  const save = useSaveSettings();
  return (
    <div className="section">
      <Choice
        label={t("vision.screenshots")}
        hint={t("vision.screenshotsHint")}
        value={saved ? "withImage" : "textOnly"}
        options={(["textOnly", "withImage"] as const).map((value) => ({ value, label: t(`vision.${value}`) }))}
        onChange={(value) => save.mutate({ send_screenshots: value === "withImage" })}
      />
      {save.error && <ProblemNotice problem={save.error} />}
    </div>
  );
}
