use waymark_protocol::{Carrier, Dispatch};

use super::answers::objection;
use super::requests::{is_read, may_leave_unasked, may_load_with, selectors, turns_a_page};
use super::values::{are_same, is_distinctive};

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

#[test]
fn parameters_tell_a_page_from_a_deed_and_one_deed_from_another() {
    let sending = |sent: &str| Dispatch { sent: sent.into(), ..post("/api", None) };
    for sent in ["pageNum=2&q=tea", r#"{"variables":{"after":"x"}}"#, "__EVENTTARGET=grid&__EVENTARGUMENT=Page$2"] {
        assert!(turns_a_page(&sending(sent)), "{sent}");
    }
    for sent in ["", "basket=7", "page=3&action=submitOrder"] {
        assert!(!turns_a_page(&sending(sent)), "{sent}");
    }
    let are_alike = |one, other| selectors(&sending(one)) == selectors(&sending(other));
    assert!(are_alike("op=drop&id=1&name=Ann", "op=drop&id=2&name=Bob"));
    assert!(!are_alike(r#"{"action":"view"}"#, r#"{"action":"drop"}"#) && !are_alike("step=1", "step=2"));
}

#[test]
fn reads_and_plain_visits_leave_unasked() {
    let get = |path| Dispatch { method: "GET".into(), ..post(path, None) };
    let free = [
        get("/items/5"),
        get("/items/add"),
        get("/blog/how-to-delete-a-file"),
        post("/search", None),
        post("/analytics", None),
    ];
    assert_eq!(free.iter().find(|it| !may_leave_unasked(it)), None);
    let form = Dispatch { carrier: Carrier::Form, ..get("/go?to=Bob") };
    let held = [get("/items/5/delete/"), get("/index.php?do=remove&id=5"), form, post("/act", None)];
    assert_eq!(held.iter().find(|it| may_leave_unasked(it)), None);
}
