//! What is said of a batch, its file and its rows.

use waymark_protocol::{Fact, Problem, ProblemCode, worded};

worded! {
    pub enum BatchFault {
        Unknown { id: String } => "There is no batch \"{id:40}\".", "找不到批量任务“{id:40}”。";
        Busy => "This batch is already running, perhaps in another window or terminal.",
            "这个批量任务已在运行，可能是在另一个窗口或终端中。";
        NothingWasRun { faults: Vec<Fact> } => "Nothing was run.\n{faults:/}", "没有运行任何一行。\n{faults:/}";
        HasSucceeded { row: u32 } => "Row {row} has succeeded. Only a failed or flagged row can run again.",
            "第 {row} 行已经成功。只有失败或待确认的行可以重新运行。";
        WasWritten { row: u32 } =>
            "The site has taken a change from row {row}, which would be made twice. Finish that row on the site.",
            "网站已接收第 {row} 行的改动，重新运行会重复提交。请在网站上手动完成这一行。";
        NotRunYet { row: u32 } => "Row {row} has not run yet, so it cannot run again.", "第 {row} 行还没有运行过，无法重新运行。";
        NoSuchRow { row: u32 } => "The batch has no row {row}. Rows are numbered as in the spreadsheet.",
            "批量任务中没有第 {row} 行。行号与表格中的一致。";
        ReadOtherwise { row: u32 } =>
            "Row {row} has run in an unfinished batch that read this file differently, so it could be submitted twice. \
             Resume that batch in the window, or take out the rows that have run and add --fresh.",
            "第 {row} 行已在一个未完成的批量任务中运行过，当时读取文件的方式不同，因此可能重复提交。\
             请在窗口中继续那个批量任务，或删去已运行的行并加上 --fresh。";
        TakenOver { row: u32 } => "A later batch of this file has taken over row {row}. Go on with that one.",
            "第 {row} 行已由这个文件较新的批量任务接手，请继续那个任务。";
        RepairWaits =>
            "The routine no longer fits the site, so the batch has stopped. A model found a repair. \
             Accept or reject it, and then resume.",
            "流程与网站已不一致，批量任务已停止。模型给出了修复方案，请先接受或拒绝，再继续。";
    }
}

impl From<BatchFault> for Problem {
    fn from(fault: BatchFault) -> Self {
        let code = match fault {
            BatchFault::Unknown { .. } => ProblemCode::NotFound,
            BatchFault::RepairWaits => ProblemCode::RepairWaits,
            _ => ProblemCode::BadInput,
        };
        Self::new(code, fault)
    }
}

worded! {
    pub enum RowsFault {
        Unreadable { file: String, cause: Fact } => "Cannot read {file}: {cause}.", "无法读取 {file}：{cause}。";
        NoSuchEncoding { name: String } =>
            "\"{name:40}\" is no encoding. \
             Name one such as UTF-8, GBK, Big5, Shift_JIS, EUC-KR, windows-1251, windows-1252 or UTF-16LE",
            "没有“{name:40}”这种编码。可用的有 UTF-8、GBK、Big5、Shift_JIS、EUC-KR、windows-1251、windows-1252、UTF-16LE 等";
        Damaged { file: String } => "{file} is damaged.", "{file} 已损坏。";
        Empty { file: String } => "{file} is empty.", "{file} 是空的。";
        NoHeadings { file: String, inputs: Vec<String> } =>
            "{file} shows no row of headings that names the inputs {inputs:q}.", "{file} 中找不到含有{inputs:q}的表头行。";
        ManySheets { sheets: Vec<String> } =>
            "The sheets {sheets:q} each have rows under these headings, and a batch takes one. \
             Put the rows on one sheet, or save the sheet to run as a file of its own.",
            "工作表{sheets:q}都有这些表头和数据，而批量任务只能用一个。请合并到一个工作表，或把要运行的工作表另存为单独的文件。";
        NoColumn { row: u32, column: String } =>
            "Row {row}: the headings have no column \"{column}\".", "第 {row} 行：表头中没有“{column}”列。";
        ColumnRepeated { row: u32, column: String } =>
            "Row {row}: the column \"{column}\" stands more than once.", "第 {row} 行：“{column}”列出现了不止一次。";
        Total { row: u32 } => "Row {row}: it looks like a total. Delete it, or move it up to have it run.",
            "第 {row} 行：看起来是合计。请删除它；如需运行，请把它上移。";
        RowCount { file: String, rows: usize, most: usize } =>
            "{file} shows {rows} rows under its headings. A batch takes from 1 to {most}.",
            "{file} 的表头下有 {rows} 行，而批量任务需要 1 到 {most} 行。";
        TooWide { row: u32 } =>
            "Row {row}: it has more cells than there are headings. \
             Put a value that holds the delimiter in quotes, or give the last column a heading.",
            "第 {row} 行：单元格比表头多。请给含有分隔符的值加上引号，或给最后一列加上表头。";
        HeadingsRepeated { row: u32 } => "Row {row}: it repeats the headings. Delete it.", "第 {row} 行：与表头重复，请删除。";
        InCell { row: u32, column: String, cause: CellFault } =>
            "Row {row}, column \"{column}\": {cause}.", "第 {row} 行“{column}”列：{cause}。";
        More { count: usize } => "There are {count} more.", "另有 {count} 处问题。";
    }
}

