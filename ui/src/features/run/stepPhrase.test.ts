import "../../locales";
import i18next from "i18next";
import { expect, test } from "vitest";
import { stepPhrase } from "./stepPhrase";

const elements = [
  { id: 12, role: "button", name: "搜索", date: null },
  { id: 9, role: "calendar", name: "15", date: "2027-01-15" },
  { id: 4, role: "input", name: "", date: null },
];

test.each([
  ["click", { id: 12 }, "Click [12] 搜索", "点击 [12] 搜索"],
  ["click", { id: 9 }, "Click [9] 2027-01-15", "点击 [9] 2027-01-15"],
  ["hover", { id: 77 }, "Hover over [77]", "悬停在 [77]"],
  ["drag", { id: 12, to: 4 }, "Drag [12] 搜索 to [4] input", "将 [12] 搜索 拖到 [4] input"],
  ["scroll", { direction: "down" }, "Scroll down", "向下滚动"],
  ["find", { text: "<b>$t(run.stop)" }, "Find “<b>$t(run.stop)”", "查找“<b>$t(run.stop)”"],
  ["dialog", { accept: false }, "Dismiss the dialog", "取消对话框"],
  ["finish", { gave_up: true }, "Give up", "放弃任务"],
  ["web_search", { query: "x" }, "Use web search", "使用 web search"],
  ["click", '{"id": 1', "Use click", "使用 click"],
  ["click", null, "Use click", "使用 click"],
])("%s %j", (name, args, english, chinese) => {
  const step = { call: { name, arguments: args }, report: null, before: { observation: { elements } } };
  const phrases = ["en", "zh"].map((language) => stepPhrase(i18next.getFixedT(language), step, false));
  expect(phrases).toEqual([english, chinese]);
});
