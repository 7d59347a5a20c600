//! Why an action was not done, or not to its end.

use waymark_protocol::{Fact, worded};

use super::Mention;

worded! {
    pub(crate) enum Refusal {
        NoSuchId { id: u32 } =>
            "there is no element with `id` {id}; use an id from the observation below", "没有编号为 {id} 的元素";
        OldId { id: u32 } =>
            "[{id}] is no longer on the page; use an id from the observation below", "元素 [{id}] 已不在页面上";
        Gone { element: Fact } => "{element} is no longer on the page", "{element}已不在页面上";
        InClosedTab { element: Fact } => "{element} was in a tab that has closed", "{element}所在的标签页已关闭";
        InOtherTab { element: Fact, tab: usize } =>
            "{element} is in tab {tab}; use `switch_tab` first", "{element}在标签页 {tab} 中，需要先切换过去";
        Became { element: Fact, now: Option<Fact> } =>
            "{element} now means something else: it has become {now}", "{element}的含义已变，现在是{now}";
        SaysOtherwise { element: Fact, now: String } => "{element} now says {now:q80}", "{element}现在显示{now:q80}";
        SurroundingsChanged { element: Fact } =>
            "the text around {element} has changed since you saw it; check it below, and repeat the call if it is \
             still right",
            "{element}周围的文字已有变化，需要重新确认";

        NoPage { url: String } => "{url:200} is a file and not a page", "{url:200} 是文件而不是网页";
        PageFailed { url: String, status: u16 } => "{url:200} answered with status {status}", "{url:200} 返回了状态码 {status}";

        Disabled { element: Fact } => "{element} is disabled", "{element}不可用";
        Invisible { element: Fact } => "{element} is not visible", "{element}不可见";
        Moving { element: Fact } => "{element} keeps moving", "{element}一直在移动";
        LeavingView { element: Fact } => "{element} keeps moving out of view", "{element}总是移出可见区域";
        Covered { element: Fact, by: Mention } => "{element} is covered by {by}", "{element}被挡住了，挡住它的是{by}";
        SideCovered { element: Fact } => "that side of {element} is covered or out of view", "{element}的那一侧被挡住或不在可见区域内";

        TextTooLong { most: usize } => "`text` is longer than {most} characters", "文字超过了 {most} 个字符";
        TextAtPointTooLong { most: usize } => "the text is longer than {most} characters", "文字超过了 {most} 个字符";
        TakesFile { element: Fact } => "{element} takes a file; use `upload`", "{element}需要的是文件，应改用上传";
        ReadOnly { element: Fact } =>
            "{element} is read-only; click it, or use `set_date` or `select`", "{element}是只读的，只能点击或从中选择";
        TakesNoText { element: Fact } => "{element} does not take text", "{element}不能输入文字";
        NoFieldFocused { element: Fact } =>
            "{element} does not take text; it was clicked, and no field took the focus",
            "{element}不能输入文字：点击之后没有输入框获得焦点";
        WrongForm { element: Fact, text: String, example: &'static str } =>
            "{element} does not take {text:q60}; write it like {example}", "{element}不接受{text:q60}，格式应如 {example}";
        TakesNumber { element: Fact } => "{element} takes a number as `text`", "{element}只接受数字";

        EmptyOption => "`option` is empty; give the option's label", "没有指明要选的选项";
        TakesOneOption { element: Fact } => "{element} takes exactly one option", "{element}只能选择一项";
        OptionDisabled { option: String, element: Fact } =>
            "the option {option:q60} of {element} is disabled", "{element}的选项{option:q60}不可用";
        SeveralOptions { wanted: String, options: Mention } =>
            "`option` {wanted:q60} fits several options: {options}", "有多个选项符合{wanted:q60}：{options}";
        NoSuchOption { element: Fact, wanted: String, options: Mention } =>
            "{element} has no option {wanted:q60}; it has {options}", "{element}没有选项{wanted:q60}，现有{options}";
        NoOptions { element: Fact, wanted: String } =>
            "{element} has no option {wanted:q60}; it offered none", "{element}没有任何选项，无法选择{wanted:q60}";

        NoYear { date: String } => "`date` {date:q40} has no year; write it as YYYY-MM-DD", "日期{date:q40}缺少年份";
        NotADate { date: String } =>
            "`date` {date:q40} is not a date such as 2027-01-15", "{date:q40}不是 2027-01-15 这样的日期";
        DateWithTime { date: String } =>
            "`date` {date:q40} has a time of day, which a date would lose. Write the day alone",
            "{date:q40}带有时刻，只能填写日期";
        AmbiguousDate { date: String, one: String, other: String } =>
            "`date` {date:q40} is ambiguous, as it could be {one} or {other}. Write the one that you mean",
            "日期{date:q40}有歧义，可能是 {one}，也可能是 {other}";
        DayDisabled { day: String, element: Fact } =>
            "{day} is disabled in the calendar of {element}", "{element}的日历中不能选择 {day}";
        DayNotOffered { day: String } =>
            "the calendar shows its month, but does not offer {day}", "日历已翻到该月，但其中没有 {day}";
        DayOutOfReach { day: String, first: String, last: String } =>
            "the calendar does not go to {day}; it got as far as {first} to {last}",
            "日历翻不到 {day}，最远只到 {first} 至 {last}";
        CalendarLost { day: String } =>
            "the calendar stopped showing days before it got to {day}", "还没翻到 {day}，日历就不再显示日期了";
        NoCalendar { element: Fact } =>
            "{element} opened no calendar that could be read, and does not take typing",
            "{element}没有打开可识别的日历，也不能直接输入";

        NotAKey { key: String } =>
            "`key` {key:q40} is not a key; name one such as Enter, Escape, ArrowDown or Control+a", "{key:q40}不是按键名称";
        UnknownKey { key: String } => "{key} is not a key", "{key:q}不是按键名称";
        TimesOutOfRange { most: u32 } => "`times` must be from 1 to {most}", "次数须在 1 到 {most} 之间";
        CountOutOfRange => "`count` is 1, or 2 for a double click; to click again and again use `times`", "只能单击或双击";
        RepeatedKey { key: String } =>
            "`times` is for the arrow keys; press {key:q40} once a call", "只有方向键可以连按，{key:q40}每次只能按一下";
        SecondsOutOfRange { most: u32 } => "`seconds` must be from 0 to {most}", "等待时间须在 0 到 {most} 秒之间";
        NothingToFind => "`text` is empty; say what to find", "没有指明要查找的文字";
        PastTheEnd { offset: usize, total: usize } =>
            "`offset` {offset} is past the end; the page has {total} characters", "页面只有 {total} 个字符，无法从 {offset} 处读起";
        NothingToSelect => "`text` is empty; give the words to select", "没有指明要选中的文字";
        PartRepeated { text: String, count: usize } =>
            "{text:q80} stands there {count} times; give more of the words around it", "{text:q80}出现了 {count} 次";
        PartOfSecret { element: Fact } =>
            "with a secret, {element} can only be typed as a whole", "涉及机密内容时，{element}只能整体重新输入";
        NotInElement { text: String } => "that element does not hold {text:q80}", "该元素中没有{text:q80}";
        NotOnPage { text: String } =>
            "the page does not show {text:q80}; for text in a field or a frame, give its `id`", "页面上没有{text:q80}";

        NotAnAddress { url: String } =>
            "`url` {url:q100} is not a web address such as https://example.com/", "{url:q100}不是网址";
        BadAddress { url: String, error: String } =>
            "`url` {url:q100} is not a web address: {error}", "{url:q100}不是有效的网址（{error}）";
        NotTheWeb { scheme: String } =>
            "`url` must be an http or https address, not {scheme}:", "只能打开 http 或 https 网址，不能打开 {scheme}:";
        NotOpened { url: String, why: Fact } => "could not open {url}: {why}", "无法打开 {url}：{why}";
        NoAnswer { url: String, seconds: u64 } =>
            "could not open {url}: the server did not answer within {seconds} s", "无法打开 {url}：服务器 {seconds} 秒内没有响应";
        LeadsToBlocked { why: Fact } => "it leads to a blocked page: {why}", "它指向被拦截的页面：{why}";
        ErrorPage { why: Fact } =>
            "the browser's error page takes no input, and the page did not open: {why}", "页面没有打开，浏览器的错误页不能操作：{why}";
        NoSuchTab { tab: u32, count: usize } =>
            "there is no tab {tab}; `tab` is counted from 1 to {count}", "没有标签页 {tab}，目前共有 {count} 个";
        OnlyTab => "tab 1 is the only tab; navigate elsewhere instead", "不能关闭唯一的标签页";
        HandedTab { tab: u32 } => "tab {tab} is the user's own, and stays open", "标签页 {tab} 是你自己的，不会被关闭";
        Withheld { page: Fact } => "it was not allowed, and was not sent; {page}", "未获允许，没有发送；{page}";
        NoDialog => "no dialog is open", "当前没有对话框";
        NoLogin => "a sign-in takes `text` as user:password", "登录需要用户名和密码";
        LoginRejected { origin: String } =>
            "{origin} did not accept that user and password, and asks again", "{origin} 不接受该用户名和密码，要求重新输入";
        NoFile => "`path` is empty; name a file", "没有指明要上传的文件";
        TakesOneFile { element: Fact } => "{element} takes one file at a time", "{element}一次只能上传一个文件";
        ScriptStopped { fault: Fact } =>
            "{fault}, so its script was stopped; it may not work until it is loaded again",
            "{fault}，已停止它的脚本，可能需要重新加载才能使用";
        TabBlanked { fault: Fact, url: String } =>
            "{fault}, so a blank tab has taken its place; it was at {url:200}", "{fault}，已换成空白标签页，原网址为 {url:200}";

        NoWorkspace => "there is no workspace to upload from", "没有工作区，无法上传";
        OutsideWorkspace { path: String } => "`path` {path:q200} is outside the workspace", "{path:q200}不在工作区内";
        NoSuchFile { path: String } => "`path` {path:q200} is not a file in the workspace", "工作区中没有文件{path:q200}";
        FileNotCopied { path: String, error: String } =>
            "`path` {path:q200} could not be copied to where the browser sees it: {error}",
            "无法将{path:q200}复制到浏览器能访问的位置（{error}）";
        TakesNoFile { element: Fact } =>
            "{element} was clicked, but it opened no file chooser and is no drop zone",
            "已点击{element}，但它没有打开文件选择框，也不能拖入文件";

        NoSuchSecret { name: String, known: Vec<String> } =>
            "there is no secret named {name:q64}; this run has {known}", "没有名为{name:q64}的保密信息，本次运行只有 {known}";
        NoSecrets { name: String } =>
            "there is no secret named {name:q64}; this run has none", "没有名为{name:q64}的保密信息，本次运行未选用任何保密信息";
        SecretOnOtherHost { secret: String, hosts: Vec<String>, origin: String } =>
            "{secret} may be typed only on {hosts}, and this belongs to {origin}",
            "{secret} 只能在 {hosts} 上输入，而这里属于 {origin}";
        SecretWithoutHost { secret: String, hosts: Vec<String> } =>
            "{secret} may be typed only on {hosts}, and this belongs to a frame with no host of its own",
            "{secret} 只能在 {hosts} 上输入，而这个框架不属于任何网站";
        SecretInAddress =>
            "a secret is never put into an address; type it into a field on its own host", "保密信息不能放进网址，只能在指定网站的输入框中输入";
        SecretInOtherControl { element: Fact } =>
            "a secret is typed only into a text field, and {element} is none", "保密信息只能输入到文本框，而{element}不是文本框";
        SecretWithoutFocus =>
            "a secret is typed only into a text field, and none has the focus", "保密信息只能输入到文本框，但没有文本框获得焦点";
        SecretTooLong => "the field is too short for the text with its secret", "输入框容不下含有保密信息的文字";
        SecretDragged => "what would be dragged holds a secret", "要拖动的内容含有保密信息";
        SecretCopied => "what would be copied holds a secret", "要复制的内容含有保密信息";
        SecretPasted =>
            "the clipboard may hold a secret; copy something else, or type the text", "剪贴板中可能含有保密信息，不能粘贴";
        SecretUndone =>
            "undoing is off on a page where a secret was typed; type the text instead", "输入过保密信息的页面上不能撤销或重做";
    }
}

worded! {
    /// To a person who has taken the page over. None quotes their input, since it may be a secret.
    pub(crate) enum InputRefusal {
        Failed { fault: Fact } => "The page did not take the input: {fault}.", "页面没有接受输入：{fault}。";
        HandedBack => "The page has been handed back. Take over again to use it.", "页面已交还。如需操作，请再次接管。";
        Dialog { message: String } =>
            "The page opened a dialog: {message:q300}. Press Enter to accept it, or Escape to dismiss it.",
            "页面弹出了对话框：{message:q300}。按 Enter 确认，按 Esc 取消。";
        FileChooser =>
            "The page asks for a file, which cannot be chosen here. Attach it to the task for the agent to upload.",
            "页面要求选择文件，但这里无法选择。请把文件附加到任务中，由 Waymark 上传。";
        TooMany { most: usize } => "That is over the limit of {most} inputs at once.", "一次最多发送 {most} 个输入。";
        TooLong { most: usize } => "The text is over the limit of {most} characters.", "文字不能超过 {most} 个字符。";
        UnknownKey => "That key cannot be sent to the page.", "这个按键无法发送到页面。";
    }
}
