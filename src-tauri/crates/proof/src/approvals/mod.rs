//! Tells the controls that pay, order or delete from those that do not, by their words, names what they act on, and
//! says how far a yes reaches. It is pure.

mod consent;
mod labels;
mod prose;
mod record;
mod summary;
#[cfg(test)]
mod tests;
mod tool_names;

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Activation, Concern, ControlKind};
use waymark_text::amount::AMOUNTS;
use waymark_text::{fold, one_line, pattern};

pub use self::consent::Consent;
pub use self::prose::{of_instruction, of_question};
pub(crate) use self::record::is_toolbar;
pub use self::record::{Setting, row_of};
pub use self::tool_names::of_tool;

/// The traditional characters of the words that are looked for, each followed by its simplified form.
const TRADITIONAL: &str = "刪删訂订單单購购買买確确認认結结帳账賬账繳缴費费轉转儲储預预約约銷销註注號号錄录記记歷历\
    尋寻詢询篩筛選选條条車车繼继續续並并馬马搶抢團团無无復复將将這这筆笔項项檔档資资據据數数棄弃徹彻鍵键發发遞递貨货額额\
    碼码應应實实總总計计點点擊击鈕钮圖图標标紅红綠绿藍蓝黃黄閱阅讀读說说幫帮須须務务戶户郵邮開开關关會会員员贈赠賞赏匯汇\
    現现機机請请嗎吗們们後后態态狀状詳详細细設设統统麼么過过濾滤對对較较準准則则規规問问題题聯联絡络評评論论訊讯紀纪價价間间張张個个種种運运稅税優优減减僅仅擇择獲获創创";

static CLOCKS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+:\d\d(:\d\d)?|\d+_?(s\b|秒|分)"));

/// What setting off this control would do.
pub fn of_control(control: &Activation) -> Option<Concern> {
    let named = control.labels.iter().find_map(|label| labels::concern(label, control.kind));
    let only_agrees = control.kind != ControlKind::Option && control.labels.iter().any(|label| labels::agrees(label));
    named.or_else(|| of_question(&control.surroundings).filter(|_| only_agrees))
}

/// Whether a label is wholly a command, apart from an amount or a count. It waits whatever any model says.
pub fn is_plain_command(control: &Activation) -> bool {
    control.labels.iter().any(|label| labels::is_plain(label, control.kind))
}

/// What dropping something on this control would do.
pub fn of_drop(zone: &Activation) -> Option<Concern> {
    zone.labels.iter().any(|label| labels::is_bin(label)).then_some(Concern::Delete)
}

/// What a yes was given to: the control's words and the amounts around it, whatever any countdown shows.
pub fn meaning(control: &Activation) -> Vec<String> {
    let around = plain(&control.surroundings);
    let amounts = AMOUNTS.find_iter(&around).map(|amount| amount.as_str().to_owned());
    control.labels.iter().map(|label| CLOCKS.replace_all(label, "").into_owned()).chain(amounts).collect()
}

/// Whether an answer in words is a plain yes.
pub fn is_yes(answer: &str) -> bool {
    ["y", "yes", "是", "是的", "同意", "批准"].contains(&plain(answer).as_str())
}

/// Whether it also allows the rest of the same kind.
pub fn is_yes_to_all(answer: &str) -> bool {
    ["a", "all", "全部"].contains(&plain(answer).as_str())
}

pub fn is_no(answer: &str) -> bool {
    ["", "n", "no", "否", "不"].contains(&plain(answer).as_str())
}

/// In lower case and simplified characters, with single spaces.
fn plain(text: &str) -> String {
    static PAIRS: LazyLock<Vec<char>> = LazyLock::new(|| TRADITIONAL.chars().collect());
    let simplified = |c: char| PAIRS.chunks(2).find(|pair| pair[0] == c).map_or(c, |pair| pair[1]);
    one_line(&fold(text)).chars().map(simplified).collect()
}
