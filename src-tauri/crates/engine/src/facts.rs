//! Why the facade does not do what it was asked. Each enum knows its kind of remedy.

use waymark_protocol::{Fact, Problem, ProblemCode, worded};

worded! {
    /// The request itself must change.
    pub enum RequestFault {
        Because { cause: Fact } => "{cause}.", "{cause}。";
        EmptyTask => "The task is empty. Say what should be done.", "任务是空的。请写明要做什么。";
        LongTask { most: usize } => "The task is over the limit of {most} characters.", "任务超过了 {most} 个字符的上限。";
        ZeroLimit => "The step limit and the time limit must be 1 or more.", "步数上限和时间上限至少为 1。";
        Check { number: usize, cause: Fact } => "Check {number} cannot be used: {cause}.", "第 {number} 个完成条件无法使用：{cause}。";
        ChecksFile { path: String, cause: Fact } => "Cannot use the checks file {path}: {cause}.", "无法使用条件文件 {path}：{cause}。";
        ManyFiles { most: usize, count: usize } =>
            "A task takes at most {most} files, and this one has {count}.", "每个任务最多附加 {most} 个文件，现在有 {count} 个。";
        Attachment { name: String, cause: Fact } => "Cannot attach \"{name:120}\": {cause}.", "无法附加“{name:120}”：{cause}。";
        Certificate { name: String, cause: Fact } => "Cannot trust {name}: {cause}.", "无法信任 {name}：{cause}。";
        Unreadable { name: String, cause: Fact } => "Cannot read {name}: {cause}.", "无法读取 {name}：{cause}。";
        Import { name: String, cause: Fact } => "Cannot import {name:80}: {cause}.", "无法导入 {name:80}：{cause}。";
        Servers { cause: Fact } => "The MCP servers were not saved: {cause}.", "MCP 服务器未保存：{cause}。";
        Search { cause: Fact } => "Cannot search: {cause}.", "无法搜索：{cause}。";
        SearchEngine { word: String, known: Vec<String> } =>
            "WAYMARK_SEARCH names \"{word}\", which is none of {known}.", "WAYMARK_SEARCH 中的“{word}”无效，可选值为 {known}。";
        EmptyQuery => "The query is empty. Say what you want to do, or on which site.", "搜索内容是空的。请写明要做什么，或在哪个网站上做。";
        NoAddress { text: String } => "\"{text:80}\" is not an address.", "“{text:80}”不是网址。";
        PartialAddress { text: String, error: String } =>
            "\"{text}\" is not a whole address: {error}.", "“{text}”不是完整的网址。";
        ProfileExists { name: String } =>
            "There is already a profile \"{name}\". Choose another name.", "已有名为“{name}”的浏览器配置，请换一个名称。";
        ProfileName { name: String, most: usize } =>
            "\"{name:60}\" cannot name a profile. Use 1 to {most} letters or digits, in any script, with spaces and - _ . @ between them.",
            "“{name:60}”不能用作配置名称。请使用 1 到 {most} 个汉字、字母或数字，中间可以有空格和 - _ . @。";
        NotSignedIn =>
            "The page still asks for a password. Finish signing in first.", "页面仍在要求输入密码，请先完成登录。";
        NothingToKeep =>
            "This site has left no login in the browser. Sign in first, or use a profile for it.",
            "此网站还没有在浏览器中留下登录状态。请先登录，或为它使用浏览器配置。";
        ProfileOfRunningBrowser =>
            "A running browser keeps its own profile. Leave out either --profile or --cdp-url.",
            "已在运行的浏览器有自己的配置。--profile 和 --cdp-url 只能用一个。";
        SecretUnsaved { cause: Fact } => "The secret cannot be saved: {cause}.", "无法保存保密信息：{cause}。";
        SecretUnusable { variable: String, cause: Fact } =>
            "The secret in {variable} cannot be used: {cause}.", "{variable} 中的保密信息无法使用：{cause}。";
        SecretUnset { name: String, variable: String } =>
            "The secret {name} has no value. Set {variable}, or save it in the window's settings.",
            "保密信息 {name} 没有内容。请在设置中保存，或设置环境变量 {variable}。";
        NothingLeft => "That run has finished. Say what should be done next.", "这次运行已经完成。请写明接下来要做什么。";
        RestsOnEarlier =>
            "That run rests on earlier turns, so it cannot be a routine. Have the whole task done in one run, and save that.",
            "这次运行用到了前几轮的结果，无法保存为流程。请在一次运行中完成整个任务，再保存。";
        NotTakenOver => "The agent has the page. Take over before you use it.", "智能体正在操作页面，请先接管。";
        Schedule { cron: String, cause: Fact } => "\"{cron:60}\" is no schedule: {cause}.", "“{cron:60}”不是有效的定时规则：{cause}。";
        NeverDue => "That schedule never comes round.", "这个定时规则永远不会触发。";
    }
}

