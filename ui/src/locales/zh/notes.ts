import type { notes as english } from "../en/notes";
import type { Translated } from "../translated";

export const notes: Translated<typeof english> = {
  notes: {
    title: "网站笔记",
    new: "新建笔记",
    import: "导入",
    imported_one: "已导入 {{count}} 篇笔记。",
    imported_other: "已导入 {{count}} 篇笔记。",
    filter: "按名称或网站筛选",
    noMatch: "这里没有笔记",
    noSite: "未指定网站",
    kind: "笔记类别",
    all: "全部",
    own: "我的",
    bundled: "内置",
    unsaved: "未保存",
    faulty: "无法读取",
    expired: "已过期",
    unconfirmed: "未经实测",
    unconfirmedHint: "其中的内容没有在网站上实际验证过。",
    checked: "核对于 {{date}}",
    expires: "有效期至 {{date}}",
    replaces: "已取代同名内置笔记",
    fault: "这篇笔记无法读取，运行时不会使用。",
    expiredOn: "这篇笔记的有效期已于 {{date}} 结束。",
    expiredHint: "运行时不再使用。如果内容仍然适用，请编辑并延长有效期。",
    frontMatter: "关键词、完成条件等属性",
    edit: "编辑",
    name: "名称",
    namePlaceholder: "示例商城-查订单",
    nameMissing: "请填写笔记名称",
    nameTaken: "已有同名笔记",
    text: "笔记内容",
    save: "保存",
    cancel: "取消",
    discard: "放弃修改",
    discarded: "已放弃修改。",
    undo: "撤销",
    draftKept: "已存为草稿",
    savesCopy: "保存后会生成你自己的副本，运行时用它代替内置笔记。",
    delete: "删除",
    deleteTitle: "删除“{{name}}”？",
    deleteForGood: "笔记文件将被永久删除。",
    deleteCopy: "你的副本将被删除，并恢复使用内置笔记。",
    skeleton: `+++
# 两行 +++ 之间的内容都可以不填。
version = 1
# 笔记适用的网站，以及任务里对它的称呼。
site = "example.com"
names = ["示例网站"]
# 任务中出现这些词时才使用；留空则适用于该网站的所有任务。
keywords = []
checked = {{today}}
# 如需到期后停用，请加上：expires = YYYY-MM-DD
+++
# 标题

就像给第一次用这个网站的同事留言：
功能在哪里、哪个网址可以跳过表单、怎样判断任务已经完成。
`,
    recall: {
      title: "任务会用到哪些笔记？",
      lead: "笔记能让模型少走弯路。输入一个任务，看看模型会拿到哪些笔记。测试不会打开任何网页。",
      task: "任务",
      taskPlaceholder: "在携程查上海到北京的机票",
      url: "起始网址（可不填）",
      ask: "测试",
      none: "没有适用的笔记。",
      noneHint: "可以在任务里写明网站，或填上网址。",
      source: "来源：{{source}}",
      open: "打开笔记",
      leftOut: "“{{note}}”与任务相关，但不会被使用。",
      expired: "已过期：{{detail}}",
      outdated: "页面已改版，找不到这些标志：{{detail}}",
      warning: "读取笔记时遇到问题。",
    },
  },
};
