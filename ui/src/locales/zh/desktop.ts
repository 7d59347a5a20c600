import type { desktop as english } from "../en/desktop";
import type { Translated } from "../translated";

export const desktop: Translated<typeof english> = {
  title: "桌面",
  atLogin: "开机时启动",
  on: "开",
  off: "关",
  withTray: "关闭窗口后，Waymark 会留在托盘里，任务和定时任务照常进行。",
  withoutTray: "这个桌面没有托盘，关闭窗口就会退出 Waymark。要让定时任务继续，请把窗口最小化。",
  drop: "松开鼠标，把文件添加到任务",
  file: {
    open: "打开",
    openNamed: "打开 {{path}}",
    saveNamed: "将 {{path}} 另存为…",
    showNamed: "在文件夹中显示 {{path}}",
    saved: "已保存",
    notOpened: "已在文件夹中显示 {{path}}",
    notOpenedWhy: "这类文件可能会运行代码。确认来源可靠后，请自行打开。",
  },
  help: {
    name: "帮助",
    title: "帮助与关于",
    ask: { title: "交代任务", text: "像对同事那样说出要做的事，再填上网址。需要用到的文件可以直接拖进来。" },
    follow: { title: "接着问", text: "在结果下方回复，就能接着往下做。中途停下的任务可以点“继续”。" },
    verified: { title: "结果是否可信", text: "“已核验”表示你的每项要求都有证据。其他结果请自己再核对一遍。" },
    login: { title: "只登录一次", text: "遇到登录页时点“接管”，登录后交还。保留登录状态，以后的任务就不用再登录。" },
    repeat: { title: "重复的事", text: "把已核验的任务存为流程，就能不用模型再次运行、按表格逐行运行或定时运行。" },
    keys: {
      title: "快捷键",
      text: "Ctrl+Enter 运行任务，Ctrl+1 到 Ctrl+5 切换页面。查看步骤时按 ? 可列出其他快捷键。",
    },
    version: "Waymark {{version}} · MIT 许可证",
    folder: "历史记录和设置保存在 {{folder}}",
    doctor: "排查问题",
    quit: "退出 Waymark",
  },
};