worded! {
    /// The cause within a [`RequestFault`].
    pub enum RequestFlaw {
        Larger { megabytes: u64 } => "it is over the limit of {megabytes} MB", "文件超过了 {megabytes} MB 的上限";
        NoLongerStored => "it is no longer stored. Remove it and attach it again", "文件已不再保存。请移除后重新附加";
        Folder => "it is a folder. Open it, and attach the files that you need", "这是文件夹。请打开它，再附加其中需要的文件";
        NoFileName => "that is not a file's name", "这不是文件名";
        LongFileName => "its name is too long", "文件名太长";
        SecretName { most: usize } =>
            "a name is 1 to {most} letters of any script, digits and underscores", "名称须由 1 到 {most} 个汉字、字母、数字或下划线组成";
        EmptyValue => "its value is empty", "内容是空的";
        CronFields => "it needs five fields: minute, hour, day, month and weekday", "须包含分、时、日、月、星期五项";
        AtLine { line: usize, cause: Fact } => "line {line}: {cause}", "第 {line} 行：{cause}";
        SingleBrackets => "each check starts with [[check]], in double brackets", "每个条件都应以双层方括号的 [[check]] 开头";
        NoChecks => "it holds no [[check]]", "其中没有 [[check]]";
    }
}

worded! {
    /// What was asked for is not there.
    pub enum Unfound {
        Run { id: String } => "There is no run \"{id}\".", "没有编号为“{id}”的运行记录。";
        OfferedPassword { name: String } =>
            "The password for {name} is no longer held. Enter it under Settings, Safety.",
            "{name} 的密码已不在内存中，请在“设置 → 安全”中输入。";
        OfferedLogin =>
            "That login is no longer in memory. Sign in under Settings → Browser.", "该登录状态已不在内存中，请在“设置 → 浏览器”中登录。";
        LiveRun =>
            "That run is not under way here. It may have ended, or belong to a terminal.",
            "这次运行不在此处进行。它可能已经结束，或是从终端启动的。";
        Question =>
            "That run is not waiting for an answer here. It may have ended, or belong to a terminal.",
            "这次运行没有在此处等待答复。它可能已经结束，或是从终端启动的。";
        Approval =>
            "That run is not waiting for an approval here. It may have ended, or belong to a terminal.",
            "这次运行没有在此处等待批准。它可能已经结束，或是从终端启动的。";
        LivePage => "The run has no page to show at the moment.", "这次运行暂时没有可显示的页面。";
        LastPage => "That run ended before it saw a page.", "这次运行还没打开页面就结束了。";
        MadeFile { path: String } => "The run made no file \"{path:120}\".", "这次运行没有生成文件“{path:120}”。";
        StoredCopy { path: String } =>
            "The history has no copy of \"{path:120}\". Look for it in the run's workspace.",
            "历史记录中没有“{path:120}”的副本，请到这次运行的工作区查找。";
        Profile { name: String } => "There is no profile \"{name}\".", "没有名为“{name}”的浏览器配置。";
        Repair { routine: String } => "No repair of \"{routine}\" is waiting.", "“{routine}”没有待确认的修复。";
        Sample { id: String } => "There is no sample \"{id}\".", "没有名为“{id}”的示例。";
        Evaluation { id: String } => "There is no evaluation \"{id:40}\".", "没有编号为“{id:40}”的评测。";
    }
}

worded! {
    pub enum HomeFault {
        NoDataFolder =>
            "This system has no data folder. Set WAYMARK_HOME to a writable folder.",
            "本机没有数据文件夹。请把 WAYMARK_HOME 设为可写入的文件夹。";
        Unreadable { path: String, cause: Fact } => "Cannot read {path}: {cause}.", "无法读取 {path}：{cause}。";
        Unplaced { name: String, folder: String, error: String } =>
            "Cannot put \"{name}\" in the workspace {folder}: {error}.", "无法把“{name}”放入工作区 {folder}：{error}。";
        Unsaved { path: String, folder: String, error: String } =>
            "Cannot save \"{path:120}\" in {folder}: {error}.", "无法把“{path:120}”保存到 {folder}：{error}。";
        Unexported { folder: String, error: String } =>
            "Cannot export to {folder}: {error}. Choose a folder that can be written to.",
            "无法导出到 {folder}：{error}。请选择可写入的文件夹。";
        CutShort { error: String } => "Work on the stored files was cut short: {error}.", "处理已保存的文件时意外中断：{error}。";
    }
}

