//! Jobs shown once with real pointer and keys, and no model, and then played with other values.

use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::{Value, json};
use waymark_engine::{Layout, PracticeSite};
use waymark_tests::{Hands, Home, Running, Screen, wait_for};

use crate::routines::replay;
use crate::shop::ended;

const PASSWORD: &str = "practice-only";

/// Records what `job` does, and gives the routine's file.
fn show(home: &Home, name: &str, url: &str, options: &[&str], job: impl FnOnce(&Hands, &Running)) -> String {
    let screen = Screen::start("1400x1000");
    let hands = Hands::install().at(screen.display());
    let mut command = home.command("waymark");
    command.args(["routine", "record", name, "--json", "--login", "secret", "--url", url]).args(options);
    command.env("DISPLAY", screen.display()).env_remove("WAYLAND_DISPLAY").env("PATH", hands.search_path());
    let recording = Running::start(&mut command);
    hands.see("button", "Done");
    job(&hands, &recording);
    hands.click("button", "Done");
    ended(&recording.wait(), "verified", None);
    home.waymark(&["routine", "show", name]).stdout
}

fn collect(hands: &Hands, recording: &Running, row: &str) {
    hands.see(row, "");
    hands.click("button", "Collect a list");
    hands.click(row, "");
    wait_for("the list to be read", || recording.stderr().contains("collect").then_some(()));
}

fn tools(file: &str) -> String {
    let tools: Vec<_> = file.lines().filter_map(|line| line.strip_prefix("tool = ")).collect();
    tools.join(" ").replace('"', "")
}

fn sign_in(hands: &Hands) {
    hands.click("#user", "");
    hands.type_text(&format!("admin\t{PASSWORD}\n"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shown_flight_search_plays_for_other_trips_and_on_the_changed_layout() {
    let (home, site) = (Home::default(), PracticeSite::start().await.unwrap());
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let window = client.get(format!("{}/flights/api/window", site.url())).send().await.unwrap();
    let window: Value = window.json().await.unwrap();
    let [tomorrow, last] = ["tomorrow", "last"].map(|day| window[day].as_str().unwrap());
    let day = tomorrow.parse::<Date>().unwrap().first_of_month() + 2.months().days(11);

    let inputs = ["--input", "from=Shanghai", "--input", "to=Beijing", "--input", &format!("date={day}")];
    let file = show(&home, "flights", &format!("{}/en/flights/", site.url()), &inputs, |hands, recording| {
        hands.click(".shut", "");
        hands.click("#from", "");
        hands.type_text("Shenzhen");
        hands.press("ctrl+a");
        hands.type_text("Shanghai");
        hands.click(".hint", "Shanghai (all airports)");
        hands.click("#to", "");
        hands.type_text("Beijing");
        hands.see(".hint", "Beijing (all airports)");
        hands.press("Return");
        hands.click("#depdate", "");
        hands.click(".arrow.next", "");
        hands.click(".arrow.next", "");
        hands.see(".panel:nth-child(2) .caption", &day.strftime("%B").to_string());
        hands.click(".cell:nth-child(12 of .cell)", "");
        hands.click(".go", "");
        collect(hands, recording, ".flight .airline");
    });
    assert!(tools(&file).ends_with("set_date click") && !file.contains("Shenzhen"), "{file}");

    for (layout, from, code, date) in
        [(Layout::Usual, "Guangzhou", "can", tomorrow), (Layout::Changed, "Beijing", "bjs", last)]
    {
        site.set_layout(layout);
        let inputs = ["--input", &format!("from={from}"), "--input", "to=Kunming", "--input", &format!("date={date}")];
        let result = ended(&replay(&home, "flights", &inputs), "verified", None);
        let search = site.record().into_iter().rfind(|it| it["event"] == "search").unwrap();
        assert_eq!([&search["from"], &search["to"], &search["date"]], [code, "kmg", date]);
        assert_eq!(result["data"].as_array().unwrap().len(), search["count"]);
        assert!(result["data"][0].to_string().contains(search["first_flight"].as_str().unwrap()), "{result}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shown_record_is_added_for_each_row_and_a_refused_row_says_why() {
    let (home, site) = (Home::default(), PracticeSite::start().await.unwrap());
    let inputs = ["name=Acme", "phone=19912345678", "city=北京", "renewal=2031-05-05"].map(|it| ["--input", it]);
    let file = show(&home, "add", &format!("{}/office/", site.url()), inputs.as_flattened(), |hands, _| {
        sign_in(hands);
        hands.click("a", "编辑");
        hands.click("a", "取消");
        hands.click("a", "新增客户");
        hands.click("#name", "");
        hands.type_text("Acme\t199\t");
        hands.press("Down Down Tab Down Tab");
        hands.type_text("05052031");
        hands.click("button", "保存");
        hands.see(".complaint", "11 位");
        hands.click("#phone", "");
        hands.type_text("12345678");
        hands.click("button", "保存");
        hands.see(".notice", "Acme");
    });
    assert_eq!(
        tools(&file),
        "type type click type select select set_date type click",
        "no detour or wrong try: {file}"
    );
    let log = home.waymark(&["history", "list", "--json"]).json();
    let log = home.waymark(&["history", "show", log[0]["id"].as_str().unwrap(), "--json"]).stdout;
    assert!([file, log].iter().all(|it| it.contains("{{secret:") && !it.contains(PASSWORD)));

    let rows = "name,phone,city,renewal\n松果设计,19900001111,成都,2032/1/30\n青禾食品,19900002222,上海,2032/2/1";
    let rows = home.file("rows.csv", rows);
    let batch = replay(&home, "add", &["--rows", &rows, "--out", "out.json", "--approve", "never"]);
    let out: Value = serde_json::from_slice(&std::fs::read(home.path().join("out.json")).unwrap()).unwrap();
    assert_eq!([&out[0]["outcome"], &out[1]["outcome"]], ["verified", "failed"], "{out}\n{batch:?}");
    assert!(out[1]["answer"].as_str().unwrap().contains("已有同名客户"), "{out}");
    let created = site.record().into_iter().filter(|it| it["event"] == "create");
    let created: Vec<_> = created.map(|it| json!([it["name"], it["phone"], it["city"], it["renewal"]])).collect();
    assert_eq!(
        json!(created),
        json!([["Acme", "19912345678", "北京", "2031-05-05"], ["松果设计", "19900001111", "成都", "2032-01-30"]])
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_list_that_was_pointed_at_is_read_whole_for_another_filter() {
    let (home, site) = (Home::default(), PracticeSite::start().await.unwrap());
    show(&home, "customers", &format!("{}/office/", site.url()), &["--input", "level=银牌"], |hands, recording| {
        sign_in(hands);
        hands.click("#q", "");
        hands.press("Tab Tab Down Down");
        hands.click("button", "查询");
        hands.see(".foot", "共 9 位");
        collect(hands, recording, "tbody td");
    });
    let result = ended(&replay(&home, "customers", &["--input", "level=金牌"]), "verified", None);
    let rows = result["data"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[7]["客户名称"]), (8, &json!("微澜电子")), "{result}");
}
