//! What is said of routines.

use waymark_protocol::{Fact, Problem, ProblemCode, worded};

worded! {
    /// What is wrong with a routine's file, its name or its inputs.
    pub enum RoutineFault {
        Unreadable { cause: Fact } => "Cannot read the routine: {cause}.", "无法读取流程：{cause}。";
        Newer => "a newer Waymark wrote it", "它由更新版本的 Waymark 写成";
        InStep { number: usize, cause: Fact } => "step {number}: {cause}", "第 {number} 步：{cause}";
        InCheck { number: usize, cause: Fact } => "check {number}: {cause}", "第 {number} 项检查：{cause}";
        EndlessRepeat => "`repeat` needs a `target`, whose absence ends it", "`repeat` 需要配合 `target`，目标消失时重复才会结束";
        NoSuchRequirement { number: usize } =>
            "`proves` names requirement {number}, and there is no such `[[requirement]]`",
            "`proves` 指向第 {number} 项要求，但没有对应的 `[[requirement]]`";
        NoSuchStep { number: usize, steps: usize } =>
            "The routine has no step {number}. Its steps are counted from 1 to {steps}.", "流程没有第 {number} 步，它共有 {steps} 步。";
        NoSuchPart { section: String, number: usize } =>
            "The routine has no `[[{section}]]` with the number {number}.", "流程没有第 {number} 个 `[[{section}]]`。";
        NoValue { number: usize } => "Step {number} has no value to change.", "第 {number} 步没有可修改的值。";
        SecretValue { number: usize } =>
            "Step {number} types a secret, which a routine never holds. Change it in Settings.",
            "第 {number} 步输入的是保密信息，流程不会保存它的内容。请在设置中修改。";
        HasInput { number: usize } => "Step {number} takes its value from an input already.", "第 {number} 步的值已经来自输入。";
        SeveralValues { number: usize } =>
            "Step {number} has several values, and an input holds one.", "第 {number} 步有多个值，而一个输入只能有一个值。";
        InputTaken { name: String } =>
            "The routine already has an input {name:q}. Choose another name.", "流程已有名为{name:q}的输入。请换个名称。";
        NoInput { cause: Fact } => "{cause}", "{cause}";
        NoTask => "Say in a few words what the routine does.", "请用几句话说明这个流程做什么。";
        NothingToRead =>
            "`[output]` needs `fields` or `lists`, and a `query` needs `lists` that each have a `name`",
            "`[output]` 需要 `fields` 或 `lists`；使用 `query` 时，`lists` 中的每一项都要有 `name`";
        NoSuchInput { name: String, known: Vec<String> } =>
            "The routine has no input {name:q}, only {known:q}.", "流程没有名为{name:q}的输入，只有{known:q}。";
        EmptyInput { name: String } => "The input {name:q} needs a value.", "请填写输入{name:q}。";
        NotADay { name: String, text: String } =>
            "The input {name:q} must be a date such as 2027-01-15, not \"{text:40}\".",
            "输入{name:q}应为日期（如 2027-01-15），而不是{text:q40}。";
        TimeOfDay { name: String, text: String } =>
            "The input {name:q} is \"{text:40}\", which has a time of day, which a date would lose. Write the day alone.",
            "输入{name:q}的值{text:q40}带有时刻，作为日期会丢失。请只写日期。";
        TwoDays { name: String, text: String, one: String, other: String } =>
            "The input {name:q} is \"{text:40}\", which is ambiguous, as it could be {one} or {other}. Write the one that you mean.",
            "输入{name:q}的值{text:q40}可能是 {one}，也可能是 {other}。请写明是哪一天。";
        NoneSaved { name: String } =>
            "There is no routine {name:q}. None is saved yet.", "没有名为{name:q}的流程，目前还没有保存任何流程。";
        NotAmong { name: String, known: Vec<String> } =>
            "There is no routine {name:q}. There are {known:q}.", "没有名为{name:q}的流程，现有{known:q}。";
        UnreadableFile { path: String, cause: Fact } => "Cannot read {path}: {cause}.", "无法读取 {path}：{cause}。";
        NameTaken { name: String } =>
            "There is already a routine {name:q}. Choose another name, or delete it.", "已有名为{name:q}的流程。请换个名称，或先删除它。";
        BadName { name: String, most: usize } =>
            "\"{name:80}\" cannot be a routine's name. Use up to {most} letters, digits, spaces, dots, dashes and underscores.",
            "{name:q80}不能用作流程名称。名称最多 {most} 个字，可用文字、数字、空格、点、连字符和下划线。";
    }
}

