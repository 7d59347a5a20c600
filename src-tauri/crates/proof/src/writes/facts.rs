use waymark_protocol::{Fact, worded};

worded! {
    /// How a write stands.
    pub(super) enum WriteStanding {
        Saved => "saved, and still there after a fresh load", "已保存，重新加载后仍在";
        SavedAsFarAsShown { unseen: Vec<String> } =>
            "saved, and still there after a fresh load; {unseen:q60} went with it, but could not be checked on that page",
            "已保存，重新加载后仍在；{unseen:q60}已一并提交，但无法在该页面上核对";
        Removed => "removed, and still gone after a fresh load", "已移除，重新加载后也不再出现";
        Accepted => "the site accepted it", "网站已接受";
        Different { fields: Vec<Fact> } => "it was not saved as entered: {fields:;}", "保存的内容与填写的不一致：{fields:;}";
        Refused { why: Fact } => "the site refused it: {why}", "网站拒绝了这次更改：{why}";
        Unknown =>
            "it was sent and no answer came, so it may or may not have been saved", "已发出但没有收到答复，无法确定是否已保存";
        Autosaved { standing: Fact } => "the page saved the entries by itself: {standing}", "页面自动保存了填写的内容：{standing}";
        AutosaveFailed { standing: Fact } =>
            "the page then tried to save by itself, and {standing}", "页面随后尝试自动保存，但{standing}";
        HeldBack => "it was not allowed, so it was not sent", "未获批准，没有发出";
        Unsent { labels: Vec<String> } => "entered, and never sent: {labels:q60}", "已填写但没有提交：{labels:q60}";
    }
}

worded! {
    /// What speaks against a write.
    pub(super) enum Objection {
        Status { status: u16 } => "it answered with status {status}", "返回的状态码为 {status}";
        Answered { words: String } => "it answered {words:q}", "答复为{words:q}";
        Said { words: String } => "the page says {words:q200}", "页面提示{words:q200}";
        Invalid { label: String } => "{label:q60} is marked as invalid", "{label:q60}被标为无效";
        InvalidAs { label: String, words: String } =>
            "{label:q60} is marked as invalid: {words:q200}", "{label:q60}被标为无效：{words:q200}";
        SignedOut => "it asks to sign in instead", "网站要求先登录";
        AsBefore => "a fresh load shows the record as it was", "重新加载后，这条记录仍是原样";
        NotListed => "after a fresh load it is gone from the list", "重新加载后，列表中不再有这条记录";
        StillHolds { label: String, value: String } =>
            "after a fresh load {label:q60} still holds {value:q80}", "重新加载后，{label:q60}仍是{value:q80}";
        Holds { label: String, value: String, entered: String } =>
            "{label:q60} holds {value:q80}, not {entered:q80}", "{label:q60}是{value:q80}，而不是{entered:q80}";
    }
}

worded! {
    /// Why a call is refused, once.
    pub enum WriteWarning {
        Repeats { control: String, standing: Fact } =>
            "{control:q60} has already sent these same values ({standing}); repeat the call only if it must be sent twice",
            "{control:q60}已经提交过相同的内容（{standing}）；确实需要再提交一次时才重试";
        SentEarlier { control: String, standing: Fact } =>
            "{control:q60} sent this before the task was continued ({standing}), so it is not sent again; go on with the rest",
            "继续之前，{control:q60}已经提交过这项内容（{standing}），不会重复提交";
        Unsent { labels: Vec<String> } =>
            "what was entered in {labels:q60} has not been sent; save it first, or repeat the call to leave it unsent",
            "{labels:q60}中填写的内容还没有提交；请先保存，如确实不需要则重试";
    }
}
