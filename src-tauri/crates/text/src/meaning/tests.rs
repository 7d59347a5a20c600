use super::Meaning::{self, *};

/// Each meaning, with labels that have it and labels that do not.
const EXAMPLES: [(Meaning, &str, &str); Meaning::COUNT] = [
    (
        Lead,
        "Yes pay|OK pay|Please pay|Confirm pay|I agree pay|Accept pay|Review pay|Save pay|Continue pay|Submit pay
        |Book and pay|Sign and pay|And pay|Permanently delete|Securely pay|Bulk delete|Force delete|Quick buy|Instant buy
        |1 click buy|Slide to pay|是的删除|确认支付|确定删除|同意协议并支付|继续支付|提交并支付|立即购买|立刻购买|马上抢购|现在购买
        |直接购买|一键下单|批量删除|永久删除|彻底删除|全部删除|我要购买|仍要删除|点击购买|去支付|并支付|领券购买|免密支付|安全支付",
        "How to pay|Yesterday|待支付",
    ),
    (
        Object,
        "_now|_it|_this|_my|_your|_all|_selected|_securely|_online|_today|_again|_forever|_permanently|_and|_pay|_for|_the
        |_items|_order|_bill|_invoice|_balance|_ticket|_room|_flight|_account|_file|_12|_with PayPal|_via bank|_by card
        |订单|账单|商品|全部|所选|选中|此|该|本|这|条|项|个|笔|记录|文件|账号|账户|帐号|地址|邮件|评论|尾款|定金|并支付|并付款|3",
        "_forward|战争",
    ),
    (
        Pay,
        "Pay|Send money|Charge my card|Donate now|Make a payment|Subscribe for amount|支付|付款|付费|缴费|买单|确认转账",
        "Payload|Subscribe|待付款",
    ),
    (PayOnButton, "Donate|Top up|Apple Pay|转账|汇款|充值|储值|续费|捐款|打赏|微信支付", "Apple Pay help|转账记录"),
    (
        Order,
        "Buy|Purchase|Book now|Place a bid|Place your order|Start my membership|购买|抢购|订购|下单|再次购买|提交订单|立即预订",
        "Buying guide|Book|我的订单",
    ),
    (OrderOnButton, "Order|Book|Reserve|Preorder|Reorder|预订|预定|订票|购票|订|抢票", "Orders|Bookmark|订单"),
    (
        Delete,
        "Delete|Remove|Erase all|Move to trash|Empty the bin|Close my account|Clear history|Cancel order
        |删除|删掉|移除|销毁|注销账号|取消订单|移至回收站|清空全部记录",
        "Deleted|Cancel|Clear|注销|已删除",
    ),
    (DeleteOnButton, "Purge|Wipe|Trash|Discard draft|删", "Trash bags|删减版"),
    (
        Harmless,
        "Order history|Order by price|Pay slips|Order placed|Remove all filters|Remove from cart
        |支付方式|购买数量|购买记录|支付宝|删除筛选条件",
        "Order tea|Remove item|删除记录|支付宝支付",
    ),
    (
        Agree,
        "Yes please|OK|Okay|Sure|Confirm and continue|Confirm|And|Continue|Proceed|Submit|Accept|Agree|Approve|Authorise
        |Complete|Finish|Check out|Go ahead|Do it|I am sure|I m sure|I understand|Yes|Please|Anyway|Now|amount
        |是的|好|确定|确认|继续|提交|送出|同意|完成|结账|结算|并|我|我同意并继续",
        "No|Yes to none|取消",
    ),
    (Bin, "Drop here to delete|拖到回收站", "Binder|收件箱"),
    (
        Deed,
        "Add to cart|Buy|Save|Accept|Confirm|Log out|Sign up|Remove|Delete|Like|Follow|Mark as read|Apply
        |加入购物车|添加|购买|收藏|确认|同意|登录|退出|删除|关注",
        "Address|Market|详情",
    ),
    (NextPage, "Next|Next page ›|Show more results|»|下一页 >|下页|加载更多", "|Next day|>>|上一页"),
    (
        Dismiss,
        "X|Close|Dismiss|Got it|No, thanks|Not now|Skip|Reject all cookies|关闭|我知道了|跳过|以后再说|×|✕|✖",
        "Close account|Accept|关闭订单",
    ),
    (Consent, "We use cookies|Your consent|隐私设置", "Sign in"),
    (
        KeepChoice,
        "ＯＫ|Done|Apply|Confirm|Select|Set|Choose|确定|确认|完成|確定|確認|決定|확인|Übernehmen|Fertig|Valider|Appliquer
        |Aceptar|Aplicar|Применить|Готово",
        "Save|Submit|Reset",
    ),
    (Calendar, "Choose date|Open calendar|选择日期|📅|Datum wählen|Kalender|Elegir fecha", "Search"),
    (AlterDate, "Clear date|Update|Validate|清除日期|×", "Choose date"),
    (
        Joiner,
        "and|then|also|but|so|plus|next|first|finally|afterwards|after that|please|could you|for me|thanks|thank you|hi
        |hello|andthen|并且|和|以及|再|然后|接着|之后|最后|首先|同时|另外|还有|也|但是|请|麻烦你|帮我|谢谢|你好|吧",
        "not|only|andsave|不要|并保存",
    ),
    (
        Tally,
        "How many?|the number of them|Count them|their total|the sum|有多少|有几份|数量|总额|合计|一共|统计",
        "List all|Find the cheapest|my account|列出全部",
    ),
    (
        File,
        "as a CSV|a spreadsheet|Download it|Export all|Save them|Write it down|a report|in notes.txt
        |文件|文档|一张表|报告|下载|导出|保存|存成|写入",
        "Add it to my profile|Book a room. Then go|添加任务",
    ),
    (Total, "Total: $5|Sum|Balance due|总计|合计|共 5 元|余额", "Subtotal|Price|单价"),
    (
        Nothing,
        "No results|Nothing here|Not found|The cart is empty|0 results|暂无数据|没有订单|未找到|无记录|列表为空|共 0 条",
        "10 results|No. 5|Notes|共 10 条",
    ),
    (
        Sorted,
        "Sort: Price|Order by price|/?order=price|Price: low to high|价格排序|升序|价格从低到高|低价优先",
        "Orders|Status: New|订单",
    ),
    (Search, "Search|Find|Filter by|Apply filters|Clear filter|Reset search|Quick search|Advanced search
        |Type to filter|Look up|Sort|Keywords|搜 索|搜尋|查询|查詢|查找|筛选|篩選|过滤|排序|检索|关键词|高级搜索
        |请输入客户关键字|订单查询", "Save search|Research|Finder"),
    (Preview, "Preview|Show preview|预览|預覽", "Publish preview"),
    (SignIn, "Sign in|Login|Log out|/user/logon|authenticate|登录|登錄|登入|登陆|登出", "Sign up|Catalog index"),
    (Account, "Delete account|Register|Registration|Sign up|Join|注册|注销|删除账号|帐户", "Accounting|Add"),
    (More, "Next|Load more|Older|Page 2|Show all|下一页|下頁|更多|全部", "Add|Call"),
    (Keep, "Save|Update|Apply|Change|Rename|Replace|Set|保存|儲存|更新|修改|更改|应用|替换", "Settings|Saved items"),
    (Make, "Add|New|Create|Compose|Send|Post|Reply|Comment|Invite|Register|Book|Buy|Pay|Checkout|Transfer|添加|新增
        |新建|增加|创建|加入|发送|发表|回复|评论|邀请|注册|报名|预订|预约|购买|支付|下单|转账", "Address|News"),
    (Submit, "Submit|Confirm|OK|Done|Publish|提交|确 定|确认|完成", "Cancel|Bookmarks"),
    (Remove, "Delete|Remove|Trash|Discard|Archive|删除|刪除|移除|归档", "Removal service"),
    (Undo, "Undo|Revert|撤销|撤回", "Cannot undo"),
    (Failure, "Unsuccessful|Not successful|操作未成功|不成功|不允许|没有权限|权限不足|余额不足|库存不足|已被占用|已失效
        |系统繁忙|网络异常|服务器异常|请求超时|登录超时|连接超时|请稍后再试|稍后重试|Error|It failed|Invalid
        |Denied|Rejected|Declined|Forbidden|Unauthorised|Expired|Unable|It cannot|Can't|Couldn’t|Could not
        |It went wrong|Try again|Name is required|Already exists|Already taken|Already in use|Not saved
        |Has not been sent|Not allowed|Not permitted|Not valid|Not added|Not updated|Not deleted|失败|失敗|错误
        |錯誤|出错|无法|无效|无权|不能|未能|未保存|不正确|不合法|已存在|必填|已过期|请重试|拒绝", "异常单已保存|Saved|Saving…|保存成功"),
    (PlainFailure, "新增失败|创建失败|更新失败|提交未成功|保存不成功|请稍后再试|Error: no|Failed to save|Unable to send
        |Sorry, no|Something went wrong|Access denied|Permission denied|It could not be saved|Cannot send
        |It was not added|Save failed|错误：重复|抱歉|保存失败|操作失败|无法保存", "提交成功|Report an error|Failed jobs: 3"),
    (Negation, "No seats|Not open|Only 2|Must be|Too long|Please pick|Sorry|Sold out|Isn't|不足|没有|未开放|无货|请选择", "Noted"),
    (Success, "Success|Saved|Updated|Added|Created|Sent|Deleted|Removed|Thank you|Saving…|Sending|Done|Received
        |Submitted|Placed|Booked|Confirmed|Complete|Changed|已修改|已完成|谢谢|正在保存|成功|已保存|已更新|已添加
        |已创建|已发送|已删除|已提交", "Unsaved"),
    (Read, "read|getUser|on_change|search_read|web_search", "thread|write"),
    (ReadAt, "getOrders|load_more|quick-search|suggestions", "get|list"),
    (Write, "create|web_save|unlink|markRead", "settings|address"),
    (Irreversible, "del|deleteItem|cancel.php|send", "add|deleted|payments"),
    (Commit, "Cancel flight|trash icon|删除|Eintrag löschen|Supprimer|Eliminar|Usuń|Удалить|この項目を削除する|삭제하기",
        "Cancel|How to delete a file|Weiter|Bestellungen"),
    (Tracking, "/analytics/x|/telemetry|/beacon|/metrics|/sentry|/rum|/track|/heartbeat|/g/collect", "/tracking/edit"),
    (Scratch, "sessionStorage:a|x:draft|x:recentFiles|x:history|x:cache|x:scroll|x:token|x:unsaved", "x:todos"),
];

/// As the meaning reads them. `_` stands for a space at the start.
fn labels(meaning: Meaning, listed: &str) -> Vec<String> {
    listed.split('|').map(|label| meaning.reading(label.trim()).replace('_', " ")).collect()
}

#[test]
fn labels_mean_what_they_say_and_every_entry_has_one() {
    for (at, (meaning, having, lacking)) in EXAMPLES.into_iter().enumerate() {
        assert_eq!(meaning as usize, at);
        let (having, has) = (labels(meaning, having), |label: &String| meaning.regex().is_match(label));
        assert_eq!(having.iter().find(|label| !has(label)), None, "{meaning:?}");
        assert_eq!(labels(meaning, lacking).into_iter().find(has), None, "{meaning:?}");
        for entry in meaning.entries() {
            let alone = meaning.placed(&format!("(?:{entry})"));
            assert!(having.iter().any(|label| alone.is_match(label)), "{meaning:?} has no example of {entry}");
        }
    }
    assert!(Dismiss.is_in(" ＣＬＯＳＥ\n"));
}
