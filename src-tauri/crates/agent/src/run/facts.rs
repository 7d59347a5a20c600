//! What a run says of itself.

use waymark_protocol::{Fact, worded};

worded! {
    /// Why a run ended early, or what it went on from.
    pub enum RunFault {
        TimeLimit { seconds: u32 } => "The run reached its time limit of {seconds} s. Raise the limit, or split the task.", "运行已达到 {seconds} 秒的时限。";
        StepLimit { steps: u32 } => "The run reached its step limit of {steps}. Raise the limit, or split the task.", "运行已达到 {steps} 步的上限。";
        RowsSoFar { extent: Fact } => "The run ended early. This is the list as it was read: {extent}.", "运行提前结束。以下是已读取的列表：{extent}。";
        BrowserClosed => "The browser was closed during the run. Leave it open until the run has ended.", "浏览器在运行期间被关闭了。";
        Quit => "Waymark was quit during this run.", "运行期间退出了 Waymark。";
        StartPage { cause: Fact } => "The start page did not open: {cause}. Check the address and the network.", "起始页打不开：{cause}。";
        Shortened => "The request was too long for the model, and is being shortened.", "请求对模型来说太长，正在缩短。";
        NeverFits { remedy: Fact } => "The request was too long for the model however it was shortened. {remedy}", "请求无论怎样缩短都太长。{remedy}";
        NoRoomForPage { limit: usize, needed: usize, remedy: Fact } =>
            "A context of {limit} tokens is too small to show a page: with the instructions, the tools and the task that takes about {needed}, and the reply needs room too. {remedy}",
            "{limit} token 的上下文容纳不下页面：连同指令、工具和任务约需 {needed} token，还要给回复留出空间。{remedy}";
        RaiseContext =>
            "Raise it to 16384 or more: start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or llama.cpp with -c 16384, or set Context Length when LM Studio loads the model. If you gave the size yourself, correct --context-tokens.",
            "启动 Ollama 时请设置 OLLAMA_CONTEXT_LENGTH=16384，启动 llama.cpp 时请加上 -c 16384。如果大小是你自己填的，请在选项中改正。";
        ImagesRejected => "The model rejected the screenshot, so the run goes on with text alone.", "模型不接受截图，后续只发送文字。";
        PasswordHidden { name: String, host: String } =>
            "The password is now the secret {name}, and was taken out of this run's history. To use it again, save it in the window, or set WAYMARK_SECRET_{name} and pass --secret {name}@{host}.",
            "密码已转为保密信息 {name}（用于 {host}），并已从本次运行的记录中清除。保存后才能再次使用。";
        Waited { seconds: u32 } => "Waymark waited for {seconds} s.", "Waymark 已等待 {seconds} 秒。";
        AsksTooLongAWait { seconds: u64 } => "It asks for a wait of {seconds} s, which is over the limit.", "对方要求等待 {seconds} 秒，超过了上限。";
        SilentModel => "The model did not answer within a minute. If it is still loading, try again.", "模型在一分钟内没有回应。如果它还在加载，请再试一次。";
        NotAModel => "The server did not answer as a model does. Check the base URL, which often ends in /v1.", "该服务的回应不像模型。请检查接口地址，它通常以 /v1 结尾。";
        UnusableReply { reason: Fact } => "The model's reply could not be used: {reason}.", "模型的回复无法使用：{reason}。";
        UnusableReplies { count: u32, last: Fact } =>
            "The model gave {count} unusable replies in a row (the last: {last}). Choose a model that is good at tool calls.",
            "模型连续 {count} 次给出无法使用的回复（最后一次：{last}）。";
        Stuck { diagnosis: Fact } => "The agent is getting nowhere: {diagnosis}.", "任务没有进展：{diagnosis}。";
        UnstickIt => "Say more in the task about how to get there, or try another model.", "请在任务中写明做法，或换用其他模型。";
        Unanswered { question: String } =>
            "The model asked, and nobody was there to answer: {question:500} Put the answer in the task, or run it in the window or a terminal.",
            "模型提了问题，但无人回答：{question:500}";
        Unapproved { deed: Fact, warning: Option<Fact> } =>
            "Nobody was there to allow {deed}.{warning} Run the task in the window or a terminal, or pass --approve never.",
            "无人批准{deed}。{warning}";
        UnapprovedCode { deed: Fact, warning: Option<Fact> } =>
            "Nobody was there to allow {deed}.{warning} Run the task in the window or a terminal, or set up a sandbox.",
            "无人批准{deed}。{warning}也可以设置一个沙箱。";
    }
}

