//! What a check asks, what it found, and why it cannot be used.

use waymark_protocol::{Check, Fact, worded};

worded! {
    enum Condition {
        Field { name: String, equals: String } => "the field \"{name}\" holds \"{equals}\"", "“{name}”的值为“{equals}”";
        Url { contains: String } => "the address contains \"{contains}\"", "网址包含“{contains}”";
        Text { contains: String } => "the page shows \"{contains}\"", "页面显示“{contains}”";
        Absent { contains: String } => "the page does not show \"{contains}\"", "页面没有显示“{contains}”";
        AnyRows { at_least: u32 } => "the page lists {at_least} or more rows", "页面至少列出 {at_least} 行";
        Rows { at_least: u32, contains: Vec<String> } =>
            "the page lists {at_least} or more rows that each hold all of {contains:q}",
            "页面至少列出 {at_least} 行，每行包含{contains:q}";
        OrText { rows: Fact, text: String } => "{rows}, or says \"{text}\"", "{rows}，或显示“{text}”";
        Output { fields: Vec<String> } =>
            "every record in finish's data has {fields:q}, with all its values from one row",
            "每条数据都有{fields:q}，且来自页面的同一行";
        File { path: String } => "the file \"{path}\" exists", "文件“{path}”存在";
        FileHolds { path: String, contains: Vec<String> } =>
            "the file \"{path}\" holds {contains:q}", "文件“{path}”包含{contains:q}";
    }
}

pub fn describe_check(check: &Check) -> Fact {
    Fact::from(match check.clone() {
        Check::Field { name, equals } => Condition::Field { name, equals },
        Check::Url { contains } => Condition::Url { contains },
        Check::Text { contains } => Condition::Text { contains },
        Check::Absent { contains } => Condition::Absent { contains },
        Check::Rows { contains, at_least, or_text: Some(text) } => {
            Condition::OrText { rows: describe_check(&Check::Rows { contains, at_least, or_text: None }), text }
        }
        Check::Rows { contains, at_least, .. } if contains.is_empty() => Condition::AnyRows { at_least },
        Check::Rows { contains, at_least, .. } => Condition::Rows { at_least, contains },
        Check::Output { fields } => Condition::Output { fields },
        Check::File { path, contains } if contains.is_empty() => Condition::File { path },
        Check::File { path, contains } => Condition::FileHolds { path, contains },
    })
}

worded! {
    pub enum Finding {
        Shown { text: String } => "{text}", "{text}";
        Checked => "checked", "已勾选";
        Unchecked => "unchecked", "未勾选";
        Empty => "(empty)", "（空）";
        Namesakes { contents: Vec<Finding> } => "{contents}", "{contents}";
        NoFields => "no fields on the page", "页面上没有字段";
        OtherFields { names: Vec<String> } => "no such field, only {names:q}", "没有这个字段，只有{names:q}";
        NoText { start: String } => "no such text; the page begins \"{start}\"", "没有这段文字；页面开头是“{start}”";
        Absent => "it is not there", "页面上没有";
        Blank => "the page is blank", "页面是空白的";
        Unread => "not all of the page was read", "页面没有读全";
        NoRows => "no rows on the page", "页面上没有列表";
        Rows { matching: usize } => "{matching} matching", "{matching} 行符合";
        EnoughRows { at_least: u32 } => "{at_least} or more matching", "至少 {at_least} 行符合";
        TooFewRows { matching: usize, all: usize } =>
            "{matching} matching among {all} rows", "{all} 行中有 {matching} 行符合";
        NoFile => "no such file", "没有这个文件";
        FileExists => "it is there", "文件存在";
        FileUnread { cause: Fact } => "{cause}", "{cause}";
        FileLacks { lacking: Vec<String>, start: String } =>
            "no {lacking:q}; the file begins \"{start}\"", "没有{lacking:q}；文件开头是“{start}”";
        NoRecords => "no records", "没有数据";
        NoRecordsAsStated => "no records, as the page states", "没有数据，与页面的说明一致";
        Computed { field: String } =>
            "\"{field}\" must come from the page, and cannot be computed", "“{field}”必须来自页面，不能推算";
        RecordLacks { record: usize, field: String } =>
            "record {record} has no \"{field}\"", "第 {record} 条数据没有“{field}”";
        NotInRow { record: usize, values: String, row: String } =>
            "record {record} has {values}, which is not in its row \"{row}\"",
            "第 {record} 条数据的 {values} 不在对应的行“{row}”中";
        StruckOut { record: usize, values: String, row: String } =>
            "record {record} has {values}, which is struck out in its row \"{row}\"; \
             a former figure goes in a field named like \"price before\"",
            "第 {record} 条数据的 {values} 在对应的行“{row}”中已被划掉；原先的数字应放在“原价”之类的字段中";
        InNoRow { record: usize } =>
            "record {record} stands whole in no row that this run saw", "第 {record} 条数据不完整属于本次运行见过的任何一行";
        BeyondMemory { record: usize, megabytes: usize } =>
            "record {record} is not in the first {megabytes} MB of text that this run saw, which is all that a run keeps",
            "一次运行最多记住 {megabytes} MB 文字，第 {record} 条数据不在其中";
        NeverSeen { record: usize } =>
            "record {record} has values that no page of this run showed", "第 {record} 条数据的值未在本次运行的任何页面上出现";
        AllSeen { records: usize } => "{records} of {records} seen on a page", "{records} 条数据均来自页面";
    }
}

worded! {
    pub enum CheckFault {
        Empty { key: String } => "`{key}` is empty", "`{key}` 为空";
        ZeroRows => "`at_least` must be 1 or more", "`at_least` 至少为 1";
        NoKind { kinds: Vec<String> } => "`kind` must be one of {kinds:q}", "`kind` 必须是{kinds:q}之一";
        UnknownKind { kinds: Vec<String>, given: String } =>
            "`kind` must be one of {kinds:q}, not \"{given}\"", "`kind` 必须是{kinds:q}之一，不能是“{given}”";
        Numbered { number: usize, cause: Fact } => "check {number}: {cause}", "第 {number} 个完成条件：{cause}";
        NoneStated =>
            "`checks` is empty; checks can be added or replaced, but not all taken away",
            "`checks` 为空；完成条件可以添加或替换，但不能全部取消";
        TooMany { most: usize } => "a run has at most {most} checks", "一次运行最多有 {most} 个完成条件";
    }
}

worded! {
    pub enum ChecksChange {
        Added { added: usize, all: usize } => "checks added: {added}, in all: {all}", "新增 {added} 个完成条件，共 {all} 个";
        Kept => "the earlier ones still count", "原有条件仍然有效";
        KeptWithoutReason =>
            "the earlier ones still count, and only a `reason` replaces your own", "原有条件仍然有效，说明理由后才能替换";
        Replaced { count: usize } => "{count} of your earlier ones replaced", "替换了 {count} 个原有条件";
    }
}
