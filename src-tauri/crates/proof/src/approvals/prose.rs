//! Whole sentences: what a dialog or a form asks, and what is said of a click on a drawing.

use std::sync::LazyLock;

use regex::Regex;
use waymark_protocol::{Concern, ControlKind};
use waymark_text::amount::AMOUNT;
use waymark_text::pattern;

use super::{labels, plain};

/// News of what is over, and mentions that ask for nothing.
static BESIDE_THE_POINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:delete|remove)_(?:[^_]+_){0,3}(?:filters?|cookies)|(?:you_can|you_may|how_to|sign_in_to|log_in_to)_(?:[^_]+_){0,2}?(?:delete|remove|pay|buy)
        |(?:payment|order|purchase)_(?:was_|is_|has_been_)?(?:successful|received|complete|confirmed|placed|failed)[^.]*
        |(?:删除|移除|支付|付款|下单|购买)(?:成功|失败|完成|方式|记录|须知)|已(?:成功|被)?(?:删除|移除|支付|付款|下单|购买)|(?:删除|移除).{0,4}(?:筛选|条件)",
    )
});

static QUESTIONS: LazyLock<[(Concern, Regex); 3]> = LazyLock::new(|| {
    let delete = r"\b(?:delete|deleting|deletion|erase|remove|destroy)\b|\bbe_(?:permanently_)?(?:deleted|erased|removed)
        |empty_the_(?:trash|bin)|to_the_(?:trash|bin)|cancel_(?:this|your|the)_(?:order|booking|subscription)
        |删除|移除|销毁|注销账|清空(?:回收站|所有|全部)|取消(?:该|此)?订单";
    let pay = format!(
        r"\b(?:pay|charged?|payment|transfer|amount_due)\b.{{0,40}}(?:{AMOUNT})|be_charged|^payment\b|\bpay\b[^.]{{0,40}}\?
        |(?:confirm|complete|authori[sz]e|with|make)_(?:the_|this_|your_)?payment|card_number|\bcv[vc]\b|cc-number
        |(?:支付|付款|应付|实付|扣款|扣除|转账).{{0,12}}(?:{AMOUNT})|(?:确认|确定|是否|即将|将).{{0,12}}(?:支付|付款|扣款|转账)|支付密码|(?:银行|信用)卡号"
    );
    let order = r"(?:place|submit|confirm|complete)_(?:the_|this_|your_|an_|my_)?(?:order|purchase|booking|reservation|subscription)\b
        |\b(?:buy|purchase)\b[^.]{0,60}\?|(?:^|want_to_)(?:order|book)_[^.]{0,60}\?
        |(?:确认|确定|是否|即将).{0,12}(?:下单|购买|订购|预订)|(?:提交|确认|送出)(?:该|此)?订单";
    [(Concern::Delete, pattern(delete)), (Concern::Pay, pattern(&pay)), (Concern::Order, pattern(order))]
});

/// What is clicked, and what for.
static AIMS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\b(?:click|press|tap|hit)(?:ing)?\b|点击|单击|双击|点按|点一下|按下)([^,.;。]+)|\b(?:to|will)_((?:pay|delete)\b[^,.;]*)",
    )
});
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\b(?:on|red|green|blue|orange|yellow|black|white|gr[ae]y|big|large|small|drawn|button|icon|label+ed|that_says)\b|^_*the\b|\bon_the\b
        |["'“”‘’「」]|按钮|图标|.色|的|[以来]"#,
    )
});
static PURPOSE: LazyLock<Regex> = LazyLock::new(|| pattern(r"_(?:in_order_to|to|so|before|then)_.*"));
static DROP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\bdrag\b.*\b(?:to|into|onto)_|拖.*[到至入进])(.+)"));

/// What saying yes to this text would do.
pub fn of_question(text: &str) -> Option<Concern> {
    let text = plain(text);
    let text = BESIDE_THE_POINT.replace_all(&text, " ");
    QUESTIONS.iter().find(|(_, asks)| asks.is_match(&text)).map(|(concern, _)| *concern)
}

/// Whether it asks anything, in whatever language.
pub fn asks(text: &str) -> bool {
    text.contains(['?', '？']) || of_question(text) == Some(Concern::Delete)
}

/// What an action does, going by a description such as "click the red Pay button".
pub fn of_instruction(text: &str) -> Option<Concern> {
    let text = plain(text);
    let aims = AIMS.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2))).map(|aim| aim.as_str());
    let named = |aim: &str| {
        let purpose = aim.rsplit_once(" to ").map(|(_, purpose)| purpose);
        let purpose = purpose.filter(|purpose| purpose.starts_with("pay") || purpose.starts_with("delete"));
        let aim = PURPOSE.replace(aim, "");
        let mut pieces = FILLER.split(&aim).map(|piece| piece.trim().trim_start_matches("the ")).chain(purpose);
        pieces.find_map(|piece| labels::concern(piece, ControlKind::Button))
    };
    let is_binned = DROP.captures(&text).is_some_and(|found| labels::is_bin(&found[1]));
    let ordered = labels::concern(&text, ControlKind::Button);
    ordered.or_else(|| aims.into_iter().find_map(named)).or(is_binned.then_some(Concern::Delete))
}