worded! {
    /// Why a run cannot become a routine.
    pub enum Unlearnable {
        NotEnded => "That run has not ended yet.", "这次运行还没有结束。";
        NotVerified =>
            "Only a verified run can become a routine, since a replay proves what that run proved.",
            "只有已核验的运行才能保存为流程，因为回放要重新证实它已证实的内容。";
        NoStart => "That run did not begin by opening an address.", "这次运行不是从打开网址开始的。";
        BySight =>
            "That run acted by sight, which a routine cannot replay without a model.", "这次运行靠视觉进行了操作，流程没有模型无法回放。";
        DragWithoutEnd => "The end of a drag is not in the run's log.", "运行记录中没有拖动的终点。";
        Namesakes { name: String } =>
            "The run used one of several controls named {name:q} that nothing around them tells apart, and a routine never guesses.",
            "页面上有多个名为{name:q}的控件，无法根据周围内容区分这次运行用的是哪一个，而流程不会猜测。";
        BadInput { name: String } =>
            "The input {name:q} needs a value, and a name of letters, digits and underscores.",
            "输入{name:q}必须有值，且名称只能包含文字、数字和下划线。";
        TwinInputs { one: String, other: String } =>
            "The inputs {one:q} and {other:q} have one value, so they cannot be told apart.", "输入{one:q}和{other:q}的值相同，无法区分。";
        UnusedValue { name: String, value: String } =>
            "{value:q} cannot become the input {name:q}: no step that a replay needs types it, chooses it or has it in an address. Write it as the run did.",
            "{value:q}不能作为输入{name:q}：回放所需的步骤都没有填写或选择它，网址中也没有它。请按运行时的写法填写。";
        InputDropped { name: String } =>
            "The model's steps do not use the input {name:q} as it is written.", "模型的步骤没有按原样使用输入{name:q}。";
    }
}

worded! {
    /// What of a run did not carry over to its routine.
    pub enum Unlearned {
        Tool { tool: String } =>
            "A routine only works the browser, so the run's `{tool}` is left out.", "流程只操作浏览器，因此未保留这次运行中的 `{tool}`。";
        PasswordLeftOut { names: Vec<String> } =>
            "The password is not in the routine. A replay needs the secrets {names}: save each in the window, or set WAYMARK_SECRET_<NAME>.",
            "流程中不含密码。回放需要保密信息 {names}，请先保存。";
        Field { name: String } =>
            "No rule reads {name:q} from the page, so a replay's records lack it.", "找不到从页面读取{name:q}的规则，回放的结果中将没有这一项。";
        ChoiceOfRows =>
            "The run gave only some of the list's rows, and no query says which. A replay gives them all and ends unverified, until the routine has a `query` or you remove `picked`.",
            "这次运行只给出了列表中的部分行，且没有查询说明如何挑选。回放会给出全部行并记为未核验；为流程添加 `query` 或删除 `picked` 后即可核验。";
        Query =>
            "The run's query reads more than the lists of its pages, so a replay gives no records.",
            "这次运行的查询用到了网页列表以外的数据，因此回放不会给出记录。";
        Check { check: Fact } =>
            "The check that {check} is left out, as it may hold only for that run.", "有一项检查可能只适用于这次运行，未予保留：{check}。";
        PartOfCheck { check: Fact } =>
            "The check that {check} is loosened, as it may hold only for that run.", "有一项检查可能只适用于这次运行，已放宽：{check}。";
        UncheckedInput { name: String } =>
            "The last page does not show the input {name:q}, so no check covers it.", "最后的页面没有显示输入{name:q}，因此没有针对它的检查。";
        Requirement { quote: String, cause: Fact } =>
            "A replay cannot prove {quote:q80}, and so ends unverified: {cause}.",
            "回放无法证实{quote:q80}，因此会记为未核验：{cause}。";
    }
}

