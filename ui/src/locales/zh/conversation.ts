import type { conversation as english } from "../en/conversation";
import type { Translated } from "../translated";

export const conversation: Translated<typeof english> = {
  title: "对话",
  steps: "步骤",
  view: "视图",
  unfold: "展开",
  reply: "回复",
  replyHint: "接着问，或说说下一步要做什么",
  replyOrContinue: "从停下的地方继续，或说说要改做什么",
  sendHint: "按 Enter 发送，按 Shift+Enter 换行。",
  continue: "继续",
  continueHint: "接着做同一个任务，已提交的内容不会重复提交。",
  stillRunning: "后面的一轮还在进行。",
  watch: "去看看",
  earlierTurn: "之前的一轮",
};