worded! {
    pub enum Unusable {
        CutOff => "it was cut off", "回复被截断";
        CallAsText => "its tool call was written as text", "工具调用被写成了文字";
        CallInThought => "its tool call was only in its thinking", "工具调用只出现在思考过程中";
        Malformed => "it could not be read", "回复无法解析";
        Empty => "it was empty", "回复为空";
        NoCall => "it called no tool", "没有调用工具";
    }
}

worded! {
    /// Why a call was not carried out.
    pub enum NotRun {
        Skipped => "not run, because an earlier call in the same reply was refused", "同一回复中前面的操作被拒绝，所以未执行";
        FellShort => "not run, because an earlier call did not do all that was asked", "前面的操作没有完全达到要求，所以未执行";
        Overtaken => "not run, because the person stepped in after you decided on it; decide again", "你在模型做出决定后介入了，所以未执行";
        Barred => "not run, because this call has been tried and leads nowhere; follow a new plan", "这个操作已经试过且没有进展，所以未执行";
        Declined =>
            "the person did not approve this, so it was not done. Do not try it again or by another route; go on without it, or call finish with gave_up",
            "你没有批准，所以未执行";
        DeclinedBefore => "the person has already said no to this; go on without it, or call finish with gave_up", "你此前已拒绝过这个操作";
        NoApprover => "this needs the person's approval, and nobody is there", "需要批准，但无人在场";
        NoPerson => "this needs a person, and nobody is there", "需要有人处理，但无人在场";
        NoNeedToAsk => "all the checks on the page hold, so there is no need to ask; call finish with the result", "页面上的完成条件均已满足，无需提问";
        TargetChanged => "the target changed before the action could be approved and done, so it was not; look again", "目标在批准和执行之前发生了变化，所以未执行";
        Unforeseeable { cause: Fact } => "nothing was done: {cause}", "未执行任何操作：{cause}";
        RepeatedDeed =>
            "nothing was done: each click on this needs its own approval, so leave out `times` and `count`",
            "未执行任何操作：每次点击都需要单独批准，不能连续点击";
        DownloadsMissing => "not every download arrived", "有下载没有完成";
        SiteNotesOff => "site notes are off in this run; give `checks`", "本次运行未启用网站笔记";
        EmptyNote => "`text` is empty", "笔记内容为空";
        NotesFull { tokens: usize, left: usize } =>
            "the note takes about {tokens} tokens, and your notes have room for {left} more; shorten it, or save it with write_file",
            "这条笔记约需 {tokens} token，而剩余空间只有 {left} token";
    }
}

worded! {
    pub enum Question {
        Allow { deed: Fact, warning: Option<Fact> } => "Allow {deed}?{warning}", "是否允许{deed}？{warning}";
        Wall => "The site wants to know that a person is there. Get past its check in the browser, then go on.", "网站要确认有真人在操作。请在浏览器中完成验证，然后继续。";
        WhatNow => "What should it do?", "接下来该怎么做？";
    }
}

