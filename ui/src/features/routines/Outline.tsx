import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { RoutineStep, RoutineSummary } from "../../api";
import { Badge } from "../../components/Badge";
import { Section } from "../../components/Page";
import { checkPhrase } from "../../locales/phrases";

/** What a routine does, in words. */
export function Outline({ routine: { start, steps, requirements, checks } }: { routine: RoutineSummary }) {
  const { t } = useTranslation();
  const asked = requirements.filter(({ kind }) => kind !== "context").map(({ quote }) => quote);
  return (
    <div className="routine-outline">
      <Section title={t("routines.steps")}>
        <ol start={start ? 0 : 1}>
          {start && <li>{t("tool.navigate", { url: start })}</li>}
          {steps.map((step, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: steps are known by their place
            <li key={index}>
              {stepLine(t, step)} {step.optional && <Badge tone="neutral">{t("routines.optional")}</Badge>}{" "}
              <Allowance step={step} />
            </li>
          ))}
        </ol>
      </Section>
      <Section title={t("routines.doneWhen")}>
        <ul>
          {[...new Set([...asked, ...checks.map((check) => checkPhrase(t, check))])].map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

export function Allowance({ step: { allowed, is_risky } }: { step: RoutineStep }) {
  const { t } = useTranslation();
  if (allowed) return <Badge tone="good">{t("routines.allow.allowed")}</Badge>;
  return is_risky && <Badge tone="warn">{t("routines.allow.mayAsk")}</Badge>;
}

export function stepLine(t: TFunction, step: RoutineStep): string {
  const [target, value] = [step.target ?? "", step.value ?? ""];
  switch (step.tool) {
    case "navigate":
      return t("tool.navigate", { url: value });
    case "click": {
      const way = step.is_right_click ? "rightClick" : step.is_double_click ? "doubleClick" : "click";
      const click = t(`tool.${way}`, { target });
      return step.times ? t("tool.clickOften", { click, times: step.times }) : click;
    }
    case "hover":
      return t("tool.hover", { target });
    case "type":
      return t(step.replace ? "tool.replace" : "tool.type", { target, text: value, part: step.replace ?? "" });
    case "select":
      return t("tool.select", { target, option: value });
    case "set_date":
      return t("tool.set_date", { target, date: value });
    case "upload":
      return t("tool.upload", { target, path: value });
    case "press":
      return t(step.times ? "tool.pressOften" : "tool.press", { key: value, times: step.times ?? 1 });
    case "back":
      return t("tool.back");
    default:
      return [t("tool.other", { name: step.tool }), target, value].filter(Boolean).join(" · ");
  }
}
