//! What an action did, and what else happened meanwhile.

use waymark_protocol::{Fact, worded};

use super::Mention;

worded! {
    pub(crate) enum Effect {
        Nothing => "nothing changed on the page", "页面没有变化";

        NowAt { url: String } => "now at {url:300}", "已到达 {url:300}";
        NowAtError { url: String, status: u16 } =>
            "now at {url:300}, which answered with status {status}", "已到达 {url:300}，返回的状态码为 {status}";
        NotOpened { url: String, why: Fact } => "could not open {url:300}: {why}", "无法打开 {url:300}：{why}";
        Headed { heading: String } => "it is headed {heading:q60}", "标题为{heading:q60}";
        TitledAs { title: String } => "it is titled {title:q60}", "页面名称为{title:q60}";
        Reloaded => "it loaded again, with no new text", "页面已重新加载，没有新的文字";
        ReloadedSaying { texts: Mention } => "it loaded again, and now says {texts}", "页面已重新加载，现在显示{texts}";
        LoadingStopped { seconds: u64 } =>
            "the server did not answer within {seconds} s, so loading was stopped", "服务器 {seconds} 秒内没有响应，已停止加载";
        NoEarlierPage => "this tab has no earlier page", "这个标签页没有上一页";
        RequestFailed { request: Mention, reason: Fact } =>
            "{request} failed with {reason}", "请求 {request} 失败：{reason}";
        RequestSent { request: Mention } => "{request} was sent", "已发出请求 {request}";
        RequestUnanswered { request: Mention } =>
            "{request} was sent, and no answer has come", "已发出请求 {request}，但没有收到响应";
        MessageSent => "a message was sent to the server", "已向服务器发出消息";
        StoredInBrowser => "the page changed what it keeps in the browser", "页面更改了保存在浏览器中的数据";
        RequestPending { request: Mention } => "{request} has not been answered yet", "请求 {request} 尚未得到响应";
        RequestsBlocked { hosts: Vec<Fact> } => "requests were blocked: {hosts}", "部分请求被拦截：{hosts}";
        EarlierWithheld { page: Fact } =>
            "what an earlier action would have sent was not allowed; {page}", "之前的操作要发送的内容未获允许；{page}";
        PageKept => "the page keeps its entries", "页面上已填写的内容仍在";
        PageRestored =>
            "the page was loaded again to show what the site really holds, so check its entries",
            "页面已重新加载，以显示网站上的真实内容，请核对已填写的内容";
        PageUntrue =>
            "the page could not be loaded again, and may show it as done", "页面无法重新加载，可能仍显示为已完成";

        TabOpened { tab: usize } => "a new tab opened, and tab {tab} is now the current one", "打开了新标签页，当前为标签页 {tab}";
        TabClosed { tab: usize } => "the tab closed, and tab {tab} is now the current one", "标签页已关闭，当前为标签页 {tab}";
        TabAsked { tab: usize } => "tab {tab} raised a dialog and is now the current one", "标签页 {tab} 弹出了对话框，已切换过去";
        TabPassed => "a new tab opened and closed again", "一个新标签页打开后又关闭了";
        TabReplaced { fault: Fact } => "{fault}, so a new tab has taken its place", "{fault}，已换成新的标签页";
        AlreadyInTab { tab: u32 } => "tab {tab} is already the current one", "当前已是标签页 {tab}";
        SwitchedTab { tab: u32, url: String } => "now in tab {tab}, at {url}", "已切换到标签页 {tab}，网址为 {url}";
        ClosedTab { tab: u32, current: usize } =>
            "closed tab {tab}, and tab {current} is now the current one", "已关闭标签页 {tab}，当前为标签页 {current}";

        DialogOpened { dialog: String, message: String } =>
            "a dialog opened ({dialog}): {message:q150}", "弹出了对话框：{message:q150}";
        DialogAccepted { dialog: String, message: String } =>
            "accepted the {dialog} {message:q60}", "已确认对话框{message:q60}";
        DialogDismissed { dialog: String, message: String } =>
            "dismissed the {dialog} {message:q60}", "已取消对话框{message:q60}";

        Filled { field: Fact, value: String } => "{field} now holds {value:q120}", "{field}现在是{value:q120}";
        AlreadyFilled { field: Fact, value: String } => "{field} already holds {value:q120}", "{field}本来就是{value:q120}";
        FilledOtherwise { field: Fact, value: String, wanted: String } =>
            "{field} now holds {value:q120}, not {wanted:q120}", "{field}现在是{value:q120}，而不是{wanted:q120}";
        NotFilled { field: Fact, value: String, wanted: String } =>
            "{field} still holds {value:q120}, not {wanted:q120}", "{field}仍是{value:q120}，而不是{wanted:q120}";
        NotSubmitted => "Enter was not pressed", "没有按回车键";
        CaretAt { line: usize, column: usize } =>
            "the caret is now at line {line}, column {column}", "光标现在位于第 {line} 行第 {column} 列";
        CaretMoved => "the caret moved", "光标已移动";
        FilledHidden { field: Fact } => "{field} now holds the hidden text", "{field}已填入隐藏的内容";
        AlreadyFilledHidden { field: Fact } => "{field} still holds the hidden text", "{field}仍是隐藏的内容";
        NotFilledHidden { field: Fact } =>
            "{field} did not take the hidden text as it was typed", "{field}没有原样接受隐藏的内容";
        MenuShown { element: Fact } => "{element} shows its menu", "{element}的菜单已展开";
        Picked { day: String } => "picked {day}", "已选择 {day}";
        PickedOtherwise { day: String, field: Fact, value: String } =>
            "picked {day}, but {field} now holds {value:q80}", "已选择 {day}，但{field}现在是{value:q80}";
        PickedInVain { day: String, field: Fact, value: String } =>
            "picked {day}, but {field} still holds {value:q80}", "已选择 {day}，但{field}仍是{value:q80}";
        SuggestionTaken { suggestion: String, field: Fact, value: String } =>
            "{suggestion:q60} was taken, and {field} holds {value:q80}", "已选用{suggestion:q60}，{field}为{value:q80}";

        ValueChanged { field: Fact, value: String } => "{field} now holds {value:q80}", "{field}现在是{value:q80}";
        StateChanged { element: Fact, state: Mention } => "{element} is now {state}", "{element}{state}";
        FocusMoved { element: Fact } => "the focus is now in {element}", "焦点已移到{element}";
        OverlayOpened => "an overlay opened", "打开了浮层";
        OverlayClosed => "the overlay closed", "浮层已关闭";
        CalendarShows { first: String, last: String } => "a calendar shows {first} to {last}", "日历显示 {first} 至 {last}";
        CalendarClosed => "the calendar closed", "日历已关闭";
        Appeared { texts: Mention } => "appeared: {texts}", "出现了{texts}";
        PageThenSaid { texts: Mention } => "the page says {texts}", "页面提示{texts}";
        Gone { texts: Mention } => "gone: {texts}", "{texts}已消失";
        Reordered { texts: Mention } => "the order of items changed, to: {texts}", "顺序变为{texts}";
        AppearedOutOfView { texts: Mention } => "appeared out of view: {texts}", "可见区域之外出现了{texts}";
        ShowedBriefly { texts: Mention } => "showed for a moment: {texts}", "短暂显示了{texts}";
        Painted => "a canvas was drawn on, which only a screenshot can show", "画布有变化，只能从截图中看到";
        Retitled { title: String } => "the title is now {title:q80}", "标题变为{title:q80}";
        Restyled => "something changed its look, and no text or state did", "只有外观变化，文字和状态都没变";

        LoadedUnasked { element: Fact } =>
            "{element} went away before the click, as it does when a list loads more by itself",
            "{element}在点击之前就消失了，列表可能已自动加载了更多内容";
        ClickedOften { times: u32 } => "clicked {times} times", "已点击 {times} 次";
        ClickedFewer { done: u32, times: u32, why: Fact } =>
            "stopped after click {done} of {times}, as {why}", "应点击 {times} 次，第 {done} 次后停止：{why}";
        ClickWasIdle => "that one changed nothing", "这次点击没有效果";
        ClickWasHeld => "what it sends is checked one click at a time", "它发送的内容需要逐次核准";

        Scrolled { what: Mention, way: Mention, pixels: u64 } =>
            "scrolled the {what} {way} by {pixels} px", "已将{what}{way}滚动 {pixels} 像素";
        ScrolledToEnd { what: Mention, way: Mention } => "the {what} does not scroll further {way}", "{what}无法再{way}滚动";
        PageScrolled { way: Mention, pixels: u64 } =>
            "the page scrolled {way} by {pixels} px", "页面{way}滚动了 {pixels} 像素";
        ElementScrolled { element: Fact } => "{element} scrolled", "{element}已滚动";
        PageGrew { pixels: u64 } => "the page grew by {pixels} px", "页面变长了 {pixels} 像素";

        Selected { text: String } => "{text:q120} is selected", "已选中{text:q120}";
        SelectedByKeys { characters: usize } =>
            "text is now selected ({characters} characters)", "已选中 {characters} 个字符";
        Copied { characters: usize } => "copied the selected text ({characters} characters)", "已复制选中的 {characters} 个字符";
        PutOnClipboard { text: String } =>
            "the page copied {text:q500} to the clipboard", "页面已将{text:q500}复制到剪贴板";
        Unselectable { text: String } => "the page lets nobody select {text:q80}", "页面不允许选中{text:q80}";

        AlreadyShows { text: String, within: Option<Mention> } =>
            "{text:q80} already shows{within}", "{text:q80}本来就已显示{within}";
        NowShows { text: String, within: Option<Mention> } => "{text:q80} now shows{within}", "{text:q80}已出现{within}";
        NeverShowed { text: String, seconds: String } =>
            "{text:q80} did not show within {seconds} s", "{seconds} 秒内没有出现{text:q80}";
        NeverChanged { seconds: String } => "the page did not change within {seconds} s", "页面在 {seconds} 秒内没有变化";
        WaitEndedEarly => "the wait ended early", "等待提前结束";

        AsksForFile => "it asks for a file; use `upload` on it", "页面要求选择文件，需要改用上传";
        FileGiven { name: String, element: Fact } => "gave {name:q100} to {element}", "已将{name:q100}上传到{element}";
        FileDropped { name: String, element: Fact } => "dropped {name:q100} on {element}", "已将{name:q100}拖放到{element}";
        Downloading { name: String, bytes: u64 } =>
            "{name:q255} is still downloading ({bytes} bytes so far)", "{name:q255}仍在下载（已收到 {bytes} 字节）";
        Downloaded { name: String, bytes: u64 } =>
            "downloaded {name:q255} ({bytes} bytes) into the workspace", "已将{name:q255}（{bytes} 字节）下载到工作区";
        DownloadFailed { name: String, cause: Fact } =>
            "the download of {name:q255} failed and left no file, as {cause}", "{name:q255}下载失败，没有留下文件：{cause}";
        MoreDownloads { count: usize } => "and {count} more downloads", "另有 {count} 个下载";
    }
}

