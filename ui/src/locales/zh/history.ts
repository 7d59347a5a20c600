import type { history as english } from "../en/history";
import type { Translated } from "../translated";

export const history: Translated<typeof english> = {
  history: {
    title: "历史",
    empty: "还没有运行记录",
    emptyHint: "每次运行及其每一步都会保存在这里。",
    start: "开始任务",
    more: "显示更早的记录",
  },
};
