//! The report's wording, in its reader's language. A badge is a tone and a label.

use waymark_proof::checks::describe_check;
use waymark_protocol::{
    Author, Check, Fact, Failure, Language, ListSummary, Outcome, Problem, RunResult, Source, Verdict, WriteState,
};

#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    pub fn say<T>(self, english: T, chinese: T) -> T {
        match self.0 {
            Language::En => english,
            Language::Zh => chinese,
        }
    }

    /// An older history has only the English, and so has a fact of a kind that is gone.
    pub fn fact(self, fact: Option<&Fact>, english: &str) -> String {
        fact.and_then(|fact| fact.say(self.0)).unwrap_or_else(|| english.into())
    }

    pub fn problem(self, problem: &Problem) -> String {
        self.fact(problem.fact.as_ref(), &problem.message)
    }

    pub fn outcome(self, outcome: Outcome) -> (&'static str, &'static str) {
        match outcome {
            Outcome::Verified => ("good", self.say("Verified", "已核验")),
            Outcome::Unverified => ("warn", self.say("Unverified", "未核验")),
            Outcome::Failed => ("bad", self.say("Failed", "失败")),
            Outcome::Blocked => ("warn", self.say("Blocked", "受阻")),
            Outcome::Stopped => ("plain", self.say("Stopped", "已停止")),
            Outcome::Interrupted => ("plain", self.say("Interrupted", "已中断")),
            Outcome::Running => ("plain", self.say("Still running", "仍在运行")),
        }
    }

    pub fn meaning(self, result: &RunResult) -> &'static str {
        match (result.outcome, result.failure) {
            (Outcome::Verified, _) if !result.requirements.is_empty() => {
                self.say("There is evidence for all that was asked.", "任务的每项要求都有证据。")
            }
            (Outcome::Verified, _) => self.say("Code found every check true.", "所有完成条件均已由程序核验。"),
            (Outcome::Unverified, _) => {
                self.say("It finished, with something unproved.", "运行已结束，但有内容未能证实。")
            }
            (_, Some(Failure::MaxSteps)) => self.say("It reached its step limit.", "已达到步数上限。"),
            (_, Some(Failure::Timeout)) => self.say("It ran out of time.", "已达到时间上限。"),
            (_, Some(Failure::Loop)) => self.say("It went round in circles.", "反复操作却没有进展。"),
            (_, Some(Failure::ChecksUnmet)) => self.say("What was asked was not achieved.", "没有达到任务的要求。"),
            (_, Some(Failure::GaveUp)) => self.say("The task could not be done as asked.", "任务无法按要求完成。"),
            (_, Some(Failure::Model)) => self.say("The model failed.", "模型出错。"),
            (_, Some(Failure::Browser)) => self.say("The browser failed.", "浏览器出错。"),
            _ => "",
        }
    }

    pub fn verdict(self, verdict: Verdict) -> Option<(&'static str, &'static str)> {
        match verdict {
            Verdict::Changed => Some(("good", self.say("Changed", "已生效"))),
            Verdict::NoEffect => Some(("warn", self.say("No effect", "无效果"))),
            Verdict::Refused => Some(("bad", self.say("Refused", "被拒绝"))),
            Verdict::Answered => None,
        }
    }

    pub fn write_state(self, state: WriteState) -> (&'static str, &'static str) {
        match state {
            WriteState::Saved => ("good", self.say("Saved", "已保存")),
            WriteState::Accepted => ("good", self.say("Accepted", "网站已接受")),
            WriteState::Different => ("bad", self.say("Saved differently", "与填写不符")),
            WriteState::Refused => ("bad", self.say("Refused", "网站拒绝")),
            WriteState::Unknown => ("warn", self.say("No answer", "结果不明")),
            WriteState::Declined => ("plain", self.say("Declined", "未获批准")),
            WriteState::Unsent => ("warn", self.say("Not sent", "未提交")),
        }
    }

    pub fn author(self, author: Author) -> &'static str {
        match author {
            Author::User => self.say("User", "用户"),
            Author::Routine => self.say("Routine", "流程"),
            Author::Note => self.say("Template", "模板"),
            Author::Model => self.say("Model", "模型"),
        }
    }

    pub fn check(self, check: &Check) -> String {
        let mut said = describe_check(check).say(self.0).unwrap_or_default();
        said.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        said
    }

    /// A whole list is its own total, whether or not the site states one.
    pub fn earlier_step(self, Source { step, run, .. }: &Source) -> Option<String> {
        run.as_ref().map(|_| self.say(format!("Step {step} of an earlier turn"), format!("此前一轮的第 {step} 步")))
    }

    pub fn list_count(self, &ListSummary { rows, total, complete, .. }: &ListSummary) -> String {
        let noun = |count| if count == 1 { "row" } else { "rows" };
        match total.or(complete.then_some(rows)) {
            Some(all) => self.say(format!("{rows} of {all} {}", noun(all)), format!("已读 {rows} 行，共 {all} 行")),
            None => self.say(format!("Only {rows} {}", noun(rows)), format!("仅读到 {rows} 行")),
        }
    }

    /// A tool without wording of its own goes by its name.
    pub fn tool(self, name: &str) -> &str {
        TOOLS.iter().find(|tool| tool.0 == name).map_or(name, |tool| self.say(tool.1, tool.2))
    }

    pub fn duration(self, milliseconds: u64) -> String {
        let (minute, second) = self.say(("min", "s"), ("分", "秒"));
        match milliseconds / 1000 {
            0..60 => format!("{:.1} {second}", milliseconds as f64 / 1000.0),
            seconds => format!("{} {minute} {} {second}", seconds / 60, seconds % 60),
        }
    }
}

const TOOLS: &[(&str, &str, &str)] = &[
    ("navigate", "Open", "打开"),
    ("back", "Go back", "后退"),
    ("observe", "Look again", "重新查看"),
    ("click", "Click", "点击"),
    ("hover", "Point at", "悬停"),
    ("type", "Type into", "输入"),
    ("select", "Choose in", "选择"),
    ("set_date", "Set the date in", "设置日期"),
    ("press", "Press", "按键"),
    ("drag", "Drag", "拖动"),
    ("select_text", "Select the text", "选中文字"),
    ("scroll", "Scroll", "滚动"),
    ("upload", "Upload to", "上传"),
    ("dialog", "Answer the dialog", "回应对话框"),
    ("switch_tab", "Switch tab", "切换标签页"),
    ("close_tab", "Close tab", "关闭标签页"),
    ("find", "Find", "查找"),
    ("read", "Read the page", "阅读页面"),
    ("collect", "Read the whole list", "读取整个列表"),
    ("query", "Query the rows", "查询数据"),
    ("wait", "Wait", "等待"),
    ("vision_act", "Act by sight", "视觉操作"),
    ("vision_ask", "Ask about the picture", "看图提问"),
    ("web_search", "Search the web", "搜索网页"),
    ("run_python", "Run Python", "运行 Python"),
    // Its name in older histories.
    ("python", "Run Python", "运行 Python"),
    ("list_files", "List the files", "列出文件"),
    ("read_file", "Read a file", "读取文件"),
    ("write_file", "Write a file", "写入文件"),
    ("edit_file", "Edit a file", "修改文件"),
    ("note", "Note", "记笔记"),
    ("plan", "Plan", "制定计划"),
    ("set_checks", "Set checks", "设定完成条件"),
    ("ask_user", "Ask", "提问"),
    ("finish", "Finish", "完成"),
];
