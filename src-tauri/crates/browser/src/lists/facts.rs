use waymark_protocol::{ElementId, Fact, worded};

worded! {
    /// Why a list could not be read further.
    pub(crate) enum PagingFault {
        NotInList { id: ElementId } => "[{id}] is in no list", "[{id}] 不在任何列表中";
        Lost => "the list is no longer on the page", "页面上已找不到该列表";
        NoWay => "the list has other pages, and no control was found that leads to them", "列表还有其他页，但没有找到可翻页的控件";
        NoNewRows => "its pager was pressed, and no other rows came", "点击翻页后没有出现新的行";
        StillLoading => "the page says that it is loading more rows, and none came", "页面显示正在加载，但没有出现新的行";
        SaysItFailed => "the page says that rows could not be loaded", "页面显示有数据加载失败";
        PagerElsewhere => "its pager is in another frame, so its pages have to be turned one by one", "翻页控件在另一个框架中，需要逐页翻看";
        Skipped => "scrolling passed over some of its rows", "滚动时跳过了部分行";
        TooSlow { seconds: u64 } => "its next rows did not come within {seconds} s", "{seconds} 秒内没有加载出后续的行";
        RequestFailed { why: Fact } => "the request for its next rows failed ({why})", "加载后续行的请求失败（{why}）";
        Pager => "the pager", "翻页控件";
    }
}
