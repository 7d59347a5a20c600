//! Why the examiner gave nothing to go by.

use waymark_protocol::{Fact, worded};

worded! {
    pub enum ExaminerFault {
        Unreachable { cause: Fact } => "the examiner could not be reached ({cause})", "无法连接核验模型（{cause}）";
        Silent { seconds: u64 } => "the examiner did not answer within {seconds} s", "核验模型在 {seconds} 秒内没有回应";
        Unusable { cause: Fact } => "the examiner's reply could not be used: {cause}", "核验模型的回复无法使用：{cause}";
        TooLong =>
            "the task is too long for the examiner; shorten it, attach long data as a file, or give the examiner more context",
            "任务太长，核验模型无法处理；请缩短任务、把大段数据作为附件，或增大核验模型的上下文";
        OutOfTime =>
            "The run reached its time limit while its result was being examined, so the result is not verified.",
            "核验结果时运行已达到时限，因此结果未经核验。";
        Absent => "no examiner took part", "没有核验模型参与";
    }
}