worded! {
    /// What a run did for a requirement that its routine cannot do again.
    pub enum Unrepeated {
        InWords =>
            "the run answered in words, and a replay can read only records. Ask for the result as a table",
            "这次运行只用文字作答，而回放只能读取记录。请在任务中要求以表格给出结果";
        Worked => "the run worked on it in a way that no step repeats", "这次运行所用的做法无法用步骤重现";
        LookedUp { value: String } =>
            "the run looked up {value:q40} and typed it, and a replay would type the same. Make it an input",
            "这次运行先查到{value:q40}再填写，而回放只会照填旧值。请把它设为输入";
        Day { date: String } =>
            "it was for {date}, and there is no telling which day it means later. Make the day an input",
            "当时指的是 {date}，无法确定以后指哪一天。请把日期设为输入";
    }
}

worded! {
    /// Why playing a routine went no further.
    pub enum RoutineStop {
        AtStep { number: usize, tool: String, cause: Fact } =>
            "The routine stopped at step {number} ({tool}): {cause}.", "流程在第 {number} 步（`{tool}`）停止：{cause}。";
        Absent { target: Fact } => "the page has no {target}. Check its inputs", "页面上没有{target}。请检查流程的输入";
        Ambiguous { count: usize, target: Fact } =>
            "{count} candidates fit the {target}. A `context` can tell them apart", "页面上有 {count} 个{target}。可以用 `context` 加以区分";
        Refused { cause: Fact } => "{cause}. Check its inputs", "{cause}。请检查流程的输入";
        NoEffect { cause: Fact } => "no effect: {cause}", "操作没有效果：{cause}";
        NoColumns { fields: Vec<String> } =>
            "The routine stopped when reading the results: the page's list no longer has {fields:q}.",
            "流程在读取结果时停止：页面上的列表已没有{fields:q}。";
        Unread { cause: Fact } => "The routine stopped when reading the results: {cause}", "流程在读取结果时停止：{cause}";
        NoRows =>
            "The routine stopped when reading the results: no row on the page has the fields of its output, and no `empty_text` says that there are none. Check its inputs.",
            "流程在读取结果时停止：页面上没有一行包含所需字段，也没有 `empty_text` 表明没有结果。请检查流程的输入。";
        StepNotAllowed { routine: String, number: usize, cause: Option<Fact> } =>
            "{cause} Or let just this step always run without asking: waymark routine allow {routine:q} {number}",
            "{cause}如需让这一步今后无需询问，请在流程{routine:q}的“无需询问的步骤”中勾选第 {number} 步。";
        Declined => "You declined one of the routine's steps, so it went no further.", "你拒绝了流程中的一步，流程已停止。";
        DownloadFailed { name: String, cause: Fact } =>
            "The routine stopped: the download of {name:q} left no file, as {cause}. Run it again.",
            "流程已停止：{name:q}未能下载（{cause}）。请重新运行。";
        NotWritten { control: String, standing: Fact } => "{control:q60}: {standing}.", "{control:q60}：{standing}。";
        NothingSent { number: usize } =>
            "Step {number} sent nothing to the site, though it did when the routine was made.",
            "第 {number} 步没有向网站提交任何内容，而生成流程时这一步有提交。";
        Unmet { cause: Fact } => "The routine ran to its end, but {cause}.", "流程已运行完毕，但{cause}。";
    }
}

worded! {
    /// The parts of a step's target.
    pub enum Sought {
        Element => "element", "元素";
        Role { role: String } => "{role}", "类型为 `{role}` 的元素";
        Named { text: String } => "named {text:q}", "（名为{text:q}）";
        NameStarts { text: String } => "whose name starts with {text:q}", "（名称以{text:q}开头）";
        NameHas { text: String } => "whose name has {text:q}", "（名称包含{text:q}）";
        Day { text: String } => "for {text:q}", "（日期为 {text}）";
        Within { text: String } => "within {text:q}", "（位于{text:q}处）";
    }
}