worded! {
    pub(crate) enum DownloadFault {
        NoWorkspace => "there is no workspace", "没有工作区";
        CutShort => "it did not arrive whole", "文件不完整";
        NotSaved { error: String } => "it could not be saved: {error}", "无法保存（{error}）";
    }
}

worded! {
    /// What `find` and `read` say of their output.
    pub(crate) enum PageAnswer {
        NoMatch { text: String } => "no match for {text:q80}", "没有找到{text:q80}";
        NoMatchYet { text: String } =>
            "no match for {text:q80}; a scrolling box may load more as it is scrolled", "没有找到{text:q80}；滚动区域可能还有内容未加载";
        NoMatchInPart { text: String } =>
            "no match for {text:q80} in the part of this very large page that was searched", "页面过大，已搜索的部分中没有找到{text:q80}";
        ClosedMatches { count: usize, text: String } =>
            "closed sections that hold {text:q80}: {count}; click a section's control to open it", "有 {count} 个折叠的区域包含{text:q80}";
        OneMatch { text: String } => "1 match for {text:q80}", "找到 1 处{text:q80}";
        Matches { count: usize, text: String } => "{count} matches for {text:q80}", "找到 {count} 处{text:q80}";
        FirstMatches { count: usize, text: String, shown: usize } =>
            "{count} matches for {text:q80}; these are the first {shown}", "找到 {count} 处{text:q80}，列出了前 {shown} 处";
        Part { offset: usize, end: usize, total: usize } =>
            "characters {offset} to {end} of {total}; read on with offset={end}",
            "读取了第 {offset} 至 {end} 个字符，共 {total} 个";
        LastPartRead { offset: usize, end: usize } =>
            "characters {offset} to {end}; the page goes on, past the 150,000 elements or 800 levels that `read` takes in; `collect` reads a list whole",
            "读取了第 {offset} 至 {end} 个字符；页面超过 150,000 个元素或 800 层的上限，其余内容未读取";
        LastPart { offset: usize, end: usize, total: usize } =>
            "characters {offset} to {end} of {total}; this is the end", "读取了第 {offset} 至 {end} 个字符，共 {total} 个，已到结尾";
    }
}
