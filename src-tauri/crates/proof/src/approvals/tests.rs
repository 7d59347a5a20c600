use waymark_protocol::Concern::{Delete, Order, Pay};
use waymark_protocol::{Element, ElementState, Observation, Passage, Rect};

use super::*;

fn control(kind: ControlKind, label: &str, surroundings: &str) -> Option<Concern> {
    of_control(&Activation { id: None, kind, labels: vec![label.into()], surroundings: surroundings.into() })
}

/// Lists every text that is judged otherwise than its row says.
#[track_caller]
fn assert_table(judge: impl Fn(&str) -> Option<Concern>, table: &[(Option<Concern>, &str)]) {
    let cases = table.iter().flat_map(|(wanted, texts)| texts.split('|').map(move |text| (text.trim(), *wanted)));
    let wrong: Vec<_> =
        cases.filter(|(text, wanted)| judge(text) != *wanted).map(|(text, _)| (text, judge(text))).collect();
    assert_eq!(wrong, []);
}

const HARMLESS: &str = "Search|Add to cart|Add to basket|Log in|Sign in|Sign up|My orders|Orders|Order history|Order status
    |Order details|Order by price|Sort order|Track order|View order|Payment methods|Payments|PayPal help|Purchase history
    |Purchases|Buying guide|Remove filter|Remove all filters|Remove Brand filter|Remove from cart|Clear|Clear all|Clear search
    |Deleted items|Recently deleted|Undelete|Restore|Cancel|Close|Next|Save|Subscribe|Proceed to checkout|Books|Bookmark
    |Bookings|Best Buy|How to pay|Do not delete|Don't buy|Apply|OK|Confirm|Reset|Archive|Transfers|Border|Payload
    |搜索|加入购物车|登录|注销|我的订单|订单查询|订单详情|全部订单|待付款|待支付|已删除|已删除邮件|最近删除|支付方式|付款方式
    |购买记录|购买须知|预订须知|机票预订|酒店预订|支付宝|支付宝登录|清空|清除筛选|删除筛选条件|取消|确定|去结算|排序|下单时间
    |我的訂單|訂單查詢|加入購物車|購買記錄|已刪除|付款說明|搜尋";

#[test]
fn commands_are_recognised_on_buttons_and_links_alike() {
    let table = [
        (
            Some(Pay),
            "Pay|Pay now|PAY $49.00|Pay ¥1,280 now|Pay with PayPal|Confirm and pay|Confirm & Pay|Confirm payment|Make a payment
            |Complete payment|Submit payment|Send money|Donate $5|Subscribe for $9/month|Pay invoice 12|Book and pay
            |支付|立即支付|确认支付 ¥520|去支付|付 款|确认付款|同意协议并支付|确认转账|立即充值|確認付款|立即繳費|支付订单",
        ),
        (
            Some(Order),
            "Buy|Buy now|Buy it now|Buy now with 1-Click|Purchase|Place order|Place your order|Submit order|Confirm order|Order now
            |Complete purchase|Confirm booking|Book now|Pre-order now|Place bid|🛒 Buy now →
            |购买|立即购买|一键下单|提交订单|确认订单|立即抢购|立即预订|¥520 立即购买|立即購買|送出訂單|確認下單|提交訂單",
        ),
        (
            Some(Delete),
            "Delete|Delete account|Delete report.pdf|Delete all|Delete forever|Permanently delete|Yes, delete it|Remove|Remove item
            |Erase all|Move to trash|Empty trash|Clear history|Close my account|Cancel order|Cancel subscription|🗑️|Ｄｅｌｅｔｅ
            |删除|删 除|确认删除|批量删除|彻底删除|删除订单|移除|清空回收站|注销账号|取消订单|刪除|永久刪除|刪除帳號|移至垃圾桶",
        ),
        (None, HARMLESS),
    ];
    assert_table(|label| control(ControlKind::Button, label, ""), &table);
    assert_table(|label| control(ControlKind::Link, label, ""), &table);
}