worded! {
    /// What an approval is asked for, and why. `call` is a tool's name with its arguments.
    pub enum Asked {
        Call { call: String } => "{call}", "执行 {call}";
        CallOn { call: String, name: String } => "{call} on {name:q120}", "对{name:q120}的操作";
        Outside { tool: String, server: String, arguments: String } => "{tool:q120} of the MCP server {server:q}{arguments}", "调用 MCP 服务{server:q}的{tool:q120}{arguments}";
        Deed { control: String, record: String } => "{control:q80} for {record:q240}", "对{record:q240}执行{control:q80}";
        Command { control: String } => "{control:q120}", "执行{control:q120}";
        Unnamed { record: String } => "what a control with no name does to {record:q240}", "用一个没有名称的控件操作{record:q240}";
        Carrying { text: String, from: String, to: String } => "{text:q200}, which was read on {from}, to go to {to}", "把在 {from} 读到的{text:q200}发往 {to}";
        Code => "this Python code to run", "运行这段 Python 代码";
        Pays => " It looks like a payment.", "这看起来是付款。";
        Orders => " It looks like placing an order.", "这看起来是下单。";
        Deletes => " It looks like deleting or cancelling something.", "这看起来是删除或取消。";
        Commits => " It looks like something that cannot be taken back.", "这看起来无法撤回。";
        NotInTask => " It changes something, and the task asks for no change.", "这会更改数据，而任务并没有要求更改。";
        Unclear => " Waymark could not tell whether it can be taken back.", "Waymark 无法判断它能否撤回。";
        Unconfined => " There is no sandbox, so it can do all that you can on this computer.", "没有沙箱，它在这台电脑上拥有与你相同的权限。";
    }
}

worded! {
    pub enum Heard {
        GoOn => "The person says to go on, and may have used the page meanwhile.", "你让它继续。";
        Answer { answer: String } => "The person answers: {answer}", "你的回答：{answer}";
    }
}

worded! {
    /// Why a person's control makes no sense now.
    pub enum Misplaced {
        TakenOver => "The page is taken over. Hand it back first.", "页面已被接管，请先交还。";
        NotPaused => "Only a paused run can take a single step. Pause it first.", "只有暂停的运行才能单步执行，请先暂停。";
        Queued => "The run is still queued, so it has no page to take over.", "运行仍在排队，还没有可接管的页面。";
        NoModel => "A routine has no model to read a correction. Take over, or stop it.", "流程不使用模型，无法接受纠正。请接管或停止它。";
        EmptyCorrection => "The correction is empty. Say what the agent should do differently.", "纠正内容为空。请说明应该怎样做。";
        LongCorrection { most: usize } => "The correction is over the limit of {most} characters.", "纠正内容超过了 {most} 个字符的上限。";
        ManyCorrections { count: usize } => "{count} corrections are waiting already. Let the run read them first.", "已有 {count} 条纠正在等待，请先让它读完。";
    }
}

worded! {
    pub enum FileWork {
        Noted => "noted", "已记下";
        Listed { count: usize } => "files in the workspace: {count}", "工作区中有 {count} 个文件";
        ReadPart { path: String, next: usize, length: usize } => "read \"{path}\" up to {next} of {length} characters; go on with offset={next}", "已读取“{path}”的前 {next} 个字符，共 {length} 个";
        Read { path: String } => "read \"{path}\" to its end", "已读完“{path}”";
        Empty { path: String } => "\"{path}\" is empty", "“{path}”是空的";
        Wrote { path: String, bytes: u64 } => "wrote \"{path:120}\" ({bytes} bytes)", "已写入“{path:120}”（{bytes} 字节）";
        Edited { path: String, bytes: u64 } => "edited \"{path:120}\" ({bytes} bytes)", "已修改“{path:120}”（{bytes} 字节）";
        Same { path: String } => "\"{path:120}\" already holds that", "“{path:120}”已经是这些内容";
        PastTheEnd { length: usize } => "`offset` is past the end of the file, which has {length} characters", "起点超出了文件末尾，文件共有 {length} 个字符";
        Outside => "`path` is not a file in the workspace", "该路径不是工作区中的文件";
        Uneditable { path: String, cause: Fact } => "cannot edit \"{path:120}\": {cause}", "无法修改“{path:120}”：{cause}";
        Damaged { path: String } => "cannot change \"{path:120}\": it is damaged", "无法修改“{path:120}”：文件已损坏";
        NotForText { ending: String } => "text does not make a .{ending} file; use .xlsx, .csv, .md, .html or .txt", "文字无法存成 .{ending} 文件，可用 .xlsx、.csv、.md、.html 或 .txt";
        BeingWritten => "it is being written", "文件正在写入";
        ReadFailed => "the file could not be read", "文件无法读取";
    }
}

