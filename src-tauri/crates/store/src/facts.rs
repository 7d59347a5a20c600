//! What the history has to say.

use waymark_protocol::{Problem, ProblemCode, worded};

worded! {
    pub enum HistoryFault {
        TooNew { file: String } => "The history {file} was written by a newer Waymark. Update this one.",
            "历史记录 {file} 由更新版本的 Waymark 写入，请升级。";
        TooOld { file: String } =>
            "The history {file} is from before Waymark's first release, and cannot be read. Move it away to start a new one.",
            "历史记录 {file} 来自 Waymark 首次发布之前，无法读取。请把它移走，以便新建一份。";
        UnreadableRun { file: String, cause: String } =>
            "The history {file} holds a run that this version cannot read: {cause}.",
            "历史记录 {file} 中有一次运行是此版本无法读取的：{cause}。";
        Damaged { file: String, cause: String } => "The history {file} is damaged: {cause}. Move it away to start a new one.",
            "历史记录 {file} 已损坏：{cause}。请把它移走，以便新建一份。";
        Closed => "The history has closed. Restart Waymark.", "历史记录已关闭，请重启 Waymark。";
        Abandoned => "Waymark was closed or crashed during this run. Its finished steps are kept.",
            "运行期间 Waymark 被关闭或意外退出，已完成的步骤均已保留。";
        NoSuchRun { id: String } => "The history has no run \"{id:40}\".", "历史记录中没有运行“{id:40}”。";
        StillRunning { id: String } => "The run {id} is still going. Stop it, then delete it.", "运行 {id} 尚未结束，请先停止再删除。";
        TurnUnderWay => "That conversation has a turn under way. Wait for it, or stop it.", "这个对话还有一轮没有结束。请等它完成，或先停止。";
        SearchTooLong { most: usize } => "The search is over the limit of {most} characters.", "搜索内容超过 {most} 个字符的上限。";
        NotAHash => "A screenshot is named by 64 lower-case hex digits.", "截图的名称应为 64 位小写十六进制数字。";
        NoScreenshot { hash: String, cause: String } =>
            "Cannot read the screenshot {hash}: {cause}.", "无法读取截图 {hash}：{cause}。";
    }
}

impl From<HistoryFault> for Problem {
    fn from(fault: HistoryFault) -> Self {
        use HistoryFault::*;
        let code = match fault {
            TooNew { .. } | TooOld { .. } | UnreadableRun { .. } | Damaged { .. } | Closed => ProblemCode::Storage,
            Abandoned => ProblemCode::Interrupted,
            NoSuchRun { .. } | NoScreenshot { .. } => ProblemCode::NotFound,
            StillRunning { .. } | TurnUnderWay | SearchTooLong { .. } | NotAHash => ProblemCode::BadInput,
        };
        Self::new(code, fault)
    }
}

worded! {
    pub enum Awaited {
        Judgement => "not judged", "尚未判定";
    }
}