worded! {
    pub enum CellFault {
        Empty => "it is empty", "内容为空";
        UnknownLook { held: String } =>
            "it holds {held}, and there is no telling how its format shows that. \
             Choose a plainer format, or enter it as text",
            "值为 {held}，但无法确定它的格式会如何显示。请换用简单的格式，或以文本输入";
        FormulaFailed { shown: String } => "it holds the spreadsheet's error {shown}", "内容是表格的错误值 {shown}";
        Shortened { shown: String } =>
            "a spreadsheet has shortened a long number to {shown}, so its digits are lost. \
             Format the column as text, and enter the number again",
            "长数字被表格缩写成了 {shown}，位数已丢失。请把该列设为文本格式后重新输入";
        TooManyDigits { shown: String } =>
            "a spreadsheet keeps only 15 digits of a number, so {shown} may be cut short. \
             Format the column as text, and enter the number again",
            "表格只保留 15 位数字，{shown} 可能已被截断。请把该列设为文本格式后重新输入";
        SignHidden { held: String, shown: String } => "it holds {held} but shows {shown}. Choose a format with a minus sign",
            "值为 {held}，却显示为 {shown}。请换用带负号的格式";
        NotADay { shown: String } => "\"{shown:40}\" is not a date such as 2027-01-15", "“{shown:40}”不是 2027-01-15 这样的日期";
        TimeOfDay { shown: String } => "\"{shown:40}\" has a time of day, which a date would lose. Write the day alone",
            "“{shown:40}”带有时间，作为日期会丢失这部分。请只写日期";
        TwoDays { shown: String, one: String, other: String } =>
            "\"{shown:40}\" is ambiguous, as it could be {one} or {other}. Write the one that you mean",
            "“{shown:40}”可能是 {one}，也可能是 {other}。请写明是哪一天";
    }
}

worded! {
    pub enum BatchNote {
        ReadAs { encoding: String } => "Read as {encoding}.", "按 {encoding} 编码读取。";
        ReadAsPerhaps { encoding: String } =>
            "Read as {encoding}. If that garbles the text, name another encoding with --encoding.",
            "按 {encoding} 编码读取。如果出现乱码，请换一种编码。";
        HiddenRows { rows: Vec<u32> } => "Rows left out, as they are hidden or filtered: {rows}.",
            "第 {rows} 行被隐藏或筛选掉，不会运行。";
        ManyHiddenRows { rows: Vec<u32>, more: usize } =>
            "Rows left out, as they are hidden or filtered: {rows} and {more} more.",
            "第 {rows} 行及另外 {more} 行被隐藏或筛选掉，不会运行。";
        HiddenSheets { sheets: Vec<String> } =>
            "Sheets left out, as they are hidden: {sheets:q}.", "工作表{sheets:q}被隐藏，不会运行。";
        Total { row: u32 } => "Row {row} is left out, as it is a total.", "第 {row} 行是合计，不会运行。";
        CutOff => "It was cut off, and may already have been submitted.", "中途中断，可能已经提交过。";
        SignedOutAgain => "It led to a sign-in page again. If the login works, the account may have no access to this row.",
            "这一行再次进入了登录页面。如果登录正常，可能是该账号无权访问这一行的内容。";
        Unanswered { control: String } =>
            "{control:q60} was sent and no answer came, so it may have been submitted.", "{control:q60}已发出但没有收到回应，可能已经提交。";
        WriteAmiss { control: String, standing: Fact } => "{control:q60}: {standing}.", "{control:q60}：{standing}。";
        PartlyWritten { control: String, rest: Fact } =>
            "The site took {control:q60}, but the row did not finish. {rest}", "网站已接收{control:q60}，但这一行没有完成。{rest}";
        Brief { note: Fact } => "{note:300}", "{note:300}";
    }
}
