//! What the words around a write give away. Whatever they leave open goes to the examiner, or to a fresh load.

use std::sync::OnceLock;

use regex::Regex;
use waymark_text::{fold, is_unspaced, pattern};

#[derive(Clone, Copy)]
pub(super) enum Words {
    /// A control or a field that narrows what is shown.
    Search,
    Preview,
    SignIn,
    /// A control or heading that opens or closes an account.
    Account,
    /// A control that shows further rows.
    More,
    /// A control that keeps what a form holds.
    Keep,
    /// A control, heading or address of a form that makes something new, and is blank again afterwards.
    Make,
    /// A control that sends a form, to whatever end.
    Submit,
    Remove,
    Undo,
    /// A message that says no.
    Failure,
    /// So plainly that the message needs no marking.
    PlainFailure,
    /// Enough to make an alert a no.
    Negation,
    /// It went well, or is going well.
    Success,
    /// The name of an operation that reads, unless it also has a word that writes.
    Read,
    /// The same of the end of an address, where `list` or `read` may as well write.
    ReadAt,
    Write,
    /// An address that is told of what visitors do.
    Tracking,
    /// A place in storage for what is not sent yet, or for how the page is laid out.
    Scratch,
}

impl Words {
    const COUNT: usize = Self::Scratch as usize + 1;

    pub fn are_in(self, text: &str) -> bool {
        static COMPILED: [OnceLock<Regex>; Words::COUNT] = [const { OnceLock::new() }; Words::COUNT];
        COMPILED[self as usize].get_or_init(|| pattern(self.source())).is_match(&spelled_out(text))
    }

    fn source(self) -> &'static str {
        match self {
            Self::Search => {
                r"^(?:quick_|advanced_|apply_|clear_|reset_|type_to_)?(?:search|find|filters?|look_?up|sort|keywords?)\b
                |^(?:高级|快速|请?输入.{0,8})?(?:搜索|搜尋|查询|查詢|查找|筛选|篩選|过滤|排序|检索|关键[词字])|(?:搜索|查询|筛选)$"
            }
            Self::Preview => r"^(?:show_)?preview\b|^预览|^預覽",
            Self::SignIn => r"\b(?:sign|log)_?(?:in|on|out|off)\b|\bauthenticate\b|登[录錄入陆出]",
            Self::Account => r"\b(?:account|register|registration|sign_?up|join)\b|注[册销]|[账帐][号户]",
            Self::More => r"\b(?:next|more|older|page|all)\b|下一?[页頁]|更多|全部",
            Self::Keep => r"\b(?:save|update|apply|change|rename|replace|set)\b|保存|儲存|更新|修改|更改|应用|替换",
            Self::Make => {
                r"\b(?:add|new|create|compose|send|post|reply|comment|invite|register|book|buy|pay|checkout|transfer)\b
                |添加|新[增建]|增加|创建|加入|发[送表]|回复|评论|邀请|注册|报名|预[订约]|购买|支付|下单|转账"
            }
            Self::Submit => r"\b(?:submit|confirm|ok|done|publish)\b|提交|确[定认]|完成",
            Self::Remove => r"\b(?:delete|remove|trash|discard|archive)\b|删除|刪除|移除|归档",
            Self::Undo => r"^(?:undo|revert)\b|^撤[销回]",
            Self::Failure => {
                r"\b(?:error|fail(?:ed|ure)?|invalid|denied|rejected|declined|forbidden|unauthori[sz]ed|expired|unable)\b
                |\b(?:cannot|can_?t|could_?n_?o?t|went_wrong|try_again|is_required|already|in_use)\b
                |\bnot_(?:be_|been_)?(?:saved|sent|allowed|permitted|valid|added|updated|deleted)\b
                |失[败敗]|错误|錯誤|出错|[无無][法效权]|不能|未能|未保存|不正确|不合法|已存在|必填|已过期|请重试|拒绝
                |\b(?:unsuccessful|not_successful)\b|[未不]成功|不允许|没有权限|(?:权限|余额|库存)不足|已被占用|已失效
                |(?:系统|网络|服务器?)(?:异常|繁忙)|(?:请求|登录|连接)超时|稍后[再重]试"
            }
            Self::PlainFailure => {
                r"^(?:error|failed_to|unable_to|sorry|something_went_wrong|(?:access|permission)_denied)\b
                |\b(?:could_?n_?o?t|cannot|was_not|were_not)_(?:be_)?(?:saved?|sen[dt]|add(?:ed)?|updated?|deleted?)\b
                |\b(?:save|update|request)_failed\b|^(?:错误|抱歉)|无法保存|稍后[再重]试
                |(?:保存|提交|添加|新增|创建|更新|修改|删除|发送|操作)(?:失败|[未不]成功)"
            }
            Self::Negation => r"\b(?:no|not|only|must|too|please|sorry|out)\b|n_t\b|[不没未无请]",
            Self::Success => {
                r"\b(?:success(?:ful(?:ly)?)?|saved|updated|added|created|sent|deleted|removed|thanks?)\b
                |\b(?:saving|sending|done|received|submitted|placed|booked|confirmed|completed?|changed)\b
                |成功|已(?:保存|更新|添加|创建|发送|删除|提交|修改|完成)|谢|正在"
            }
            Self::Read => {
                r"^(?:read|get|list|fetch|find|query|load|count|validate|on_?change|autocomplete|suggest|poll|ping)\b
                |\b(?:search|preview|get)\b"
            }
            Self::ReadAt => {
                r"^(?:get|fetch|find|query|load)_|\b(?:search|preview|autocomplete|suggest(?:ions)?|lookup|on_?change)\b"
            }
            Self::Write => {
                r"\b(?:create|write|save|update|delete|remove|unlink|set|add|insert|put|send|mark|submit|replace|modify)\b"
            }
            Self::Tracking => {
                r"\b(?:analytics|telemetry|beacons?|metrics|sentry|rum|track|heartbeat)\b|\b[gj]_collect$"
            }
            Self::Scratch => r"\b(?:session|drafts?|recent|history|cache|scroll|token|unsaved)\b",
        }
    }
}

/// Folded words with single spaces, also of a name such as `getUser_list`. Chinese buttons are often spaced out.
fn spelled_out(text: &str) -> String {
    let (mut parted, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if last.is_lowercase() && letter.is_uppercase() {
            parted.push(' ');
        }
        parted.push(letter);
        last = letter;
    }
    let folded = fold(&parted);
    let words = folded.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(String::new(), |text, word| {
        let is_joined = text.is_empty() || (text.ends_with(is_unspaced) && word.starts_with(is_unspaced));
        text + if is_joined { "" } else { " " } + word
    })
}
