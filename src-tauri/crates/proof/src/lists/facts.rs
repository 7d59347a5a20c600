//! How much of a list was read, and why no more.

use waymark_protocol::{Fact, ListSummary, worded};

worded! {
    /// Why a list is only a part.
    pub enum ListGap {
        LaterPages => "later pages were not read", "后面的页没有读取";
        MoreToLoad => "more rows can be loaded", "还有更多行可以加载";
        Unscrolled => "it was not scrolled to its end", "没有滚动到列表末尾";
        EarlierRows => "its start was not read", "列表开头没有读取";
        Skipped => "rows in between may have been skipped", "中间可能有行被跳过";
        Truncated => "the page holds more than one look takes in", "页面内容超出了一次能读取的上限";
        Miscount { total: u32 } => "its end was reached, but the site says that it has {total} rows", "已读到末尾，但网站显示共有 {total} 行";
        Shifted { from: u32, to: u32 } => "its total went from {from} to {to} while it was read", "读取期间总数从 {from} 变成了 {to}";
        Repeats => "its pager led to a page that was read before", "翻页后回到了已经读过的页";
        Full { rows: usize, megabytes: usize } => "a list holds at most {rows} rows and {megabytes} MB", "一个列表最多容纳 {rows} 行、{megabytes} MB";
        Enough { rows: u32 } => "only {rows} rows were asked for", "只要求读取 {rows} 行";
        Interrupted => "the person stepped in", "你中途介入了";
        Stopped => "the run was stopped", "运行被停止";
        OwnFile => "the run wrote this file itself", "这个文件是本次运行自己写的";
        Outdated => "something was changed on that site after it was read", "读取之后，该网站上的内容有过更改";
        NoOwnPages => "its rows have no links to pages of their own", "各行没有指向详情页的链接";
        Unopened { count: usize, cause: Option<Fact> } => "the own pages of {count} rows were not read{cause}", "有 {count} 行的详情页没有读取{cause}";
        Because { cause: Fact } => " ({cause})", "（{cause}）";
    }
}

worded! {
    enum ListExtent {
        OneRow => "1 row", "1 行";
        Rows { rows: u32 } => "{rows} rows", "{rows} 行";
        OfTotal { rows: u32, total: u32 } => "{rows} of {total} rows", "{rows} 行（共 {total} 行）";
        Complete { count: Fact } => "{count}, complete", "{count}，完整";
        Part { count: Fact, gap: Fact } => "{count}, a part: {gap}", "{count}，不完整：{gap}";
    }
}

/// Such as `40 of 74 rows`.
pub fn count(list: &ListSummary) -> Fact {
    Fact::from(match (list.rows, list.total) {
        (rows, Some(total)) if rows != total => ListExtent::OfTotal { rows, total },
        (1, _) => ListExtent::OneRow,
        (rows, _) => ListExtent::Rows { rows },
    })
}

/// Such as `40 of 74 rows, a part: later pages were not read`.
pub fn extent(list: &ListSummary) -> Fact {
    Fact::from(match list.gap.clone() {
        None => ListExtent::Complete { count: count(list) },
        Some(gap) => ListExtent::Part { count: count(list), gap },
    })
}
