use serde_json::{Value, json};
use waymark_protocol::{Element, ElementState};

use super::*;

fn page() -> Survey {
    let row =
        |text: &str, list| Passage { cells: text.split('|').map(String::from).collect(), list, ..Default::default() };
    let named = |name: &str| Element { name: name.into(), ..Default::default() };
    Survey {
        url: "http://site.test/list?from=%E4%B8%8A%E6%B5%B7".into(),
        text: "航班列表\n共 12 个".into(),
        elements: vec![
            Element { value: Some("上海".into()), ..named("出发城市：") },
            Element { captions: vec!["北京".into()], ..named("出发城市") },
            Element { states: vec![ElementState::Checked], ..named("直飞") },
            Element { captions: vec!["经济舱".into()], ..named("舱位") },
        ],
        passages: vec![
            row("MU5101|07:00|虹桥|首都|¥|1,280", Some(1)),
            row("CA1858|09:30|浦东|首都|¥|520", Some(1)),
            row("虹桥到首都最受欢迎", None),
        ],
        ..Default::default()
    }
}

fn judged(checks: Value, data: Value, page: &Survey) -> Vec<CheckResult> {
    let checks: Vec<Check> = serde_json::from_value(checks).unwrap();
    let checks: Vec<_> = checks.into_iter().map(|check| (Author::User, check)).collect();
    let mut evidence = Evidence::default();
    evidence.add(&page.passages, Sighting::default());
    let data: Vec<Record> = serde_json::from_value(data).unwrap();
    judge(&checks, &Facts { page, evidence: &evidence, data: &data, computed: &[], files: &Default::default() })
}

#[test]
fn page_checks_say_what_they_found() {
    let cases = [
        (json!({"kind": "field", "name": "出发城市", "equals": "上海"}), true, "上海"),
        (json!({"kind": "field", "name": "出发城市", "equals": "北京"}), false, "上海"),
        (json!({"kind": "field", "name": "出发城市", "equals": "上"}), false, "上海"),
        (json!({"kind": "field", "name": "直飞", "equals": "true"}), true, "checked"),
        (json!({"kind": "field", "name": "直飞", "equals": "no"}), false, "checked"),
        (json!({"kind": "field", "name": "舱位", "equals": "经济舱"}), true, "经济舱"),
        (json!({"kind": "field", "name": "日期", "equals": ""}), false, r#"no such field, only "出发城市：", "直飞""#),
        (json!({"kind": "url", "contains": "from=上海"}), true, "http://site.test/list?from=%E4%B8%8A%E6%B5%B7"),
        (json!({"kind": "text", "contains": "共12个"}), true, "共 12 个"),
        (json!({"kind": "text", "contains": "2 个"}), false, "no such text; the page begins \"航班列表 共 12 个\""),
        (json!({"kind": "absent", "contains": "暂无航班"}), true, "it is not there"),
        (json!({"kind": "absent", "contains": "12个"}), false, "共 12 个"),
        (json!({"kind": "absent", "contains": "上海"}), false, "上海"),
        (json!({"kind": "rows", "contains": ["首都"], "at_least": 2}), true, "2 matching"),
        (json!({"kind": "rows", "contains": ["虹桥", "首都"], "at_least": 2}), false, "1 matching among 2 rows"),
    ];
    for (check, met, found) in cases {
        let result = judged(json!([check]), json!([]), &page()).remove(0);
        assert_eq!((result.met, result.found.as_str()), (met, found), "{check}");
    }
}

#[test]
fn a_blank_page_proves_no_absence() {
    assert!(!judged(json!([{"kind": "absent", "contains": "Ann"}]), json!([]), &Survey::default())[0].met);
}

#[test]
fn a_record_must_stand_whole_in_one_row() {
    let cases = [
        (json!([{"no": "MU5101", "price": 1280}, {"no": "CA1858", "price": "￥520"}]), true, "2 of 2"),
        (json!([{"no": "MU5101", "price": 520, "at": "7:00"}]), false, "price=520, which is not in its row \"MU5101"),
        (json!([{"no": "MU5101", "price": 280}]), false, "price=280"),
        (json!([{"no": "MU5101", "price": " "}]), false, "record 1 has no \"price\""),
        (json!([{"no": "ZZ1", "price": 3}]), false, "no page of this run showed"),
        (json!([]), false, "no records"),
    ];
    for (data, met, found) in cases {
        let result = judged(json!([{"kind": "output", "fields": ["no", "price"]}]), data, &page()).remove(0);
        assert!(result.met == met && result.found.contains(found), "{result:?}");
    }
}

#[test]
fn an_empty_result_counts_only_where_the_page_states_it() {
    let checks =
        json!([{"kind": "rows", "contains": ["¥"], "or_text": "暂无航班"}, {"kind": "output", "fields": ["no"]}]);
    let met = |data, page: &Survey| judged(checks.clone(), data, page).iter().map(|r| r.met).collect::<Vec<_>>();
    let stated = Survey { text: "暂无航班".into(), ..Default::default() };
    assert_eq!(met(json!([]), &stated), [true, true]);
    assert_eq!(met(json!([{"no": "MU1"}]), &stated), [true, false]);
    assert_eq!(met(json!([]), &Survey::default()), [false, false]);
    assert_eq!(met(json!([]), &Survey { text: "暂无航班".into(), ..page() }), [true, false]);
}
