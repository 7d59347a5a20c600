//! `finish` passes through the checks.

use serde_json::json;
use waymark_tests::{Reply, ScriptedModel};

use crate::shop::{CHECKS, Shop, ended, finish_with, search};

#[test]
fn a_third_refusal_with_nothing_changed_ends_the_run() {
    let shop = Shop::replying([finish_with("T101", 1280)]);
    let result = ended(&shop.run_checked(), "failed", Some("checks_unmet"));
    assert_eq!((&result["steps"], &result["data"]), (&json!(3), &json!([])));
    assert!(result["checks"].as_array().unwrap().iter().all(|check| check["met"] == false), "{result}");
    let told = shop.model.request(2);
    assert!(
        told.last().starts_with(r#"refused: these checks are not met: the field "Tea" holds "龙井" (found: (empty))"#)
    );
}

#[test]
fn a_model_can_mend_what_was_refused() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 | 2 => Reply::finish("Done."),
        3 => search(request),
        4 => finish_with("T101", 520),
        5 => finish_with("T101", 280),
        _ => finish_with("T101", 1280),
    }));
    assert_eq!(ended(&shop.run_checked(), "verified", None)["steps"], 6);
    for number in [5, 6] {
        assert!(shop.model.request(number).last().contains("which is not in its row \"龙井 T101"));
    }
}

#[test]
fn a_record_may_come_from_a_page_that_the_run_has_left() {
    let shop = Shop::with(ScriptedModel::start(|request| match request.number {
        1 => search(request).and("back", json!({})),
        _ => finish_with("T103", 95),
    }));
    let checks = shop.home.file("checks.toml", "[[check]]\nkind = 'output'\nfields = ['code', 'price']");
    assert_eq!(ended(&shop.run(&["--checks", &checks]), "verified", None)["final_url"], shop.pages.url("/"));
}

#[test]
fn a_checks_file_may_be_saved_as_windows_saves_it() {
    let shop = Shop::replying([Reply::finish("Done.")]);
    let text = format!("\u{feff}{}", CHECKS.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let run = shop.run(&["--checks", &shop.home.file("checks.toml", bytes), "--browser", "/no/such/browser"]);
        let checks = run.json()["checks"].take();
        assert_eq!((checks.as_array().unwrap().len(), &checks[0]["equals"]), (5, &json!("龙井")));
    }
}
