//! What `collect` and `query` say.

use waymark_protocol::{Fact, worded};

worded! {
    pub enum ListWork {
        Collected { name: String, extent: Fact } => "[{name}] list of {extent}", "列表 {name}：{extent}";
        NoList => "there is no list on this page; `read` gives its text", "页面上没有列表";
        Gave { rows: usize } => "rows in the result: {rows}", "查询结果共 {rows} 行";
        FromPart { name: String, extent: Fact } => "{name} has {extent}", "列表 {name}：{extent}";
        PassedOver { words: Vec<String> } => "{words:q} counted as no value", "{words:q}未作为数值计入";
        NothingCollected => "there is no list yet; call collect first", "还没有列表，应先采集";
        TooSlow { seconds: u64 } => "the query was ended at its limit of {seconds} s", "查询达到 {seconds} 秒的时限，已被终止";
        Broke => "the query could not be run", "查询无法执行";
        NotATable => "`path` must end in .xlsx or .csv", "文件名须以 .xlsx 或 .csv 结尾";
        Exists { path: String } => "\"{path:120}\" exists already; choose another name", "“{path:120}”已存在，请换一个文件名";
        Saved { path: String } => "saved as \"{path:120}\"", "已保存为“{path:120}”";
    }
}
