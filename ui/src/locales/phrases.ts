import type { TFunction } from "i18next";
import type { Check, Driver, ListSummary, Problem, Receipt, RequirementResult, RunResult } from "../api";
import { say } from "./facts";

export function durationPhrase(t: TFunction, milliseconds: number): string {
  if (milliseconds < 1000) return t("unit.milliseconds", { value: String(Math.round(milliseconds)) });
  if (milliseconds < 9950) return t("unit.seconds", { value: (milliseconds / 1000).toFixed(1) });
  return countdownPhrase(t, Math.round(milliseconds / 1000) * 1000);
}

/** In whole seconds, rounded up. */
export function countdownPhrase(t: TFunction, milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 60) return t("unit.seconds", { value: String(seconds) });
  return t("unit.minutes", { minutes: String(Math.floor(seconds / 60)), seconds: String(seconds % 60) });
}

export function datePhrase(language: string, epochMilliseconds: number): string {
  return new Date(epochMilliseconds).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function driverPhrase(t: TFunction, driver: Driver): string {
  if (driver.kind === "person") return t("recording.driver");
  return driver.kind === "model" ? driver.model || driver.base_url : t("routines.driver", { name: driver.name });
}

/** Such as "40 of 74 rows". A whole list is its own total, whether or not the site states one. */
export function listPhrase(t: TFunction, { rows, total, complete }: ListSummary, underWay = false): string {
  const count = total ?? (complete ? rows : null);
  return count === null ? t(underWay ? "list.soFar" : "list.only", { count: rows }) : t("list.of", { rows, count });
}

/** Its fact says it all. Without one, its code stands above the stored message. */
export function problemPhrase(t: TFunction, { code, fact, message }: Problem): { text: string; detail?: string } {
  const text = say(fact, "");
  return text ? { text } : { text: t(`problem.${code}.what`), detail: message };
}

/** How many requirements are proved, of those that ask for something. */
export function tallyOf(requirements: RequirementResult[]): { proved: number; total: number } {
  const asked = requirements.filter(({ state }) => state !== "not_checked");
  return { proved: asked.filter(({ state }) => state === "proved").length, total: asked.length };
}

/** What a run's outcome says, which for a verified one depends on what proved it. */
export function meaningPhrase(t: TFunction, { outcome, requirements }: RunResult): string {
  return t(outcome === "verified" && requirements.length > 0 ? "proof.verified" : `outcomeMeaning.${outcome}`);
}

/** Such as "Save · Edit customer". */
export function deedPhrase({ control, record }: Receipt): string {
  return [control, record].filter(Boolean).join(" · ");
}

/** What a check expects. */
export function checkPhrase(t: TFunction, check: Check): string {
  switch (check.kind) {
    case "field":
      return t("check.field", { name: check.name, equals: check.equals });
    case "url":
      return t("check.url", { contains: check.contains });
    case "text":
      return t("check.text", { contains: check.contains });
    case "absent":
      return t("check.absent", { contains: check.contains });
    case "output":
      return t("check.output", { fields: check.fields });
    case "file": {
      const { path, contains } = check;
      return contains.length ? t("check.fileHolds", { path, contains }) : t("check.file", { path });
    }
    case "rows": {
      const { contains, at_least: count, or_text: text } = check;
      const rows = contains.length ? t("check.rows", { count, contains }) : t("check.anyRows", { count });
      return text ? t("check.orText", { rows, text }) : rows;
    }
  }
}

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

export function bytesPhrase(language: string, bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  const value = bytes / 1000 ** power;
  return `${value.toLocaleString(language, { maximumFractionDigits: value < 10 ? 1 : 0 })} ${BYTE_UNITS[power]}`;
}
