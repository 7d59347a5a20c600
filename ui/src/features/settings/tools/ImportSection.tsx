import { useMutation } from "@tanstack/react-query";
import { Check, FolderInput, Minus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { engine, type ImportReport, type Problem, queryClient } from "../../../api";
import { FileButton } from "../../../components/FileButton";
import { ProblemNotice } from "../../../components/Notice";
import { Spinner } from "../../../components/Spinner";
import { say } from "../../../locales/facts";
import { SettingRow } from "../Choice";
import { SettingsCard } from "../SettingsCard";

interface Imported {
  name: string;
  report?: ImportReport;
  problem?: Problem;
}

/** One after another, and a file that fails does not stop the rest. */
async function importAll(files: File[]): Promise<Imported[]> {
  const imported: Imported[] = [];
  for (const file of files) {
    const outcome = await engine.importFile(file).then(
      (report) => ({ report }),
      (problem: Problem) => ({ problem }),
    );
    imported.push({ name: file.name, ...outcome });
  }
  return imported;
}

export function ImportSection() {
  const { t } = useTranslation();
  const run = useMutation({
    scope: { id: "settings" },
    mutationFn: importAll,
    onSuccess: () => void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "mcp-servers" }),
  });
  return (
    <SettingsCard title={t("toolSettings.import")}>
      <SettingRow label={t("toolSettings.importWhat")} hint={t("toolSettings.importHint")}>
        <FileButton name="import" accept=".toml,.json,.txt,.md" multiple onFiles={run.mutate}>
          {run.isPending ? <Spinner /> : <FolderInput />}
          {t("toolSettings.chooseFiles")}
        </FileButton>
      </SettingRow>
      {run.data?.map(({ name, report, problem }) => (
        <div key={name} className="settings-import" role="status">
          <strong>{name}</strong>
          {problem && <ProblemNotice problem={problem} />}
          {report && <Report report={report} />}
        </div>
      ))}
    </SettingsCard>
  );
}

function Report({ report: { carried, left } }: { report: ImportReport }) {
  const { t } = useTranslation();
  return (
    <div className="settings-pairs">
      <div>
        <h3 className="caption">{t("toolSettings.carried", { count: carried.length })}</h3>
        <ul>
          {carried.map((line) => (
            <li key={say(line)}>
              <Check className="toned" data-tone="good" />
              <p className="prose">{say(line)}</p>
            </li>
          ))}
        </ul>
      </div>
      <div>
        <h3 className="caption">{t("toolSettings.left", { count: left.length })}</h3>
        <ul>
          {left.map(({ what, why }) => (
            <li key={say(what) + say(why)}>
              <Minus className="muted" />
              <div>
                <p className="prose">{say(what)}</p>
                <p className="caption prose">{say(why)}</p>
              </div>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
