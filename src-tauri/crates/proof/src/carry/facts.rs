//! What a question calls a place that has no name of its own, and text that cannot be shown.

use waymark_protocol::worded;

worded! {
    pub enum Carried {
        Workspace => "this run's files and lists", "本次运行的文件和列表";
        Search => "the web search", "网页搜索";
        Clipboard => "whatever is on the clipboard", "剪贴板中的内容";
    }
}
