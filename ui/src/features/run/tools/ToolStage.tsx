import type { ComponentType } from "react";
import type { ToolCall } from "../../../api";
import { argumentsOf, currentName } from "../../../locales/stepPhrase";
import type { Step } from "../runView";
import { EditView, ListView, ReadView, WriteView } from "./FileViews";
import { CollectView, QueryView } from "./ListViews";
import { OutsideView } from "./OutsideView";
import { PlanView } from "./Plan";
import { PythonView } from "./PythonView";
import { SearchView } from "./SearchView";
import type { ToolViewProps } from "./Sheet";

const VIEWS = new Map<string, ComponentType<ToolViewProps>>([
  ["web_search", SearchView],
  ["run_python", PythonView],
  ["read_file", ReadView],
  ["write_file", WriteView],
  ["edit_file", EditView],
  ["list_files", ListView],
  ["plan", PlanView],
  ["collect", CollectView],
  ["query", QueryView],
]);

function viewOf(call: ToolCall): ComponentType<ToolViewProps> | undefined {
  if (!argumentsOf(call)) return;
  return call.name.startsWith("mcp_") ? OutsideView : VIEWS.get(currentName(call));
}

/** Whether a step has a view of its own, which says more than the screenshots before and after it. */
export function takesStage({ call }: Step): boolean {
  return call !== null && viewOf(call) !== undefined;
}

export function ToolStage({ step }: { step: Step }) {
  const { call } = step;
  const View = call && viewOf(call);
  return View && <View key={step.index} call={call} step={step} />;
}
