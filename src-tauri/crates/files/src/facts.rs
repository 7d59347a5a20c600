//! Why a file cannot be read or written. Most are causes, which the caller puts after the file's name.

use std::io;

use waymark_protocol::{Fact, worded};

worded! {
    pub enum FileFault {
        Unreadable { path: String, cause: Fact } =>
            "Cannot read {path}: {cause}. Mend or remove it.", "无法读取 {path}：{cause}。请修复或删除该文件。";
        Unwritable { path: String, cause: String } =>
            "Cannot write to {path}: {cause}. Make it writable, or set WAYMARK_HOME to a folder that is.",
            "无法写入 {path}：{cause}。请开放写入权限，或把 WAYMARK_HOME 设为可写入的文件夹。";
        NotRead { path: String, cause: Fact } => "cannot read \"{path:120}\": {cause}", "无法读取“{path:120}”：{cause}";
        NotWritten { path: String, cause: Fact } =>
            "cannot write \"{path:120}\": {cause}", "无法写入“{path:120}”：{cause}";
        FromNewerRelease => "a newer Waymark wrote it", "它由更新版本的 Waymark 写入";
        TooLarge { megabytes: u64 } => "it is larger than the limit of {megabytes} MB", "超过 {megabytes} MB 的上限";
    }
}

worded! {
    pub enum PathFault {
        Missing => "the workspace has no such file", "工作区中没有这个文件";
        Outside => "it is outside the workspace; give a path such as notes.txt",
            "它不在工作区内，请使用 notes.txt 这样的路径";
        LinkAstray => "it is a link to nowhere, or to a place outside the workspace", "它是失效的链接，或指向工作区之外";
        InHome => "it is in Waymark's own folder", "它位于 Waymark 自己的文件夹中";
        NamesNoFile => "it names no file", "路径中没有文件名";
        NotOrdinary => "it is not an ordinary file", "它不是普通文件";
        ReadOnly => "it is read-only", "它是只读文件";
        TooLarge { megabytes: u64 } => "it is over the limit of {megabytes} MB", "超过 {megabytes} MB 的上限";
        System { cause: String } => "{cause}", "{cause}";
    }
}

impl From<io::Error> for PathFault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::System { cause: error.to_string() } }
    }
}

worded! {
    pub enum Undecodable {
        NotText => "it is not text", "它不是文本文件";
        Malformed { line: usize, encoding: &'static str } =>
            "line {line}: this is not {encoding} text. Save the file as UTF-8",
            "第 {line} 行不是 {encoding} 编码的文本。请把文件另存为 UTF-8";
    }
}

worded! {
    pub enum TomlFault {
        Empty => "it is empty", "文件是空的";
        AtLine { line: usize, cause: String, hint: Option<Fact> } =>
            "line {line}: {cause}{hint}", "第 {line} 行：{cause}{hint}";
        AtKey { place: String, cause: String } => "{place}: {cause}", "{place}：{cause}";
        OddMark { mark: char } => ". The line has {mark} where TOML takes only the plain ASCII mark",
            "。这一行用了 {mark}，而 TOML 只接受英文半角符号";
        OddSpace => ". The line has a no-break or full-width space where TOML takes only the plain ASCII mark",
            "。这一行用了全角空格或不换行空格，而 TOML 只接受半角空格";
    }
}

worded! {
    pub enum DocumentFault {
        UnknownKind => "it is not text, a table (CSV, xlsx, xls, ods) or a PDF", "它不是文本、表格（CSV、xlsx、xls、ods）或 PDF";
        Damaged => "it is damaged", "文件已损坏";
        TooSlow { seconds: u64 } => "reading it takes longer than the limit of {seconds} s", "读取时间超过 {seconds} 秒的上限";
        TooMuchText { megabytes: usize } =>
            "it is over the limit of {megabytes} MB for text", "超过文本文件 {megabytes} MB 的上限";
        TooLargeUnpacked { megabytes: u64 } =>
            "it unpacks to more than the limit of {megabytes} MB", "解压后超过 {megabytes} MB 的上限";
        TooManyPages { pages: usize, most: usize } =>
            "it has {pages} pages, over the limit of {most}", "共 {pages} 页，超过 {most} 页的上限";
        PdfEncrypted => "the PDF is encrypted, and needs a password", "PDF 已加密，需要密码";
        PdfDamaged { cause: String } => "the PDF is damaged ({cause})", "PDF 已损坏（{cause}）";
        PdfIllegible => "the PDF is damaged, or has fonts that cannot be decoded", "PDF 已损坏，或含有无法解码的字体";
        PdfScanned => "the PDF has no text to read; it is probably scanned", "PDF 中没有可读取的文字，可能是扫描件";
    }
}

worded! {
    pub enum EditFault {
        NotText => "only text can be edited; write the whole file anew", "只能修改文本文件，请重新写入整个文件";
        NothingToFind => "`old` is empty", "要替换的文字是空的";
        NoMatch => "`old` has 0 matches; copy it exactly as read_file shows it", "找不到要替换的文字，它必须与文件内容完全一致";
        ManyMatches { count: usize } => "`old` has {count} matches; add text around it so that it has one",
            "要替换的文字出现了 {count} 次，请带上前后文使它唯一";
        Unspellable { encoding: &'static str } => "it is saved as {encoding}, which lacks a character of `new`",
            "文件以 {encoding} 编码保存，无法表示新文字中的某个字符";
    }
}

worded! {
    pub enum TableFault {
        TooManyCells { millions: usize } =>
            "it has more than the limit of {millions} million cells", "单元格数量超过 {millions}00 万个的上限";
        TooLargeUnpacked { megabytes: u64 } =>
            "it unpacks to more than the limit of {megabytes} MB", "解压后超过 {megabytes} MB 的上限";
        UnclosedQuote { row: usize } =>
            "row {row} opens a quote (\") that is not closed. Close it at the end of its cell, or delete it",
            "第 {row} 行的引号（\"）没有闭合。请在单元格末尾补上，或删除它";
        NotAWorkbook => "it is not an xlsx, xls or ods workbook, or is damaged", "它不是 xlsx、xls 或 ods 工作簿，或已损坏";
        Locked => "the workbook needs a password, or is damaged", "工作簿需要密码，或已损坏";
        Damaged { cause: String } => "the workbook is damaged ({cause})", "工作簿已损坏（{cause}）";
        SheetMissing => "the workbook is damaged (a sheet is missing)", "工作簿已损坏（缺少一个工作表）";
        PartMissing { part: String } => "the workbook is damaged (it lacks {part})", "工作簿已损坏（缺少 {part}）";
        NoRows => "`text` has no rows; give CSV or a JSON list of records", "内容中没有任何行，应为 CSV 或 JSON 记录列表";
        NotRows { cause: String } =>
            "`text` is neither CSV nor a JSON list of records: {cause}", "内容既不是 CSV，也不是 JSON 记录列表：{cause}";
        Unfit { ending: &'static str, cause: String } =>
            "The records do not fit a .{ending} file: {cause} Use JSON instead.",
            "这些记录无法存为 .{ending} 文件：{cause} 请改用 JSON。";
        WrongEnding { path: String } => "{path} must end in .csv, .xlsx or .json.", "{path} 必须以 .csv、.xlsx 或 .json 结尾。";
        Unwritable { path: String, cause: String } =>
            "Cannot write {path}: {cause}. Close it if it is open, or choose another place.",
            "无法写入 {path}：{cause}。如果文件已打开请先关闭，或另选位置。";
    }
}

worded! {
    pub enum TableHeading {
        Source => "Source", "来源";
    }
}
