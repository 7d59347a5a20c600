import { useEffect, useState } from "react";
import { engine, type Problem, type RunEvent, type RunUpdate, watchRun } from "../../api";
import { toastProblem } from "../../state/toasts";
import { applyUpdate, EMPTY_RUN, type RunView } from "./runView";

const fold = (run: RunView, updates: RunUpdate[]) => updates.reduce(applyUpdate, run);
const foldLog = (log: RunEvent[]) => log.reduce((run, event) => applyUpdate(run, { type: "event", event }), EMPTY_RUN);
const editsTheLog = (event: RunEvent) => event.type === "warned" && event.problem.code === "password_hidden";

/** Follows one run. `problem` says why it could not be followed to its end. */
export function useRun(id: string): { run: RunView; problem: Problem | null } {
  const [run, setRun] = useState(EMPTY_RUN);
  const [closed, setClosed] = useState<{ problem: Problem | null } | null>(null);
  useEffect(() => {
    const heard: RunEvent[] = [];
    // A password has been taken out of the earlier events. More may be heard while they are read again.
    const reread = (log: RunEvent[]) => {
      const lastSeq = log.at(-1)?.seq ?? 0;
      setRun(foldLog([...log, ...heard.filter(({ seq }) => seq > lastSeq)]));
    };
    const onUpdates = (updates: RunUpdate[]) => {
      const events = updates.flatMap((update) => (update.type === "event" ? [update.event] : []));
      for (const event of events) heard.push(event);
      setRun((run) => fold(run, updates));
      if (events.some(editsTheLog)) engine.events(id).then(reread, toastProblem);
    };
    return watchRun(id, { onUpdates, onClose: (problem) => setClosed({ problem }) });
  }, [id]);

  if (!closed || run.result) return { run, problem: null };
  return { run, problem: closed.problem ?? { code: run.start ? "storage" : "not_found", message: "", fact: null } };
}
