import type { Task } from "../../../api";

/** The task with more hosts in reach. An empty list allows every public host, and that must not be lost. */
export function allowing(task: Task, hosts: string[]): Task {
  const { allow } = task.bounds;
  return { ...task, bounds: { ...task.bounds, allow: [...new Set([...(allow.length ? allow : ["*"]), ...hosts])] } };
}
