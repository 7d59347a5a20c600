import { t } from "i18next";
import { create } from "zustand";
import { engine, type Problem } from "../api";
import { problemPhrase } from "../locales/phrases";

export interface Toast {
  text: string;
  detail?: string;
  /** A fault stays until it is dismissed. */
  fault?: boolean;
  action?: ToastAction;
  otherAction?: ToastAction;
}

interface ToastAction {
  label: string;
  run(): void;
}

const MOST_SHOWN = 3;
let lastId = 0;

export const useToasts = create((): { toasts: (Toast & { id: number })[] } => ({ toasts: [] }));

export function toast(content: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts, { ...content, id: ++lastId }].slice(-MOST_SHOWN) }));
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

export function toastProblem(problem: Problem): void {
  toast({ ...problemPhrase(t, problem), fault: true });
}

/** A path is null if the person cancelled. */
export function toastExported(path: string | null): void {
  if (path === null) return;
  const action = { label: t("desktop.file.open"), run: () => engine.openExport(path).catch(toastProblem) };
  toast({ text: t("export.done"), detail: path, action, otherAction: showing(path) });
}

/** For a run's own file, which may have come from a page and so is not offered to be opened. */
export function toastSaved(path: string | null): void {
  if (path !== null) toast({ text: t("desktop.file.saved"), detail: path, action: showing(path) });
}

function showing(path: string): ToastAction {
  return { label: t("export.show"), run: () => engine.showInFolder(path).catch(toastProblem) };
}
