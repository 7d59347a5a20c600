use waymark_protocol::worded;

worded! {
    /// Why the examiner's requirements cannot be used.
    pub enum SplitFault {
        NoItems => "it names no requirement", "没有列出任何要求";
        TooMany { most: usize } => "it names more than {most} requirements", "列出的要求超过 {most} 项";
        Misquoted { quote: String } => "{quote:q120} is not in the person's own words", "{quote:q120}不是任务中的原话";
        LeftOut { words: Vec<String> } => "no requirement quotes {words:q} of the task", "任务中的{words:q}没有归入任何要求";
        NotADate { date: String } => "{date:q40} is no date as YYYY-MM-DD", "{date:q40}不是 YYYY-MM-DD 格式的日期";
        OtherDate { date: String, written: String } =>
            "it gives the date {date} where the task says {written:q40}", "给出的日期是 {date}，而任务写的是{written:q40}";
    }
}
