import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine, type Settings } from "../../api";
import { Button } from "../../components/Button";
import { Section } from "../../components/Page";
import { EmbeddingsSection } from "./EmbeddingsSection";
import { ModelSection } from "./ModelSection";
import { VisionSection } from "./VisionSection";

export function ModelSettings({ settings }: { settings: Settings }) {
  return (
    <>
      <div className="section">
        <ModelSection name="model" saved={settings.model} />
        <KeyPlace />
      </div>
      <ExaminerSection saved={settings.examiner} />
      <VisionSection settings={settings} />
      <EmbeddingsSection saved={settings.embeddings} />
    </>
  );
}

/** Most people need no second model, so its form stays folded until it is asked for. */
function ExaminerSection({ saved }: { saved: Settings["examiner"] }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(saved !== null);
  if (isOpen) return <ModelSection name="examiner" saved={saved} />;
  return (
    <Section title={t("examiner.title")}>
      <div className="card settings-folded row">
        <p className="grow muted">{t("examiner.hint")}</p>
        <Button onClick={() => setOpen(true)}>{t("examiner.choose")}</Button>
      </div>
    </Section>
  );
}

function KeyPlace() {
  const { t } = useTranslation();
  const store = useQuery({ queryKey: ["key-store"], queryFn: engine.keyStore }).data;
  return (
    store && (
      <p className="settings-keys caption row">
        <KeyRound />
        <span className="prose">
          {store.kind === "system" ? t("settings.keysInSystem") : t("settings.keysInFile", { path: store.path })}
        </span>
      </p>
    )
  );
}
