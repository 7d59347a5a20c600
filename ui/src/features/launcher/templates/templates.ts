import type { TFunction } from "i18next";
import type { Check, Task } from "../../../api";

/** The sample's id in the engine. */
export const FLIGHTS = "flight-search";
export const GENERAL = ["collect", "lookUp", "fillIn"] as const;

export type GeneralId = (typeof GENERAL)[number];
export type TemplateId = typeof FLIGHTS | GeneralId;
export type Values = Record<string, string>;
export type Written = Pick<Task, "text" | "checks">;

export const UNWRITTEN: Written = { text: "", checks: [] };

/** The items of a list, typed with English or Chinese commas. The one in 1,280 parts nothing. */
export function listOf(typed: string): string[] {
  const items = typed.split(/[，、\n]|(?<!\d),|,(?!\d{3})/).map((item) => item.trim());
  return [...new Set(items.filter(Boolean))];
}

/** The form template's rows, with an empty one after the last that is in use. */
export function rowsOf(values: Values): number[] {
  const used = Object.keys(values).filter((key) => values[key]);
  const last = Math.max(0, ...used.map((key) => Number(/\d+$/.exec(key)?.[0] ?? 0)));
  return Array.from({ length: last + 1 }, (_, at) => at + 1);
}

/** What a general template says, or nothing while a value is missing. */
export function write(t: TFunction, id: GeneralId, values: Values): Written {
  const get = (name: string) => values[name]?.trim() ?? "";
  switch (id) {
    case "collect": {
      const [what, fields] = [get("what"), listOf(get("columns"))];
      if (!what || fields.length === 0) return UNWRITTEN;
      return { text: t("launcher.template.collect.task", { what, fields }), checks: [{ kind: "output", fields }] };
    }
    case "lookUp": {
      const [subject, fields] = [get("subject"), listOf(get("facts"))];
      if (!subject || fields.length === 0) return UNWRITTEN;
      const checks: Check[] = [
        { kind: "text", contains: subject },
        { kind: "output", fields },
      ];
      return { text: t("launcher.template.lookUp.task", { subject, fields }), checks };
    }
    case "fillIn": {
      const rows = rowsOf(values).map((row) => ({ name: get(`field${row}`), equals: get(`value${row}`) }));
      const filled = rows.filter(({ name, equals }) => name && equals);
      if (filled.length === 0) return UNWRITTEN;
      const entries = filled.map((row) => t("launcher.template.fillIn.entry", row));
      return {
        text: t("launcher.template.fillIn.task", { entries }),
        checks: filled.map((row) => ({ kind: "field", ...row })),
      };
    }
  }
}
