use waymark_protocol::{Carrier, Dispatch};

use super::answers::objection;
use super::requests::{is_read, may_load_with};
use super::values::{are_same, is_distinctive};
use super::words::Words;

fn post(path: &str, operation: Option<&str>) -> Dispatch {
    Dispatch {
        carrier: Carrier::Request,
        method: "POST".into(),
        url: format!("http://site.test{path}"),
        operation: operation.map(Into::into),
        sent: String::new(),
        answer: None,
        status: Some(200),
    }
}

#[test]
fn every_word_means_what_its_table_says() {
    let tables = [
        (
            Words::Search,
            "Search|Find|Filter by|Apply filters|Clear filter|Reset search|Quick search|Advanced search|Type to filter|\
             Look up|Sort|Keywords|搜 索|搜尋|查询|查詢|查找|筛选|篩選|过滤|排序|检索|关键词|高级搜索|请输入客户关键字|订单查询",
            "Save search|Research|Finder",
        ),
        (Words::Account, "Delete account|Register|Registration|Sign up|Join|注册|注销|删除账号|帐户", "Accounting|Add"),
        (Words::More, "Next|Load more|Older|Page 2|Show all|下一页|下頁|更多|全部", "Add|Call"),
        (
            Words::Failure,
            "Unsuccessful|Not successful|操作未成功|不成功|不允许|没有权限|权限不足|余额不足|库存不足|已被占用|已失效|系统繁忙|\
             网络异常|服务器异常|请求超时|登录超时|连接超时|请稍后再试|稍后重试",
            "异常单已保存",
        ),
        (Words::PlainFailure, "新增失败|创建失败|更新失败|提交未成功|保存不成功|请稍后再试", "提交成功"),
        (Words::Preview, "Preview|Show preview|预览|預覽", "Publish preview"),
        (
            Words::SignIn,
            "Sign in|Login|Log out|/user/logon|authenticate|登录|登錄|登入|登陆|登出",
            "Sign up|Catalog index",
        ),
        (
            Words::Keep,
            "Save|Update|Apply|Change|Rename|Replace|Set|保存|儲存|更新|修改|更改|应用|替换",
            "Settings|Saved items",
        ),
        (
            Words::Make,
            "Add|New|Create|Compose|Send|Post|Reply|Comment|Invite|Register|Book|Buy|Pay|Checkout|Transfer|添加|新增|新建|\
             增加|创建|加入|发送|发表|回复|评论|邀请|注册|报名|预订|预约|购买|支付|下单|转账",
            "Address|News",
        ),
        (Words::Submit, "Submit|Confirm|OK|Done|Publish|提交|确 定|确认|完成", "Cancel|Bookmarks"),
        (Words::Remove, "Delete|Remove|Trash|Discard|Archive|删除|刪除|移除|归档", "Removal service"),
        (Words::Undo, "Undo|Revert|撤销|撤回", "Cannot undo"),
        (
            Words::Failure,
            "Error|It failed|Invalid|Denied|Rejected|Declined|Forbidden|Unauthorised|Expired|Unable|It cannot|Can't|\
             Couldn’t|Could not|It went wrong|Try again|Name is required|Already exists|Already taken|Already in use|\
             Not saved|Has not been sent|Not allowed|Not permitted|Not valid|Not added|Not updated|Not deleted|失败|失敗|\
             错误|錯誤|出错|无法|无效|无权|不能|未能|未保存|不正确|不合法|已存在|必填|已过期|请重试|拒绝",
            "Saved|Saving…|保存成功",
        ),
        (
            Words::PlainFailure,
            "Error: no|Failed to save|Unable to send|Sorry, no|Something went wrong|Access denied|Permission denied|\
             It could not be saved|Cannot send|It was not added|Save failed|错误：重复|抱歉|保存失败|操作失败|无法保存",
            "Report an error|Failed jobs: 3",
        ),
        (
            Words::Success,
            "Success|Saved|Updated|Added|Created|Sent|Deleted|Removed|Thank you|Saving…|Sending|Done|Received|Submitted|Placed|\
             Booked|Confirmed|Complete|Changed|已修改|已完成|谢谢|正在保存|成功|已保存|已更新|已添加|已创建|已发送|已删除|已提交",
            "Unsaved",
        ),
        (
            Words::Negation,
            "No seats|Not open|Only 2|Must be|Too long|Please pick|Sorry|Sold out|Isn't|不足|没有|未开放|无货|请选择",
            "Noted",
        ),
        (
            Words::Tracking,
            "/analytics/x|/telemetry|/beacon|/metrics|/sentry|/rum|/track|/heartbeat|/g/collect",
            "/tracking/edit",
        ),
        (
            Words::Scratch,
            "sessionStorage:a|x:draft|x:recentFiles|x:history|x:cache|x:scroll|x:token|x:unsaved",
            "x:todos",
        ),
    ];
    for (words, are, are_not) in tables {
        are.split('|').for_each(|text| assert!(words.are_in(text), "{text}"));
        are_not.split('|').for_each(|text| assert!(!words.are_in(text), "{text}"));
    }
}

