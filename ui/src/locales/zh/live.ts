import type { live as english } from "../en/live";
import type { Translated } from "../translated";

export const live: Translated<typeof english> = {
  ask: {
    question: { placeholder: "你的回答" },
    wall: { title: "请在浏览器中完成验证或登录，然后点击“继续”。", placeholder: "补充说明（可不填）" },
    loop: { title: "任务在原地打转。接下来该怎么做？", placeholder: "你的建议" },
    send: "发送",
    continue: "继续",
    unanswered: "未回答",
    continued: "你已让它继续",
    elsewhere: "这次运行并未在此窗口中等待。",
    elsewhereHint: "请到启动它的地方回答。",
  },
};
