import ".";
import i18next from "i18next";
import { expect, test } from "vitest";
import { stepPhrase, writtenCheckPhrase } from "./stepPhrase";

const elements = [
  { id: 12, role: "button", name: "搜索", date: null },
  { id: 9, role: "calendar", name: "15", date: "2027-01-15" },
  { id: 4, role: "input", name: "", date: null },
];

test.each([
  ["click", { id: 12 }, "Click [12] 搜索", "点击 [12] 搜索"],
  ["click", { id: 12, button: "right" }, "Right-click [12] 搜索", "右键点击 [12] 搜索"],
  ["click", { id: 12, count: 2 }, "Double-click [12] 搜索", "双击 [12] 搜索"],
  ["click", { id: 12, times: 3 }, "Click [12] 搜索, 3 times", "点击 [12] 搜索，共 3 次"],
  ["click", { id: 9 }, "Click [9] 2027-01-15", "点击 [9] 2027-01-15"],
  ["hover", { id: 77 }, "Hover over [77]", "悬停在 [77]"],
  ["drag", { id: 12, to: 4 }, "Drag [12] 搜索 to [4] input", "将 [12] 搜索 拖到 [4] input"],
  [
    "drag",
    { id: 12, to: 4, side: "up" },
    "Drag [12] 搜索 to the top of [4] input",
    "将 [12] 搜索 拖到 [4] input 的上沿",
  ],
  ["press", { key: "ArrowUp", times: 12 }, "Press ArrowUp 12 times", "按 12 次 ArrowUp"],
  ["press", { key: "Enter", times: null }, "Press Enter", "按下 Enter"],
  ["scroll", { direction: "down" }, "Scroll down", "向下滚动"],
  ["find", { text: "<b>$t(run.stop)" }, "Find “<b>$t(run.stop)”", "查找“<b>$t(run.stop)”"],
  ["dialog", { accept: false }, "Dismiss the dialog", "取消对话框"],
  ["finish", { gave_up: true }, "Give up", "放弃任务"],
  ["set_checks", { checks: [{}, {}] }, "Set 2 checks", "设定 2 项完成条件"],
  ["set_checks", { checks: [{}], reason: "Renamed" }, "Replace the checks", "更换完成条件"],
  ["set_checks", { note: "ctrip", inputs: {} }, "Take the checks from the note “ctrip”", "采用笔记“ctrip”的完成条件"],
  ["set_checks", { checks: "all" }, "Set the checks", "设定完成条件"],
  ["web_search", { query: "tea" }, "Search the web for “tea”", "搜索“tea”"],
  ["edit_file", { path: "a.csv" }, "Edit a.csv", "修改 a.csv"],
  ["plan", { parts: [{}, {}] }, "Plan 2 parts", "制定计划，共 2 项"],
  ["mcp_notes_add", {}, "Use notes_add", "使用 notes_add"],
  ["ask_user", { question: "Which day?" }, "Ask you: Which day?", "向你提问：Which day?"],
  ["select_text", { text: "Dear Li" }, "Select the text “Dear Li”", "选中文字“Dear Li”"],
  ["vision_ask", { question: "Which is red?" }, "Look: Which is red?", "看图：Which is red?"],
  ["vision_act", { instruction: "Click seat 12A" }, "By sight: Click seat 12A", "看图操作：Click seat 12A"],
  ["send_mail", { to: "x" }, "Use send mail", "使用 send mail"],
  ["click", '{"id": 1', "Use click", "使用 click"],
  ["click", null, "Use click", "使用 click"],
])("%s %j", (name, args, english, chinese) => {
  const step = { call: { name, arguments: args }, report: null, before: { observation: { elements } } };
  const phrases = ["en", "zh"].map((language) => stepPhrase(i18next.getFixedT(language), step, false));
  expect(phrases).toEqual([english, chinese]);
});

test.each([
  [{ kind: "field", name: "From", equals: "上海" }, "From is “上海”"],
  [{ kind: "rows", contains: "MU" }, "At least 1 row with MU"],
  [{ kind: "rows", at_least: 3, or_text: "None" }, "At least 3 rows, or “None”"],
  [{ kind: "vibes", good: true }, "kind: vibes; good: true"],
  [null, ""],
])("the model's check %j", (written, phrase) => {
  expect(writtenCheckPhrase(i18next.getFixedT("en"), written)).toBe(phrase);
});