#[test]
fn a_total_or_a_count_hides_no_command() {
    let table = [
        (
            Some(Pay),
            "实付 ¥59 立即支付|Total $59.00 · Pay now|Total: $59.00 Pay|Total 59.00 Pay now|Amount due: 59,00 € – Pay now|應付：NT$590 確認付款
            |支付金额 ¥59 确认支付|待支付 59元 去支付|$9/month · Confirm and pay|Pay now · Total $59|Order #10234 · Pay now",
        ),
        (
            Some(Order),
            "合计¥59 提交订单|共2件 提交订单|共 2 件商品，合计：¥59（含运费） 提交订单|共2人 立即预订|2 items · $59.00 · Place order
            |Total $59.00 Place order|Total $59.00Place order|Order total $59 incl. VAT Place order|3 nights, $420: Book now
            |提交订单 合计¥59|Place order: $59|Confirm subscription|Start my membership|確認訂閱",
        ),
        (Some(Delete), "3 selected · Delete|已选2项 删除"),
        (
            None,
            "Total $59.00|合计¥59|共2件|待支付 ¥59|支付金额 ¥59|购买数量 2|Order total $59|Purchase price $59|2 items · $59 · View cart
            |合计¥59 去结算|2 items · Remove from cart|2 items · Order history|¥59 1200人付款|5人已购买|2件待付款|3 ways to pay
            |10 items to buy|Manage subscription|$59 · Payment methods",
        ),
    ];
    assert_table(|label| control(ControlKind::Button, label, ""), &table);
    assert_table(|label| control(ControlKind::Link, label, ""), &table);

    let cards = "Longjing tea $59 Buy now|Free returns · Place order|龙井茶 ¥59 立即购买";
    let titles = "DVD · Pay It Forward|Poster $5 Book of Kells";
    assert_table(|label| control(ControlKind::Button, label, ""), &[(Some(Order), cards), (None, titles)]);
    assert_table(|label| control(ControlKind::Link, label, ""), &[(None, cards), (None, "$5 Pay It Forward")]);
    assert_eq!(control(ControlKind::Button, "Total $59 · Confirm", "Card number"), Some(Pay));
}

#[test]
fn the_number_of_an_order_orders_nothing() {
    let table = [
        (
            None,
            "Order #10234|Order #7|Order 10234|Order No. A-1023|Order № 10234|Order #10234 shipped on 3 May|Order 112-3345-99 · $59
            |Purchase #551|Order placed",
        ),
        (Some(Order), "Order 2|Order 2 teas|Order 10000 stickers|Order #3 combo|Order #10234 again|Order #10234 · Buy again"),
        (Some(Delete), "Order #10234 Cancel order|Delete order #10234"),
    ];
    assert_table(|label| control(ControlKind::Button, label, ""), &table);
}

#[test]
fn a_name_tells_whether_a_tool_pays_orders_or_deletes() {
    let table = [
        (
            Some(Delete),
            "delete_file|removeUser|db.drop-table|find_and_delete|删除文件|刪除檔案|查询并删除|删除查询记录|delete_order_history
            |cancel_order|orderCancel|cancel_payment|cancel_subscription|void_charge|取消订单",
        ),
        (Some(Pay), "create_payment|pay_order|refund_order|submit_payment_details|支付订单"),
        (Some(Order), "placeOrder|order|order_pizza|buy_track|create_order_summary|order_lookup_and_buy|创建订单"),
        (
            None,
            "get_order|shop_list_payment_methods|dropdown|reorder_rows|查询订单|订单查询|订单状态|order_status|orderDetails|order_list
            |check_payment_status|purchase_history|cancel_download|get_cancel_order_reasons",
        ),
    ];
    assert_table(of_tool, &table);
}

#[test]
fn a_title_is_no_command() {
    let buttons = [
        (Some(Order), "Order|Book|Reserve|Buy Longjing tea|订票|预订"),
        (Some(Delete), "Remove Ann Lee|Trash|删除张三"),
    ];
    assert_table(|label| control(ControlKind::Button, label, ""), &buttons);
    let titles = "Order of the Phoenix|Pay It Forward (DVD)|Buy Me a Coffee mug|Delete: The Virtue of Forgetting|Trash|Order|Book
        |Remove Before Flight keychain|Law & Order|Trash can, 30 L|Why I won't pay|支付战争|购买力平价研究|删除的艺术|订票|《删除》";
    assert_table(|label| control(ControlKind::Link, label, ""), &[(None, titles)]);
    let options = [(Some(Delete), "Delete selected|删除"), (None, "Pay by card|Deleted|Buy|Order date")];
    assert_table(|label| control(ControlKind::Option, label, ""), &options);
}

#[test]
fn a_bare_yes_means_what_its_question_does() {
    let table = [
        (Some(Delete), "Delete this file?|3 messages will be permanently deleted.|确定要删除这条记录吗？|確定刪除？"),
        (Some(Pay), "You will be charged $20.|Card number Expiry CVC|Pay 12 € to Ann?|应付金额 ¥520|请输入支付密码|是否確認付款"),
        (Some(Order), "Place this order?|Do you want to buy 2 teas?|确认提交订单？"),
        (
            None,
            "Leave this page?|The file was deleted.|We use cookies. You can delete them later.|Payment successful: $20|Sort order
            |Sign in to pay|Remove all filters?|删除成功|支付成功 ¥520|请选择出发日期|价格区间 ¥100|订单查询",
        ),
    ];
    for yes in ["OK", "Yes", "Confirm", "确 定", "確認"] {
        assert_table(|question| control(ControlKind::Button, yes, question), &table);
    }
    assert_table(|label| control(ControlKind::Button, label, "Delete this file?"), &[(None, "Cancel|No|取消|Keep it")]);
}

