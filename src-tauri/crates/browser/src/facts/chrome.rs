//! Why the person's own Chrome cannot be used.

use waymark_protocol::{Fact, Problem, ProblemCode, worded};

worded! {
    pub(crate) enum ChromeFault {
        ChromeOff =>
            "Your Chrome was not found. Open Chrome 144 or later, go to chrome://inspect/#remote-debugging, and tick \
             \"Allow remote debugging for this browser instance\".",
            "没有找到你的 Chrome。请打开 Chrome（144 或更新版本），访问 chrome://inspect/#remote-debugging，并勾选允许远程调试。";
        ChromeDeclined =>
            "Chrome turned the connection down. Try again, and choose Allow when it asks.",
            "Chrome 拒绝了连接。请重试，并在它询问时点“允许”。";
        ChromeUnanswered { seconds: u64 } =>
            "Chrome's question was not answered within {seconds} s. Choose Allow in Chrome, and try again.",
            "Chrome 的询问在 {seconds} 秒内没有得到答复。请在 Chrome 中点“允许”后重试。";
        ChromeUnreachable { cause: Fact } => "Could not talk to your Chrome: {cause}.", "无法与你的 Chrome 通信：{cause}。";
        ChromeWithProfile =>
            "Your own Chrome has its own logins. Leave out either --profile or --my-browser.",
            "你的 Chrome 有自己的登录状态，不能同时使用浏览器配置。";
        HandedTabWithLists =>
            "A page that is open already cannot be held to an allow or deny list. Work in a new tab, or go without \
             the lists.",
            "已经打开的页面无法受允许或禁止名单的约束。请改用新标签页，或去掉名单。";
        ChromeTooOld =>
            "This Chrome cannot keep a page's connections from private or unlisted hosts. Update it, or let Waymark \
             start a browser.",
            "这个版本的 Chrome 无法阻止页面连接内网地址或名单不允许的网站。请更新 Chrome，或改用 Waymark 启动的浏览器。";
        HandedTabSharesWorker =>
            "That tab's site runs a script that its tabs share (a shared worker), and what it sends could not be held \
             for your approval. Work in a new tab, where you are signed in too.",
            "这个标签页的网站运行着多个标签页共用的后台脚本，它发出的内容无法先等你批准。请改用新标签页，登录状态不受影响。";
        HandedTabGone =>
            "The tab to hand over is not open in your Chrome. Open it, or choose another.",
            "要交给 Waymark 的标签页没有在 Chrome 中打开。请打开它，或另选一个。";
        HandedTabUnclear { count: usize, words: String } =>
            "{count} tabs have {words:q} in their title or address. Give words that only one has.",
            "有 {count} 个标签页的标题或网址含有{words:q}。请换成只有一个标签页才有的文字。";
        HandedTabBusy => "Another run is working in that tab. Wait for it to end.", "另一个运行正在使用这个标签页，请等它结束。";
    }
}

impl From<ChromeFault> for Problem {
    fn from(fault: ChromeFault) -> Self {
        Self::new(ProblemCode::MyBrowser, fault)
    }
}
