//! What is said of a demonstration.

use waymark_protocol::worded;

worded! {
    /// What a demonstration did, as the person might have asked for it.
    pub enum ShownWork {
        Send { control: String } => "Send with {control:q40}", "通过{control:q40}提交";
        SendRecord { control: String, record: String } =>
            "Send {record:q60} with {control:q40}", "通过{control:q40}提交{record:q60}";
        Download => "Download the file", "下载文件";
        Collect => "Collect the whole list", "收集整个列表";
        Return { labels: Vec<String> } => "Return {labels:q}", "返回{labels:q}";
        Reach { title: String } => "Get to the page {title:q60}", "到达页面{title:q60}";
        Recorded => "The demonstration is recorded.", "演示已录制。";
        FailedSignIn => "A try at signing in, which changed nothing", "一次未成功的登录尝试，没有造成任何更改";
    }
}
