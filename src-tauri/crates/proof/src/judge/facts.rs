//! What the judge says to a request to finish.

use waymark_protocol::{Fact, worded};

worded! {
    pub enum Ruling {
        GaveUp => "gave up", "已放弃";
        Unchecked => "finished, with no check to judge", "已结束，没有可核验的完成条件";
        Weak => "finished, with checks that prove too little", "已结束，但完成条件不足以证明任务完成";
        FromPart => "finished, with a list that was read only in part", "已结束，但列表只读取了一部分";
        Verified => "finished, with every check met", "已完成，所有完成条件均已满足";
        Unmet { checks: Vec<Ruling> } => "these checks are not met: {checks:;}", "以下完成条件未满足：{checks:;}";
        UnmetCheck { check: Fact, found: Option<Fact> } => "{check} (found: {found})", "{check}（实际：{found}）";
        Ungrounded { finding: Fact } =>
            "{finding}; copy values as the page shows them, and name any field that you worked out in `computed`",
            "{finding}；数据须照页面原样填写，推算出的字段须注明";
        TooWeak { weakness: Fact, advice: Fact } =>
            "your checks hold, but {weakness}. {advice}. Or finish again to end as unverified",
            "完成条件已满足，但{weakness}。{advice}。再次结束则记为未核验";
        MendChecks =>
            "Add checks for what the page shows of it, or take the step that is left, but redo nothing for a check's sake",
            "应按页面所示补充条件，或完成剩余的步骤，但不要为了条件而重复操作";
        EndedGivingUp { answer: String } => "The model gave up: {answer}", "模型放弃了任务：{answer}";
        EndedWeak { weakness: Fact } =>
            "The model's own checks held, but {weakness}. Give the task checks of your own.",
            "模型自定的完成条件已满足，但{weakness}。请为任务设定你自己的完成条件。";
        EndedPart { extent: Fact } => "The result comes from {extent}.", "结果来自未读全的列表（{extent}）。";
        EndedUnmet { times: u32, fault: Fact } =>
            "The model asked to finish {times} times with nothing changed, but {fault}.",
            "模型在毫无进展的情况下 {times} 次请求结束，但{fault}。";
    }
}

worded! {
    /// What an output check finds in a query's rows.
    pub enum Queried {
        Drawn { records: usize } => "a query drew all {records} records from lists that were read", "{records} 条记录均由查询从已读取的列表得出";
        NoColumn { field: String, columns: Vec<String> } =>
            "the query gives no column {field:q}, only {columns:q}; name one with AS", "查询结果没有{field:q}列，只有{columns:q}";
        AllGaps { field: String } => "{field:q} is empty in every row of the query", "查询结果中{field:q}列全部为空";
        Literal { field: String } => "the query spells {field:q} out, and takes it from no list", "{field:q}是直接写在查询里的，并非来自列表";
    }
}

worded! {
    /// Why met checks that the model chose itself do not prove the task done.
    pub enum Weakness {
        Uncovered { demands: Vec<String> } => "none of them covers {demands:q} from the task", "没有一个涉及任务中的{demands:q}";
        Unsent { button: String } => "\"{button:40}\" was not pressed after the last entry", "最后一次填写后没有点击“{button:40}”";
        Idle =>
            "all of them held before the first action, and there is no data from the page",
            "它们在操作之前就已满足，也没有来自页面的数据";
        Both { first: Fact, second: Fact } => "{first}, and {second}", "{first}，而且{second}";
    }
}
