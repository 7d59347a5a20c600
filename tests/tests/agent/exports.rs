//! A run leaves as a table or a report, and what pages and models wrote stays text.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use calamine::{Data, Reader, Xlsx, open_workbook};
use serde_json::{Value, json};
use waymark_browser::{Browser, LaunchOptions};
use waymark_protocol::{Action, Fact, Language};
use waymark_tests::{Home, Pages, Reply, ScriptedModel, StandIn};

use crate::shop::{Shop, ended, events, search};

const MARKUP: &str = "</title><script>document.title='ran'</script><img src=x>";

fn export(home: &Home, result: &Value, format: &str) -> PathBuf {
    let done = home.waymark(&["history", "export", result["id"].as_str().unwrap(), "out", "--format", format]);
    assert_eq!(done.code, Some(0), "{done:?}");
    home.path().join(done.stdout.trim())
}

#[tokio::test(flavor = "multi_thread")]
async fn records_and_report_come_out_whole_and_inert() {
    let long = "长".repeat(32_766) + "😀end";
    let data = json!([
        {"名称": "龙井, \"特级\"\n新茶", "code": "00123", "price": -5.5, "note": "=1+1"},
        {"code": "<r>&</r>", "price": "-1,280", "note": " @SUM(A1)", "=id": 12345678901234567890_u64},
        {"名称": MARKUP, "code": "-2+3", "price": 95, "note": long, "=id": true},
    ]);
    let finish = json!({"answer": MARKUP, "data": data});
    let shop = Shop::with(ScriptedModel::start(move |request| match request.number {
        1 => search(request).and("set_checks", json!({"checks": [{"kind": "text", "contains": "Teas found"}]})),
        2 => Reply::text(MARKUP).and("observe", json!({})),
        _ => Reply::call("finish", &finish),
    }));
    let result = ended(&shop.run(&[]), "unverified", None);
    let export = |format| export(&shop.home, &result, format);

    let csv = export("csv");
    let expected = format!(
        "\u{feff}名称,code,price,note,'=id\r\n\"龙井, \"\"特级\"\"\n新茶\",00123,-5.5,'=1+1,\r\n\
         ,<r>&</r>,\"-1,280\",' @SUM(A1),12345678901234567890\r\n{MARKUP},'-2+3,95,{long},true\r\n"
    );
    assert_eq!(fs::read_to_string(&csv).unwrap(), expected);
    fs::write(&csv, "edited").unwrap();
    assert!(export("csv").to_str().unwrap().ends_with("-Find-龙井-tea-2.csv"));
    assert_eq!(fs::read_to_string(&csv).unwrap(), "edited");
    assert_eq!(fs::read_to_string(export("json")).unwrap().parse::<Value>().unwrap(), data);

    let mut workbook: Xlsx<_> = open_workbook(export("xlsx")).unwrap();
    assert!(workbook.worksheet_formula("Sheet1").unwrap().is_empty());
    let (sheet, text) = (workbook.worksheet_range("Sheet1").unwrap(), |text: &str| Data::String(text.into()));
    let rows: Vec<_> = sheet.rows().collect();
    assert_eq!(rows[0], ["名称", "code", "price", "note", "note (2)", "=id"].map(text));
    assert_eq!(rows[1][1..4], [text("00123"), Data::Float(-5.5), text("=1+1")]);
    assert_eq!((&rows[2][1], &rows[2][5]), (&text("<r>&</r>"), &text("12345678901234567890")));
    assert_eq!(rows[3][3..], [text(&"长".repeat(32_766)), text("😀end"), Data::Bool(true)]);

    let report = fs::read_to_string(export("html")).unwrap();
    assert!(report.contains("default-src 'none'") && !report.contains("<script") && !report.contains("<img"));
    let observed = events(&shop.home, &result, "observed");
    let distinct: BTreeSet<_> = observed.iter().filter_map(|event| event["screenshot"].as_str()).collect();
    assert_eq!(report.matches("data:image/jpeg").count(), distinct.len());
    assert!(report.matches("<use ").count() > distinct.len());
    let acted = events(&shop.home, &result, "acted");
    let point = &acted.iter().find(|event| event["call"]["name"] == "click").unwrap()["report"]["target"]["point"];
    let (x, y) = (point["x"].as_f64().unwrap(), point["y"].as_f64().unwrap());
    assert!(report.contains(&format!(r#"<circle cx="{x}" cy="{y}""#)));

    let pages = Pages::serve(&[("/", &report)]);
    let mut browser = Browser::launch(LaunchOptions { headless: true, ..Default::default() }).await.unwrap();
    browser.act(&Action::Navigate { url: pages.url("/") }).await.unwrap();
    let shown = browser.survey().await.unwrap();
    browser.close().await;
    assert_eq!(shown.title, "Find 龙井 tea · Waymark");
    for words in [MARKUP, "Unverified", "The page shows \"Teas found\"", "Searching.", "The page at the end"] {
        assert!(shown.text.contains(words), "{words}");
    }
}

#[test]
fn a_chinese_report_words_effects_findings_and_problems_in_chinese() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => search(request),
        2 => Reply::call("click", json!({"id": 9999})),
        _ => Reply::finish("共三种"),
    }));
    let checks = shop.home.file("checks.toml", "[[check]]\nkind = 'url'\ncontains = '/paid'");
    let result = ended(&shop.run(&["--checks", &checks]), "failed", Some("checks_unmet"));
    let report = |language: &str| {
        shop.home.file("settings.json", json!({"version": 1, "language": language}).to_string());
        fs::read_to_string(export(&shop.home, &result, "html")).unwrap()
    };
    let (english, chinese) = (report("en"), report("zh"));

    let acted = events(&shop.home, &result, "acted");
    let reports = acted.iter().map(|event| &event["report"]);
    let facts: Vec<_> = reports.chain([&result["problem"], &result["checks"][0]]).map(|it| &it["fact"]).collect();
    assert!(facts.len() >= 6);
    for fact in facts {
        let fact: Fact = serde_json::from_value(fact.clone()).unwrap();
        let escaped = |language| {
            let said = fact.say(language).unwrap();
            "&<>\"'".chars().fold(said.trim().to_owned(), |text, it| text.replace(it, &format!("&#{};", u32::from(it))))
        };
        let (en, zh) = (escaped(Language::En), escaped(Language::Zh));
        assert!(english.contains(&en) && chinese.contains(&zh), "{fact:?}");
        assert!(en == zh || !chinese.contains(&en), "{en}");
    }
    assert!(chinese.contains("网址包含“/paid”"));
}

#[test]
fn a_run_without_records_exports_its_answer_and_outlives_its_screenshots() {
    let shop = Shop::with(ScriptedModel::replying([Reply::finish("共三种")]).examiner(StandIn::of("context")));
    let result = ended(&shop.run(&[]), "unverified", None);
    let read = |format| fs::read_to_string(export(&shop.home, &result, format)).unwrap();
    assert_eq!(read("csv"), "\u{feff}answer\r\n共三种\r\n");
    shop.home.file("settings.json", r#"{"version": 1, "language": "zh"}"#);
    fs::remove_dir_all(shop.home.path().join("blobs")).unwrap();
    let report = read("html");
    assert!(["lang=\"zh-CN\"", "未核验", "共三种", "这张截图已不再保存"].iter().all(|words| report.contains(words)));
    let refused =
        shop.home.waymark(&["history", "export", result["id"].as_str().unwrap(), "settings.json", "--format=csv"]);
    assert!(refused.code == Some(2) && refused.stderr.contains("Cannot export to settings.json"), "{refused:?}");
}