worded! {
    /// The lines of a routine's answer.
    pub enum RoutineAnswer {
        Done => "Done.", "已完成。";
        Stopped => "The routine went no further.", "流程未能继续。";
        AsInTheRun => "Shown the same way as when the routine was made.", "已按生成流程时的方式证实。";
        PartOfTheRun => "It did so too when the routine was made.", "生成流程的那次运行也有这项改动。";
        NoResults => "The page says that there are no results.", "页面显示没有结果。";
        NoMatches => "No row meets the routine's query.", "没有符合流程查询条件的行。";
        Results { count: usize, first: String } => "{count} results. The first: {first}", "共 {count} 条结果。第一条：{first}";
    }
}

worded! {
    /// Why a replay is not verified.
    pub enum RoutineDoubt {
        Picked =>
            "These are all the list's rows. The run that this routine was made of chose among them, and no query says how.",
            "以上是列表中的全部行。生成此流程的那次运行只选了其中一部分，但没有查询说明如何挑选。";
        OtherList { title: String } =>
            "The rows under {title:q60} were read, which may be another list than the routine means.",
            "读取了{title:q60}下的行，但它可能不是流程所指的列表。";
        Rearranged =>
            "The parts of the list's cards have changed places, so a field may hold another part than it did.",
            "列表卡片各部分的位置已改变，某些字段读到的可能不是原来的内容。";
        NotFoundAgain { control: String } =>
            "The site took {control:q60}, but a fresh load did not show the change, as it did when the routine was made.",
            "网站已接收{control:q60}，但重新加载后没有看到这项改动，而生成流程时是能看到的。";
        AlreadySo { number: usize } =>
            "The box of step {number} was as it should be already, so nothing was changed.",
            "第 {number} 步的选项本来就是所需状态，因此没有改动。";
        OtherPage { title: String, meant: String } =>
            "The steps led to the page {title:q60}, and not to {meant:q60}.", "流程到达的页面是{title:q60}，而不是{meant:q60}。";
        NotHeld { name: String, value: String } =>
            "The page does not show {name:q60} as {value:q60}.", "页面上的{name:q60}不是{value:q60}。";
        NeedsModel { quote: String } =>
            "The routine's steps cannot prove {quote:q80}. That takes a run with a model.",
            "流程的步骤无法证实{quote:q80}，需要由模型来运行。";
        NotReached => "The routine stopped before this.", "流程在此之前已停止。";
        UnreadPages => "The page leads on to more, which was not read.", "页面还有后续内容，未予读取。";
    }
}

impl From<RoutineFault> for Problem {
    fn from(fault: RoutineFault) -> Self {
        let is_absent = matches!(fault, RoutineFault::NoneSaved { .. } | RoutineFault::NotAmong { .. });
        Self::new(if is_absent { ProblemCode::NotFound } else { ProblemCode::BadInput }, fault)
    }
}

impl From<toml_edit::TomlError> for RoutineFault {
    fn from(error: toml_edit::TomlError) -> Self {
        Self::Unreadable { cause: Fact::verbatim(error.message()) }
    }
}

impl From<Unlearnable> for Problem {
    fn from(cause: Unlearnable) -> Self {
        Self::new(ProblemCode::BadInput, cause)
    }
}

impl From<RoutineStop> for Problem {
    fn from(stop: RoutineStop) -> Self {
        let code = match stop {
            RoutineStop::Declined | RoutineStop::DownloadFailed { .. } => ProblemCode::GaveUp,
            RoutineStop::StepNotAllowed { .. } => ProblemCode::NeedsApproval,
            RoutineStop::Unmet { .. } | RoutineStop::NotWritten { .. } | RoutineStop::NothingSent { .. } => {
                ProblemCode::ChecksUnmet
            }
            _ => ProblemCode::RoutineMismatch,
        };
        Self::new(code, stop)
    }
}