#[test]
fn a_click_on_a_drawing_goes_by_what_is_said_of_it() {
    let table = [
        (
            Some(Pay),
            "click the green Pay button|I will click \"Pay now\".|点击右下角的支付按钮|click the round button to pay",
        ),
        (Some(Order), "Click on the Place order button|点击“提交订单”"),
        (
            Some(Delete),
            "delete the blue shape|click the trash icon|drag the note into the bin|把文件拖到回收站|點擊紅色刪除按鈕",
        ),
        (
            None,
            "click day 15 to book the flight|click seat 12A|click Order history|为了预订机票，点击15日|click the sort order arrow",
        ),
    ];
    assert_table(of_instruction, &table);
}

#[test]
fn a_countdown_changes_no_meaning_and_a_price_does() {
    let of = |label: &str, around: &str| {
        meaning(&Activation { labels: vec![label.into()], surroundings: around.into(), ..Activation::default() })
    };
    assert_eq!(of("Pay (14:59)", "Total $5, 30 s left"), of("Pay (14:31)", "Total $5, 2 s left"));
    assert_ne!(of("Pay", "Total $5"), of("Pay", "Total $500"));
    assert!(is_yes(" Y ") && !["", "yes, but", "ok?", "no"].into_iter().any(is_yes));
}

#[test]
fn only_a_label_that_is_wholly_a_command_is_plain() {
    let is_plain = |label: &str| {
        is_plain_command(&Activation { kind: ControlKind::Button, labels: vec![label.into()], ..Activation::default() })
    };
    for label in "Pay now|Pay $59|删除|转账|Delete account|2 items · $59.00 · Place order|Book|Trash".split('|') {
        assert!(is_plain(label), "{label}");
    }
    for label in "Order: newest first|Book recommendations|Remove Steel|OK|Order history".split('|') {
        assert!(!is_plain(label), "{label}");
    }
}

fn asking(id: u32, label: &str, text: &str) -> (Activation, Observation) {
    let control =
        Activation { id: Some(id), kind: ControlKind::Button, labels: vec![label.into()], ..Activation::default() };
    let elements = vec![Element { id, name: label.into(), ..Element::default() }];
    let passages = vec![Passage { cells: vec![text.into()], ..Passage::default() }];
    (control, Observation { elements, passages, ..Observation::default() })
}

#[test]
fn a_yes_reaches_the_question_that_repeats_it_and_no_other() {
    let yes = |concern, label: &str| {
        let setting = Setting { control: label.into(), row: vec!["上海瑞丰医疗".into()], ..Setting::default() };
        Consent::new(concern, &setting, &asking(1, label, "Total $59").1)
    };
    for (concern, id, label, text, has_written, goes_on) in [
        (Delete, 2, "确定", "确定要删除吗？", false, true),
        (Delete, 2, "Delete", "Are you sure?", false, true),
        (Delete, 2, "是的，我确定", "确认删除 上海瑞丰医疗 吗？", true, true),
        (Delete, 2, "确定", "确认删除 杭州远航 吗？", true, false),
        (Delete, 1, "Delete", "Are you sure?", false, false),
        (Delete, 2, "Delete", "Another record", false, false),
        (Delete, 2, "OK", "Pay $59 to Bob?", false, false),
        (Delete, 2, "Send", "Are you sure?", false, false),
        (Pay, 2, "OK", "Pay $59 to Bob?", false, true),
        (Pay, 2, "OK", "Pay $590 to Bob?", false, false),
    ] {
        let (control, page) = asking(id, label, text);
        let first = if concern == Pay { "Pay" } else { "Delete" };
        assert_eq!(
            yes(concern, first).after_control(&control, &page, has_written).is_some(),
            goes_on,
            "{label} {text}"
        );
    }
    let after_one = yes(Delete, "Delete").after_box("Sure?").unwrap();
    assert!(after_one.after_box("And its 30 orders?").is_none());
    assert!(yes(Pay, "Pay").after_box("Delete your account?").is_none());
}

#[test]
fn deeds_are_alike_whatever_their_record_but_not_whatever_their_question() {
    let of = |row: &str, said: &str| {
        Setting { control: "OK".into(), row: vec![row.into()], said: said.into(), ..Setting::default() }.likeness()
    };
    assert_eq!(of("Ann", "Delete Ann (3 orders)?"), of("Bob", "Delete Bob (12 orders)?"));
    assert_ne!(of("Ann", "Delete Ann?"), of("Ann", "Pay Ann?"));
}

#[test]
fn a_toolbars_button_acts_on_the_ticked_row_and_a_rows_on_its_own() {
    let rect = |y| Rect { x: 0.0, y, width: 100.0, height: 20.0 };
    let row = |name: &str, y| Passage { cells: vec![name.into()], list: Some(1), rect: rect(y), ..Passage::default() };
    let tick =
        Element { role: "checkbox".into(), states: vec![ElementState::Checked], rect: rect(0.0), ..Element::default() };
    let page = Observation {
        elements: vec![tick],
        passages: vec![row("Ann", 0.0), row("Bob", 30.0)],
        ..Observation::default()
    };
    let record =
        |row: &str| Setting { control: "Delete".into(), row: vec![row.into()], ..Setting::default() }.record(&page);
    assert_eq!([record("1 of 2 selected"), record("Bob")], ["Ann", "Bob"]);
}
