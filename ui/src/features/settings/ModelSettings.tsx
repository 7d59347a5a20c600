import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type Settings } from "../../api";
import { EmbeddingsSection } from "./EmbeddingsSection";
import { ModelSection } from "./ModelSection";
import { VisionSection } from "./VisionSection";

export function ModelSettings({ settings }: { settings: Settings }) {
  return (
    <>
      <div className="section">
        <ModelSection saved={settings.model} />
        <KeyPlace />
      </div>
      <VisionSection settings={settings} />
      <EmbeddingsSection saved={settings.embeddings} />
    </>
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
