import type { TFunction } from "i18next";
import type { Task } from "../../../api";

/**
 * The task with more hosts in reach. Without an allow list only private hosts are blocked, and a list of
 * those alone would shut out all others, so the task's text names them instead.
 */
export function allowing(t: TFunction, task: Task, hosts: string[]): Task {
  const { text, bounds } = task;
  if (bounds.allow.length > 0) return { ...task, bounds: { ...bounds, allow: [...bounds.allow, ...hosts] } };
  const addresses = hosts.map((host) => `http://${host}`).join(" ");
  return { ...task, text: `${text}\n${t("blocked.naming", { addresses })}` };
}
