import type { ComponentType } from "react";
import { useTranslation } from "react-i18next";
import type { ToolCall } from "../../../api";
import { argumentsOf, plainText, writtenCheckPhrase } from "../../../locales/stepPhrase";
import { MadeFiles } from "../tools/MadeFiles";
import type { ToolViewProps } from "../tools/Sheet";
import { takesStage } from "../tools/ToolStage";
import { Fact } from "./Fact";
import { SightExchanges, SightSummary } from "./Sight";

/** What the Decision tab shows under a call's effect, by tool. A tool with no entry shows its arguments and output. */
const TOOL_VIEWS = new Map<string, ComponentType<ToolViewProps>>([
  ["set_checks", StatedChecks],
  ["finish", Finish],
  ["vision_act", BySight],
  ["vision_ask", BySight],
]);

export function ToolView(props: ToolViewProps) {
  if (takesStage(props.step)) return null;
  const files = props.step.report?.files ?? [];
  const View = (argumentsOf(props.call) && TOOL_VIEWS.get(props.call.name)) ?? AnyCall;
  return (
    <>
      <View {...props} />
      {files.length > 0 && <MadeFiles files={files} />}
    </>
  );
}

function AnyCall({ call, step: { report } }: ToolViewProps) {
  const { t } = useTranslation();
  return (
    <dl className="facts">
      <Fact name={t("details.call")}>
        <p className="mono muted">{callText(call)}</p>
      </Fact>
      {report?.output && (
        <Fact name={t("details.output")}>
          <p className="mono">{report.output}</p>
        </Fact>
      )}
    </dl>
  );
}

function StatedChecks({ call }: ToolViewProps) {
  const { t } = useTranslation();
  const { checks, reason, inputs } = argumentsOf(call) ?? {};
  const phrases = [checks ?? []].flat().map((check) => writtenCheckPhrase(t, check));
  return (
    <dl className="facts">
      {phrases.length > 0 && <Fact name={t("details.checks")}>{phrases.join("\n")}</Fact>}
      {plainText(inputs) && <Fact name={t("details.inputs")}>{plainText(inputs)}</Fact>}
      {plainText(reason) && <Fact name={t("details.reason")}>{plainText(reason)}</Fact>}
    </dl>
  );
}

function Finish({ call }: ToolViewProps) {
  const { t } = useTranslation();
  const { answer, data, sql } = argumentsOf(call) ?? {};
  const count = Array.isArray(data) ? data.length : 0;
  return (
    <dl className="facts">
      {plainText(answer) && <Fact name={t("result.answer")}>{plainText(answer)}</Fact>}
      {count > 0 && <Fact name={t("result.data")}>{t("unit.rows", { count })}</Fact>}
      {plainText(sql) && (
        <Fact name={t("result.sql")}>
          <p className="mono">{plainText(sql)}</p>
        </Fact>
      )}
    </dl>
  );
}

function BySight({ call, step }: ToolViewProps) {
  if (!step.sight) return <AnyCall call={call} step={step} />;
  return (
    <>
      {call.name === "vision_act" && <SightSummary evidence={step.sight} />}
      <SightExchanges evidence={step.sight} />
    </>
  );
}

const LONGEST_ARGUMENT = 300;

export function callText(call: ToolCall, longest = LONGEST_ARGUMENT): string {
  const clip = (text: string) => (text.length > longest ? `${text.slice(0, longest)}…` : text);
  const args = argumentsOf(call);
  const parts = args
    ? Object.entries(args).flatMap(([name, value]) => (value === null ? [] : `${name}: ${clip(plainText(value))}`))
    : [clip(plainText(call.arguments))];
  return `${call.name}(${parts.join(", ")})`;
}
