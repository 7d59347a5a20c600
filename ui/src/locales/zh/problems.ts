import type { problems as english } from "../en/problems";
import type { Translated } from "../translated";

export const problems: Translated<typeof english> = {
  problem: {
    browser_missing: { what: "没有找到浏览器。", remedy: "请安装 Chrome、Chromium 或 Edge，或在设置中填写路径。" },
    browser_failed: { what: "浏览器出错了。", remedy: "请检查浏览器设置后重新运行。" },
    browser_closed: { what: "浏览器被关闭了。", remedy: "请重新运行，并保持浏览器窗口打开。" },
    browser_confined: {
      what: "以 snap 方式安装的浏览器无法使用浏览器配置。",
      remedy: "只要装有其他 Chrome、Chromium 或 Edge，Waymark 就会优先使用。",
    },
    my_browser: { what: "无法使用你的 Chrome。", remedy: "请重试，或关闭“我的 Chrome”后再运行。" },
    profile_in_use: { what: "另一个运行正在使用这个浏览器配置。", remedy: "请等它结束，或换一个配置。" },
    start_page_failed: {
      what: "起始页打不开。",
      remedy: "请检查网址和网络连接。内网网站可能需要在浏览器设置中添加证书。",
    },
    no_model: { what: "尚未设置模型。", remedy: "请在设置中添加。" },
    bad_key: { what: "服务商拒绝了密钥。", remedy: "请填写适用于该地址的有效密钥。" },
    no_credit: { what: "账户余额不足。", remedy: "请充值，或换用其他服务商。" },
    model_unreachable: { what: "无法连接模型。", remedy: "请检查接口地址，并确认服务正在运行。" },
    model_busy: { what: "模型正忙。", remedy: "请稍后再试。" },
    model_rejected: { what: "服务商拒绝了请求。", remedy: "请检查模型名称，并确认它支持工具调用。" },
    model_refused: { what: "模型拒绝继续。", remedy: "请改写任务，或换用其他模型。" },
    moderated: {
      what: "服务商的内容审核拦下了请求。",
      remedy: "是任务或网页内容触发的。请换一个起始页，或换用其他服务商。",
    },
    service_off: { what: "密钥没有问题，但模型服务尚未开通。", remedy: "请在服务商的控制台中开通。" },
    upstream_rejected: { what: "网关背后的服务商拒绝了请求。", remedy: "请换用其他模型，或在网关中为它换一家服务商。" },
    unusable_reply: { what: "模型没有给出可用的操作。", remedy: "请换用更擅长工具调用的模型。" },
    step_limit: { what: "已达到步数上限。", remedy: "请提高上限，或拆分任务。" },
    time_limit: { what: "已达到时限。", remedy: "请放宽时限，或拆分任务。" },
    checks_unmet: { what: "没有达到任务的要求。", remedy: "请查看未达到的项目及原因，再调整任务。" },
    weak_checks: { what: "有内容未能证实。", remedy: "采用结果前，请先核对未证实的部分。" },
    context_too_small: {
      what: "模型的上下文容纳不下任务和页面。",
      remedy: "请在模型服务中把上下文调到 16384 或更大。Ollama 和 LM Studio 中的这项设置叫“Context length”。",
    },
    loop: { what: "任务在原地打转。", remedy: "请在任务中写明做法，或换一个更接近目标的起始网址。" },
    images_rejected: { what: "模型不接受图片，已改用文字继续。", remedy: "可在设置中改为只发送文字。" },
    needs_person: { what: "模型提了问题，但无人回答。", remedy: "请把答案写进任务后重新运行。" },
    wall: { what: "网站要求验证或登录。", remedy: "请在此窗口中重新运行，并在提示时接管完成。" },
    needs_approval: {
      what: "有操作需要你批准，但当时无人在场。",
      remedy: "请在此窗口中重新运行，并在提示时做出决定。",
    },
    login_used: { what: "已使用保留的登录状态。", remedy: "可以在“设置 → 浏览器”中管理。" },
    password_hidden: { what: "任务中的密码已从历史记录中移除。", remedy: "运行结束后，可以把它保存为保密信息。" },
    tool_unavailable: { what: "有工具无法使用。", remedy: "请在“设置 → 工具”中检查。" },
    gave_up: { what: "任务没有完成。", remedy: "请看看查找过什么、结果如何，再修改任务。" },
    signed_out: { what: "流程未登录或登录已过期。", remedy: "登录后即可继续。" },
    repair_waits: { what: "流程与网站已不一致，模型给出了修复方案。", remedy: "请先接受或拒绝修复，再继续。" },
    routine_mismatch: { what: "页面与录好的流程不再一致。", remedy: "请改用模型运行此任务。" },
    interrupted: { what: "运行期间 Waymark 被关闭了。", remedy: "已完成的步骤都已保留。" },
    bad_input: { what: "填写的内容无法使用。", remedy: "请修改后重试。" },
    storage: {
      what: "无法读写 Waymark 的数据。",
      remedy: "请检查文件夹权限和剩余空间，或用 WAYMARK_HOME 指定其他文件夹。",
    },
    not_found: { what: "没有找到这项内容。", remedy: "它可能已被删除。" },
  },
};
