import { useMutation } from "@tanstack/react-query";
import { Braces, Download, FileSpreadsheet, FileText, Images, Save, Table } from "lucide-react";
import { useTranslation } from "react-i18next";
import { type ExportFormat, engine } from "../api";
import { useLanguage } from "../locales";
import { toastExported, toastProblem } from "../state/toasts";
import { Menu, type MenuItem } from "./Menu";

const ICONS = { xlsx: FileSpreadsheet, csv: Table, json: Braces, html: FileText, folder: Images };
const TABLES_FIRST: ExportFormat[] = ["xlsx", "csv", "json", "html", "folder"];
const REPORT_FIRST: ExportFormat[] = ["html", "folder", "xlsx", "csv", "json"];

export function useExportItems(id: string, hasData: boolean): { items: MenuItem[]; busy: boolean } {
  const { t } = useTranslation();
  const language = useLanguage();
  const { mutate, isPending } = useMutation({
    mutationFn: (write: () => Promise<string | null>) => write(),
    onSuccess: toastExported,
    onError: toastProblem,
  });
  const items = (hasData ? TABLES_FIRST : REPORT_FIRST).map((format) => ({
    label: t(`export.${format}`),
    icon: ICONS[format],
    onSelect: () => mutate(() => engine.export(id, format, language)),
  }));
  const saveAs = {
    label: t("export.saveAs"),
    icon: Save,
    onSelect: () => mutate(() => engine.exportAs(id, hasData, language)),
  };
  return { items: [...items, saveAs], busy: isPending };
}

export function ExportMenu({ id, hasData, iconOnly }: { id: string; hasData: boolean; iconOnly?: boolean }) {
  const { t } = useTranslation();
  return <Menu label={t("export.title")} icon={Download} iconOnly={iconOnly} {...useExportItems(id, hasData)} />;
}
