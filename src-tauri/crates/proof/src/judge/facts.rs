//! What the judge says to a request to finish.

use waymark_protocol::{Fact, worded};

worded! {
    pub enum Ruling {
        GaveUp => "gave up", "已放弃";
        Unchecked => "finished, with no check to judge", "已结束，没有可核验的完成条件";
        Unproved => "finished, with something unproved", "已结束，但有未经证实的部分";
        Verified => "finished, with every check met", "已完成，所有完成条件均已满足";
        Proved => "finished, with every requirement proved", "已完成，各项要求均已证实";
        Unmet { checks: Vec<Ruling> } => "these checks are not met: {checks:;}", "以下完成条件未满足：{checks:;}";
        UnmetCheck { check: Fact, found: Option<Fact> } => "{check} (found: {found})", "{check}（实际：{found}）";
        Uncopied { fault: Fact } =>
            "{fault} (values must be as a page shows them, or come from a `query`)", "{fault}（取值须与页面一致，或由查询得出）";
        SentBack { gaps: Vec<Fact>, remedies: Vec<Remedy> } =>
            "not proved yet: {gaps:;}. {remedies:.} Then finish again.", "尚未证实：{gaps:;}。{remedies:.}然后再次结束。";
        Of { quote: String, why: Fact } => "{quote:q80}: {why}", "{quote:q80}：{why}";
        Impossible { answer: String, searched: Option<Fact>, read: Option<Fact> } =>
            "The task could not be done as asked: {answer}{searched}{read}", "无法按要求完成任务：{answer}{searched}{read}";
        Searched { texts: Vec<String> } => " Searched for: {texts:q}.", "搜索过：{texts:q}。";
        ListsRead { lists: Vec<Fact> } => " Lists read: {lists:;}.", "读取过的列表：{lists:;}。";
        ListRead { title: String, extent: Fact } => "{title:q60} ({extent})", "{title:q60}（{extent}）";
        LookedAt { pages: Vec<String> } => " Looked at: {pages:q}.", "查看过：{pages:q}。";
        EndedUnproved { gaps: Vec<Fact> } => "Not proved: {gaps:;}.", "未能证实：{gaps:;}。";
        EndedRefused { gaps: Vec<Fact> } => "The site refused a change. Not done: {gaps:;}.", "网站拒绝了修改。未完成：{gaps:;}。";
        EndedUnexamined { cause: Fact } => "The result was not checked: {cause}.", "结果未经核验：{cause}。";
        EndedPart { extent: Fact } => "The result comes from {extent}.", "结果来自未读全的列表（{extent}）。";
        EndedUnmet { times: u32, fault: Fact } =>
            "The model asked to finish {times} times with nothing changed, but {fault}.",
            "模型在毫无进展的情况下 {times} 次请求结束，但{fault}。";
    }
}

worded! {
    /// Why something is not proved.
    pub enum Shortfall {
        Unassessed => "the examiner said nothing of it", "核验模型没有对此作出判断";
        Unshown => "no evidence shows it", "没有证据表明这一点";
        NothingAsked => "the task asks for nothing that can be checked", "任务中没有可以核验的要求";
        NoWrite => "nothing was saved or sent for it", "没有为此保存或提交任何内容";
        AlreadySo => "the page already showed this, so nothing was changed", "页面原本就是这样，因此没有做任何修改";
        Write { control: String, how: Fact } => "{control:q40}: {how}", "{control:q40}：{how}";
        Undone { control: String } => "what {control:q40} saved was later undone or replaced", "{control:q40}保存的内容后来被撤销或覆盖";
        SideEffect { control: String, record: String } =>
            "{control:q40} on {record:q60} sent something that the task did not ask for",
            "在{record:q60}上的{control:q40}提交了任务没有要求的内容";
        RowsUnwritten { count: usize, all: usize, row: String } =>
            "{count} of {all} rows were not saved with their values, such as {row:q120}",
            "{all} 行中有 {count} 行没有按原值保存，例如{row:q120}";
        NotAsLeft => "the page that showed it has changed since", "显示该状态的页面此后已经改变";
        OnlyEcho { values: String } => "{values:q80} is only what the agent itself typed", "{values:q80}只是智能体自己输入的内容";
        NotCited => "the result does not stand in the evidence that was cited for it", "结果不在所引用的证据中";
        OtherDay { date: String } => "the result is not shown to be for {date}", "没有证据表明结果对应 {date}";
        NoQuery => "no list that was read gives it", "已读取的列表不能得出这一结果";
        QueryFailed { cause: Fact } => "its query failed: {cause}", "查询失败：{cause}";
        Part { name: String, extent: Fact } => "list {name} has {extent}", "列表 {name} 有 {extent}";
        Missing { rows: usize, found: usize, row: String } =>
            "the list gives {rows} rows, and the result has {found} of them; it lacks {row:q160}",
            "列表得出 {rows} 行，结果只有其中 {found} 行，缺少{row:q160}";
        Gives { row: String } => "the list gives {row:q160}, which the result does not say", "列表得出的是{row:q160}，结果与之不符";
        Surplus { record: usize, values: String } =>
            "record {record}, {values:q120}, is there twice or is not among those asked for",
            "第 {record} 条数据{values:q120}重复，或不在要求的范围内";
        Unsourced { figures: Vec<String> } =>
            "{figures:q} in the answer has no source in the task, on a page or in a calculation",
            "回答中的{figures:q}在任务、页面和计算结果中都没有出处";
        OtherRow { figure: String, row: String } =>
            "the answer says {figure:q}, but the row that it speaks of is {row:q160}", "回答写的是{figure:q}，而对应的行是{row:q160}";
        Spelt { value: String } => "{value:q40} is written into the query, and comes from no list", "{value:q40}是直接写在查询里的，并非来自列表";
    }
}

worded! {
    /// What the agent can do about that.
    pub enum Remedy {
        DoTheRest => "Do what is missing, or open the page that shows it, but repeat no change that was saved.",
            "应补做缺少的部分，或打开能证明它的页面，但不要重复已保存的修改。";
        Save => "Save or send what you entered.", "应保存或提交已填写的内容。";
        Mend => "Mend what the site did not take, if the task allows; otherwise give up and say why.",
            "若任务允许，应改正网站未接受的内容；否则放弃并说明原因。";
        Collect => "Read the whole list with `collect`, and finish with `sql`.", "应读取完整列表，并用查询得出结果。";
        Correct => "Correct the result, best with `sql`.", "应改正结果，最好用查询得出。";
        Copy => "Copy values as the page shows them, work figures out with `query`, or leave them out.",
            "数据须照页面原样填写，推算的数字须用查询得出，否则不要写。";
        Redate => "Use that date, and check that the page shows it.", "应使用该日期，并确认页面如此显示。";
    }
}

worded! {
    /// What code found, where the examiner gave no reason or a routine had none.
    pub enum Grounds {
        Shown => "the evidence shows it", "证据表明已做到";
        AsksNothing => "it asks for nothing, and was not checked", "这不是一项要求，未作核验";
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