worded! {
    pub enum CodeRun {
        Ran => "the code ran", "代码已运行";
        Silent => "the code ran and printed nothing", "代码已运行，没有输出";
        Failed { code: i64 } => "the code failed with exit code {code}", "代码运行失败，退出码为 {code}";
        Ended { limit: Fact } => "the code was ended at {limit}", "代码因达到{limit}而被终止";
    }
}

worded! {
    pub enum Searched {
        One { engine: &'static str } => "1 result from {engine}", "{engine} 返回 1 条结果";
        Found { count: usize, engine: &'static str } => "{count} results from {engine}", "{engine} 返回 {count} 条结果";
        Nothing { misses: Vec<Searched> } => "{misses:;}. Try other words", "{misses:;}";
        NoEngine { misses: Vec<Searched> } => "no engine could be searched: {misses:;}", "没有可用的搜索引擎：{misses:;}";
        NoResults { engine: &'static str } => "{engine} has no results", "{engine} 没有结果";
        Blocked { engine: &'static str, cause: Fact } => "{engine} is blocked: {cause}", "{engine} 被拦截：{cause}";
        Failed { engine: &'static str, cause: Fact } => "{engine} failed: {cause}", "{engine} 出错：{cause}";
    }
}

worded! {
    pub enum Sight {
        NoVision =>
            "no vision model is set for this run, so what is in an unreadable region can be neither seen nor aimed at. If the task needs it and there is no other route, call finish with gave_up and say what you could not do",
            "本次运行没有设置视觉模型，无法查看或操作画布区域";
        ElementsFirst =>
            "elements come first; vision_act is allowed only with an unreadable region in view, after two failed tries with elements (a `find` with no match is one), or where a site note or the task asks for it",
            "应优先操作元素；只有出现画布区域、元素操作失败两次，或网站笔记、任务有要求时才可使用视觉";
        NoPicture => "the page cannot be pictured while a dialog is open or it hangs", "有对话框打开或页面无响应，无法截图";
        DidNothing { words: String } => "the vision model did nothing, and its word proves nothing: {words:300}", "视觉模型没有操作，它的说法不能作为证据：{words:300}";
        CouldNot { words: String } => "the vision model could not do it: {words:300}", "视觉模型未能完成：{words:300}";
        Moved => "the page moved meanwhile", "页面在此期间发生了移动";
        KeepsMoving => "the page keeps moving, so nothing was done", "页面一直在动，所以未执行";
        Unusable { fault: Fact } => "the vision model's reply could not be used, so nothing was done: {fault}", "视觉模型的回复无法使用，所以未执行：{fault}";
        Drawn => "the drawing on the canvas changed, and no text or field did", "画布上的图形变了，文字和字段没有变化";
        At { effect: Fact, x: i64, y: i64 } => "{effect} (by sight, at {x}, {y})", "{effect}（视觉操作，位置 {x}, {y}）";
        Thought { words: String } => "the vision model said: {words:q200}", "视觉模型说：{words:q200}";
        Answer { words: String } => "the vision model says: {words:q}", "视觉模型说：{words:q}";
        NoAnswer => "the vision model gave no answer", "视觉模型没有回答";
    }
}
