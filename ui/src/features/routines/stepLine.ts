import type { TFunction } from "i18next";
import type { RoutineStep } from "../../api";

/** A routine's step as a sentence. Its inputs stand in it as `{name}`. */
export function stepLine(t: TFunction, step: RoutineStep): string {
  const [target, value] = [step.target ?? "", step.value ?? ""];
  switch (step.tool) {
    case "navigate":
      return t("tool.navigate", { url: value });
    case "click": {
      if (step.ticked !== null) return t(step.ticked ? "routines.line.tick" : "routines.line.untick", { target });
      const way = step.is_right_click ? "rightClick" : step.is_double_click ? "doubleClick" : "click";
      const click = t(`tool.${way}`, { target });
      return step.times ? t("tool.clickOften", { click, times: step.times }) : click;
    }
    case "type": {
      if (step.is_secret) return t(step.submit ? "routines.line.secretAndSubmit" : "routines.line.secret", { target });
      if (step.replace) {
        return t(step.submit ? "tool.replaceAndSubmit" : "tool.replace", { target, text: value, part: step.replace });
      }
      if (!value && !step.submit) return t("routines.line.clear", { target });
      return t(step.submit ? "tool.typeAndSubmit" : "tool.type", { target, text: value });
    }
    case "select":
      return t("tool.select", { target, option: value });
    case "set_date":
      return t("tool.set_date", { target, date: value });
    case "upload":
      return t("tool.upload", { target, path: value });
    case "press":
      return t(step.times ? "tool.pressOften" : "tool.press", { key: value, times: step.times ?? 1 });
    case "drag":
      return t("tool.drag", { target, to: step.to ?? "" });
    case "dialog":
      return t(step.accept ? "tool.acceptDialog" : "tool.dismissDialog");
    case "wait":
      return value ? t("tool.waitForText", { text: value }) : t("tool.wait");
    case "back":
    case "hover":
    case "select_text":
      return t(`tool.${step.tool}`, { target, text: value });
    case "scroll":
    case "switch_tab":
    case "close_tab":
      return t(`routines.line.${step.tool}`);
    default:
      return [t("tool.other", { name: step.tool }), target, value].filter(Boolean).join(" · ");
  }
}