worded! {
    /// Something that the work depends on is not set up, or does not serve.
    pub enum SetupFault {
        NoModel =>
            "No model is set. Choose one in the window's settings, or pass --base-url and --model.",
            "尚未设置模型。请在设置中选择。";
        NoVisionModel =>
            "No vision model is set. Choose one in the window's settings, or pass --vision-base-url and --vision-model.",
            "尚未设置视觉模型。请在设置中选择。";
        NoVisionAddress => "The vision model has no address. Pass --vision-base-url.", "视觉模型没有接口地址。请用 --vision-base-url 指定。";
        NoVisionName =>
            "The vision model has no name. Give it one in the settings, or pass --vision-model.",
            "视觉模型没有名称。请在设置中填写。";
        VisionStrategy =>
            "The vision strategy needs a vision model. Set one, or leave it out.",
            "视觉策略需要视觉模型。请先设置，或取消这项策略。";
        CallsNoTools =>
            "The model answered, but called no tool, so it cannot browse. Choose one that calls tools.",
            "模型有回复，但没有调用工具，因此无法操作浏览器。请换用支持工具调用的模型。";
        SilentVision =>
            "The vision model did not answer within a minute. If it is still loading, try again.",
            "视觉模型在一分钟内没有回复。如果它还在加载，请稍后再试。";
        Embeddings { cause: Fact } => "The embeddings endpoint does not work. {cause}", "向量模型无法使用。{cause}";
        GarbledKey =>
            "The key holds a space or a character that no key has. Copy it again.", "密钥中含有空格或不该出现的字符，请重新复制。";
        ProfileInUse { name: String } =>
            "The profile \"{name}\" is in use. Wait for that run to end, or choose another profile.",
            "浏览器配置“{name}”正在使用中。请等那次运行结束，或换一个配置。";
        TargetsUnserved { error: String } => "Cannot serve the target page: {error}.", "无法启动校准页面：{error}。";
        TargetsUnseen => "The browser did not show the target page.", "浏览器没有显示校准页面。";
        PracticeUnserved { error: String } =>
            "Cannot serve the practice site on loopback: {error}.", "无法在本机启动练习网站：{error}。";
        Unopened { cause: Fact } =>
            "The page did not open: {cause}. Check the address and the network.", "页面打不开：{cause}。请检查网址和网络连接。";
    }
}

worded! {
    /// Said beside a result or a problem.
    pub enum SetupRemark {
        ListedModels { names: String } => "The endpoint lists {names}.", "该地址提供的模型有：{names}。";
        EmbeddingsUnused { cause: Fact } => "The embeddings endpoint is not used. {cause}", "未使用向量模型。{cause}";
        BrowserClosed => "the browser was closed; the next call starts a new one", "浏览器已关闭，下次调用时会重新启动";
    }
}

impl From<RequestFault> for Problem {
    fn from(fault: RequestFault) -> Self {
        Self::new(ProblemCode::BadInput, fault)
    }
}

impl From<Unfound> for Problem {
    fn from(fault: Unfound) -> Self {
        Self::new(ProblemCode::NotFound, fault)
    }
}

impl From<HomeFault> for Problem {
    fn from(fault: HomeFault) -> Self {
        Self::new(ProblemCode::Storage, fault)
    }
}

impl From<SetupFault> for Problem {
    fn from(fault: SetupFault) -> Self {
        use SetupFault::*;
        let code = match fault {
            NoModel | NoVisionModel | NoVisionAddress | NoVisionName | VisionStrategy => ProblemCode::NoModel,
            CallsNoTools => ProblemCode::UnusableReply,
            SilentVision | Embeddings { .. } => ProblemCode::ModelUnreachable,
            GarbledKey => ProblemCode::BadKey,
            ProfileInUse { .. } => ProblemCode::ProfileInUse,
            TargetsUnserved { .. } | TargetsUnseen => ProblemCode::BrowserFailed,
            PracticeUnserved { .. } | Unopened { .. } => ProblemCode::StartPageFailed,
        };
        Self::new(code, fault)
    }
}

/// For a cause that is a whole sentence.
pub fn bad_input(fact: impl Into<Fact>) -> Problem {
    Problem::new(ProblemCode::BadInput, fact)
}
