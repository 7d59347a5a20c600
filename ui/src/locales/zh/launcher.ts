import type { launcher as english } from "../en/launcher";
import type { Translated } from "../translated";

export const launcher: Translated<typeof english> = {
  launcher: {
    title: "想让浏览器做什么？",
    lead: "Waymark 操作真实的浏览器，记录每一步，并核验结果。",
    task: "任务",
    placeholder: "描述任务，写清地点、日期和其他要求",
    url: "起始网址",
    urlPlaceholder: "https://…（可不填）",
    maxSteps: "步数上限",
    minutes: "时限（分钟）",
    range: "请输入 1 到 {{max, number}}",
    contextTokens: "上下文（token）",
    automatic: "自动",
    worksBy: "策略",
    strategy: { dom: "元素", knowledge: "+ 笔记", vision: "+ 视觉" },
    noVision: "尚未设置视觉模型，请在设置中添加。",
    doneWhen: "完成条件",
    removeCheck: "移除条件：{{check}}",
    run: "运行",
    addModel: "添加模型",
    playsWithoutModel: "此示例按录好的流程运行，使用自带的条件和上限。",
    samples: "试试示例",
    samplesHint: "在内置练习网站上运行，无需模型或密钥。",
    sampleChecks_one: "{{count}} 项条件",
    sampleChecks_other: "{{count}} 项条件",
  },
};
