import type { TFunction } from "i18next";
import type { Check, JsonValue, Observation, Report, ToolCall } from "../api";
import { checkPhrase } from "./phrases";

/** What a step's phrase is made from. */
interface Step {
  number: number;
  call: ToolCall | null;
  report: Report | null;
  before: { observation: Observation } | null;
  thought?: object | null;
  questions?: object[];
  list?: object | null;
}

const DIRECTIONS = ["up", "down", "left", "right"] as const;

/** A value from a model or a page, as plain text. */
export function plainText(value: JsonValue | undefined): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(plainText).join(", ");
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${plainText(inner)}`)
    .join("; ");
}

/** A call's arguments, or nothing where the model's JSON was not an object. */
export function argumentsOf({ arguments: value }: ToolCall): Partial<Record<string, JsonValue>> | null {
  return typeof value === "object" && !Array.isArray(value) ? value : null;
}

export function argumentText(call: ToolCall, name: string): string {
  return plainText(argumentsOf(call)?.[name]);
}

/** The name that a call's tool has now, which an older history may not use. */
export function currentName({ name }: ToolCall): string {
  return name === "python" ? "run_python" : name;
}

/** An MCP tool by its server's name and its own, which only the report tells apart. */
export function outsideName(call: ToolCall, report: Report | null): string {
  const detail = report?.detail;
  return detail?.kind === "outside" ? `${detail.server} · ${detail.tool}` : call.name.replace(/^mcp_/, "");
}

/** A step in a few words, such as "Click [12] Search". */
export function stepPhrase(t: TFunction, step: Step, live: boolean): string {
  if (step.call) return callPhrase(t, step.call, step);
  if (step.list) return t("tool.collect");
  if (step.number === 0) return t("run.opened");
  if (step.questions?.length && !step.thought) return t("run.askedForHelp");
  return t(live && !step.thought ? "run.thinking" : "run.noAction");
}

/** A check as a model wrote it, which may be anything. */
export function writtenCheckPhrase(t: TFunction, written: JsonValue): string {
  const check = typeof written === "object" && !Array.isArray(written) && written && readCheck(written);
  return check ? checkPhrase(t, check) : plainText(written);
}

function readCheck(written: Partial<Record<string, JsonValue>>): Check | null {
  const { kind } = written;
  const text = (name: string) => plainText(written[name]);
  const list = (name: string) => [written[name] ?? []].flat().map(plainText);
  switch (kind) {
    case "field":
      return { kind, name: text("name"), equals: text("equals") };
    case "url":
    case "text":
    case "absent":
      return { kind, contains: text("contains") };
    case "rows":
      return { kind, contains: list("contains"), at_least: Number(written.at_least) || 1, or_text: text("or_text") };
    case "output":
      return { kind, fields: list("fields") };
    case "file":
      return { kind, path: text("path"), contains: list("contains") };
    default:
      return null;
  }
}

function elementPhrase(step: Step, id: JsonValue | undefined): string {
  const target = step.report?.target?.element;
  const listed = step.before?.observation.elements.find((element) => String(element.id) === plainText(id));
  const element = listed ?? (id === undefined || id === target?.id ? target : undefined);
  if (!element) return id === undefined ? "" : `[${plainText(id)}]`;
  return `[${element.id}] ${element.date ?? (element.name || element.role)}`;
}

function callPhrase(t: TFunction, call: ToolCall, step: Step): string {
  const args = argumentsOf(call);
  if (!args) return t("tool.other", { name: call.name });
  const arg = (name: string) => plainText(args[name]);
  const target = elementPhrase(step, args.id) || arg("name");
  const text = arg("text");
  const tool = currentName(call);

  switch (tool) {
    case "back":
    case "observe":
    case "read":
    case "run_python":
    case "list_files":
    case "collect":
    case "hover":
    case "find":
    case "note":
    case "select_text":
      return t(`tool.${tool}`, { target, text });
    case "click": {
      const way = args.button === "right" ? "rightClick" : Number(args.count) === 2 ? "doubleClick" : "click";
      const click = t(`tool.${way}`, { target });
      return Number(args.times) > 1 ? t("tool.clickOften", { click, times: arg("times") }) : click;
    }
    case "select":
    case "set_date":
      return t(`tool.${tool}`, { target, option: arg("option"), date: arg("date") });
    case "switch_tab":
    case "close_tab":
      return t(`tool.${tool}`, { tab: arg("tab") });
    case "upload":
    case "read_file":
    case "write_file":
    case "edit_file":
      return t(`tool.${tool}`, { target, path: arg("path") });
    case "query":
      return arg("path") ? t("tool.queryInto", { path: arg("path") }) : t("tool.query");
    case "web_search":
      return t("tool.web_search", { query: arg("query") });
    case "vision_act":
      return t("tool.vision_act", { instruction: arg("instruction") });
    case "ask_user":
    case "vision_ask":
      return t(`tool.${tool}`, { question: arg("question") });
    case "set_checks":
      if (arg("note")) return t("tool.noteChecks", { note: arg("note") });
      if (arg("reason")) return t("tool.replaceChecks");
      return Array.isArray(args.checks) ? t("tool.setChecks", { count: args.checks.length }) : t("tool.set_checks");
    case "navigate":
      return t("tool.navigate", { url: arg("url").replace(/^https?:\/\//, "") });
    case "type":
      if (arg("replace")) {
        return t(args.submit ? "tool.replaceAndSubmit" : "tool.replace", { target, text, part: arg("replace") });
      }
      return t(args.submit ? "tool.typeAndSubmit" : "tool.type", { target, text });
    case "press":
      return t(Number(args.times) > 1 ? "tool.pressOften" : "tool.press", { key: arg("key"), times: arg("times") });
    case "drag": {
      const [to, side] = [elementPhrase(step, args.to ?? "?"), DIRECTIONS.find((known) => known === args.side)];
      return side ? t("tool.dragToSide", { target, to, side: t(`side.${side}`) }) : t("tool.drag", { target, to });
    }
    case "scroll": {
      const direction = DIRECTIONS.find((known) => known === args.direction);
      return t("tool.scroll", { direction: direction ? t(`direction.${direction}`) : arg("direction") });
    }
    case "dialog":
      return t(args.accept ? "tool.acceptDialog" : "tool.dismissDialog");
    case "wait":
      return text ? t("tool.waitForText", { text }) : t("tool.wait");
    case "plan":
      return Array.isArray(args.parts) && args.parts.length > 0
        ? t("tool.planParts", { count: args.parts.length })
        : t("tool.plan");
    case "finish":
      return t(args.gave_up ? "tool.giveUp" : "tool.finish");
    default:
      if (call.name.startsWith("mcp_")) return t("tool.other", { name: outsideName(call, step.report) });
      return t("tool.other", { name: call.name.replaceAll("_", " ") });
  }
}