#[test]
fn a_read_is_known_by_its_name_and_a_doubt_is_left_open() {
    let reads = "model.party.read|search_count|web_search_read|fields_view_get|listModels|fetchUser|findOne|loadPage|count|\
                 validate|on_change_with|onchange|autocomplete|suggest|poll|ping|preview|query Orders|a.read, b.get";
    reads.split('|').for_each(|name| assert!(is_read(&post("/rpc", Some(name))), "{name}"));
    let others =
        "model.party.write|mutation GetPaid|mark_read|messageRead|get_or_create|a.read, b.delete|confirm|saveSearch";
    others.split('|').for_each(|name| assert!(!is_read(&post("/rpc", Some(name))), "{name}"));

    let passes = |name| may_load_with(&post("/rpc", Some(name)));
    assert_eq!(
        ["server.version", "mail.mark_seen", "mutation Visit", "db.logout"].map(passes),
        [true, false, false, false]
    );

    for path in ["/search", "/api/getList", "/queryOrders", "/posts/7/preview", "/lookup", "/suggestions"] {
        assert!(is_read(&post(path, None)), "{path}");
    }
    for path in ["/list", "/mail/7/read", "/query", "/search/save", "/save-search"] {
        assert!(!is_read(&post(path, None)), "{path}");
    }
}

#[test]
fn a_body_can_refuse_under_status_200() {
    let of =
        |body: &str| objection(&Dispatch { answer: Some(body.into()), ..post("/", None) }).map(|it| it.to_string());
    for body in [
        r#"{"ok": false, "error": "no room"}"#,
        r#"{"success": false, "message": "no room"}"#,
        r#"{"id": 3, "error": {"code": -32000, "message": "no room"}}"#,
        r#"[{"id": 1, "result": 1}, {"id": 2, "error": ["no room"]}]"#,
        r#"{"data": {"add": {"item": null, "userErrors": [{"message": "no room"}]}}}"#,
        r#"{"status": "error", "detail": "no room"}"#,
        r#"{"code": 500, "msg": "no room"}"#,
        r#"{"code": "500", "msg": "no room"}"#,
        r#"{"code": 40012, "msg": "no room"}"#,
        r#"{"code": "FAIL", "msg": "no room"}"#,
        r#"{"success": 0, "msg": "no room"}"#,
        r#"{"type": "nack", "id": 3, "reason": "no room"}"#,
        r#"{"errcode": 40001, "errmsg": "no room"}"#,
        r#"431[{"ok": false, "reason": "no room"}]"#,
    ] {
        assert_eq!(of(body).as_deref(), Some(r#"it answered "no room""#), "{body}");
    }
    for body in [
        r#"{"code": 1, "msg": "保存失败"}"#,
        "Error: locked",
        "NACK",
        r#"42["error", {}]"#,
        r#"{"id": 1, "error": "cut sh"#,
    ] {
        assert!(of(body).is_some(), "{body}");
    }
    for body in [
        r#"{"ok": true, "error": null, "errors": []}"#,
        r#"{"id": 7, "title": "Error in the report", "status": "failed"}"#,
        r#"{"code": 1, "msg": "成功"}"#,
        r#"{"code": 20000, "msg": "fine"}"#,
        r#"{"type": "ack", "id": 3}"#,
        r#"{"errcode": 0, "errmsg": "ok"}"#,
        r#"{"data": {"job": {"status": "error"}}}"#,
        "<p>Report an error</p>",
        "ok",
    ] {
        assert_eq!(of(body), None, "{body}");
    }
}

#[test]
fn a_value_may_be_respelled_and_not_changed() {
    for (one, other) in [
        ("249.90", "249.9"),
        ("86500", "¥86,500.00"),
        ("2028-03-31", "03/31/2028"),
        ("ann@X.org", "Ann@x.org"),
        ("555 0142", "555-0142"),
    ] {
        assert!(are_same(one, other), "{one}");
    }
    for (one, other) in [
        ("18.50", "1850"),
        ("-5", "5"),
        ("2028-03-31", "2028-03-30"),
        ("Renew passport", "Renew pass"),
        ("$5", "€5"),
        ("a", ""),
    ] {
        assert!(!are_same(one, other), "{one}");
    }
    assert_eq!(
        ["Ann", "孙丽", "555-0142", "18.50", "2028-03-31", "☑"].map(is_distinctive),
        [true, true, true, false, false, false]
    );
}
