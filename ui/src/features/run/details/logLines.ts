import type { TFunction } from "i18next";
import type { RunEvent } from "../../../api";
import type { Tone } from "../../../components/Badge";
import { say } from "../../../locales/facts";
import { deedPhrase, durationPhrase, listPhrase, problemPhrase, tallyOf } from "../../../locales/phrases";
import { isWithdrawn } from "../proof/writes";
import type { EventOf } from "../runView";

interface LogLine {
  text: string;
  detail?: string;
  tone?: Tone;
}

export function logLine(t: TFunction, event: RunEvent): LogLine {
  switch (event.type) {
    case "started":
      return { text: t("review.log.started") };
    case "observed":
      return observedLine(t, event);
    case "thought":
      return { text: t("review.log.thought", { duration: durationPhrase(t, event.duration_ms) }) };
    case "acted":
      return actedLine(t, event);
    case "checked": {
      const met = event.results.filter((result) => result.met).length;
      return { text: t("review.log.checked", { met, total: event.results.length }) };
    }
    case "required":
      return { text: t("review.log.required"), detail: event.requirements.map(({ quote }) => quote).join("\n") };
    case "judged":
      return { text: t("proof.tally", tallyOf(event.requirements)) };
    case "examined": {
      const { inquiry, fault, duration_ms } = event.examination;
      const text = `${t(`examiner.inquiry.${inquiry}`)} · ${durationPhrase(t, duration_ms)}`;
      return fault ? { text, detail: say(fault), tone: "warn" } : { text };
    }
    case "wrote": {
      const { receipt } = event;
      if (isWithdrawn(receipt)) return { text: t("write.withdrawn", { deed: deedPhrase(receipt) }) };
      const text = `${t(`write.state.${receipt.state}`)} · ${deedPhrase(receipt)}`;
      return { text, detail: say(receipt.fact, receipt.summary) };
    }
    case "planned": {
      const done = event.parts.filter(({ state }) => state === "done").length;
      return { text: `${t("plan.title")} · ${t("plan.progress", { done, total: event.parts.length })}` };
    }
    case "listed":
      return { text: listPhrase(t, event.list, true), detail: event.list.title };
    case "sampled":
      return { text: t("review.log.sampled") };
    case "blocked": {
      const detail = event.hosts.map(({ host, reason }) => `${host} · ${t(`blocked.reason.${reason}`)}`).join("\n");
      return { text: t("blocked.hosts", { count: event.hosts.length }), detail, tone: "warn" };
    }
    case "sighted":
      return { text: t("review.log.sighted"), detail: t(`sight.condition.${event.evidence.condition}`) };
    case "recalled":
      return { text: t("review.log.recalled", { count: event.recall.passages.length }) };
    case "asked":
      return {
        text: t(event.approval ? "approval.asked" : "details.asked"),
        detail: say(event.fact, event.question),
        tone: "accent",
      };
    case "answered":
      if (event.approved !== null)
        return { text: t(event.approved ? "approval.approved" : "approval.declined"), tone: "accent" };
      return { text: t("review.log.answered"), detail: event.answer, tone: "accent" };
    case "held":
      return { text: t(event.hold === "asking" ? "run.waiting" : `review.hold.${event.hold}`), tone: "accent" };
    case "pointed":
      return { text: t("pointing.pointed", { name: event.name }), detail: event.text, tone: "accent" };
    case "showing":
      return { text: t("review.log.showing"), tone: "accent" };
    case "resumed":
      return { text: t("review.log.resumed"), tone: "accent" };
    case "reached":
      return { text: t("review.log.reached", { number: event.number }) };
    case "corrected":
      return { text: t("review.log.corrected"), detail: event.text, tone: "accent" };
    case "warned":
      return { ...problemPhrase(t, event.problem), tone: "warn" };
    case "ended": {
      const { outcome, problem } = event.result;
      const text = t("review.log.ended", { outcome: t(`outcome.${outcome}`) });
      return {
        text,
        detail: say(problem?.fact ?? null, problem?.message),
        tone: outcome === "failed" ? "bad" : undefined,
      };
    }
  }
}

function observedLine(t: TFunction, { observation: { dialog, elements, url, status } }: EventOf<"observed">): LogLine {
  if (dialog) return { text: t("stage.dialog", { message: dialog.message }), tone: "accent" };
  const text = t("review.log.observed", { count: elements.length });
  return status && status >= 400 ? { text, detail: `HTTP ${status} · ${url}`, tone: "warn" } : { text, detail: url };
}

function actedLine(t: TFunction, { call, report, duration_ms }: EventOf<"acted">): LogLine {
  const { verdict, fact, summary, failed_requests } = report;
  const text = t("review.log.acted", { tool: call.name, duration: durationPhrase(t, duration_ms) });
  const failed = failed_requests.map(({ method, url, reason }) => `${method} ${url} (${reason})`);
  const tone = verdict === "refused" ? "bad" : verdict === "no_effect" || failed.length ? "warn" : undefined;
  return { text: `${text} · ${t(`verdict.${verdict}`)}`, detail: [say(fact, summary), ...failed].join("\n"), tone };
}
