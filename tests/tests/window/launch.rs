//! Putting a task together: a template, checks made by pointing, a profile, a file, and a recent task.

use serde_json::json;
use waymark_engine::{Config, Engine};
use waymark_protocol::{ModelSettings, Settings};
use waymark_tests::{Home, Pages, Reply, ScriptedModel};

use crate::desktop::Desktop;
use crate::window::ARROW_RIGHT;

const SHOP: &str = "<meta charset=utf-8><body style='font: 24px sans-serif; margin: 40px'><h1>Tea shop</h1>
<label>Search <input value=oolong></label><ul>
<li><b>Da Hong Pao</b> <span>¥80</span> <button>Buy</button></li>
<li><b>Tieguanyin</b> <span>¥45</span> <button>Buy</button></li>
<li><b>Dancong</b> <span>¥60</span> <button>Buy</button></li></ul>";
const CONTROL_ENTER: &str = "\u{E009}\u{E007}\u{E000}";

#[tokio::test]
async fn a_task_is_put_together_run_and_found_again() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", SHOP)]));
    let teas = json!({"answer": "One tea.", "data": [{"name": "Dancong", "price": "¥60"}]});
    let model = ScriptedModel::start(move |_| Reply::call("finish", &teas));
    let saved = ModelSettings { base_url: model.base_url(), model: ScriptedModel::NAME.into(), api: None };
    let settings = Settings { model: Some(saved), ..Default::default() };
    Engine::open(Config::new(home.path())).unwrap().save_settings(&settings).unwrap();
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.find(".sample", "").await;
    window.survey("launch-empty").await;
    window.click(".sample", "").await;
    window.click("[name=to]", "").await;
    window.click("[role=option]", "Chengdu").await;
    window.click("[aria-label='Swap the cities']", "").await;
    window.find(".chip", "Chengdu → Shanghai").await;
    window.click("[name=date]", "").await;
    window.survey("launch-flights").await;
    window.press(".picker-calendar table [tabindex='0']", ARROW_RIGHT).await;
    window.click(".picker-calendar table [tabindex='0']", "16").await;
    window.find(".chip", "-01-16").await;
    assert!(window.value("task").await.contains("from Chengdu to Shanghai"));

    window.click(".launcher-templates button", "Collect a list").await;
    window.fill("what", "the teas").await;
    window.fill("columns", "name, price").await;
    window.fill("url", &pages.url("/")).await;
    window.click("button", "Add a check").await;
    window.click(".builder-shot [data-kind=rows]", "").await;
    window.fill("atLeast", "3").await;
    window.survey("launch-check").await;
    window.click("dialog [type=submit]", "Add check").await;
    window.find(".chip", "At least 3 rows with ¥").await;
    window.click("button", "Add a check").await;
    window.click(".builder-shot [data-kind=field]", "").await;
    window.click("dialog [type=submit]", "Add check").await;
    window.find(".chip", "Search is “oolong”").await;
    window.click("button", "Add a check").await;
    window.choose_option("kind", "absent").await;
    window.fill("contains", "Sold out").await;
    window.click("dialog [type=submit]", "Add check").await;
    window.find(".chip", "Page does not show “Sold out”").await;

    window.press("[name=files]", &home.file("wishes.txt", "green")).await;
    window.find(".chip", "wishes.txt").await;
    window.click("button", "Options").await;
    window.click("button", "New profile").await;
    window.fill("profileName", "Work").await;
    window.click("dialog [type=submit]", "Create").await;
    window.find("[aria-expanded=true]", "Work").await;
    window.survey("launch-options").await;
    let chips = window.texts(".chip").await;
    window.press("[name=url]", CONTROL_ENTER).await;
    assert_eq!(window.outcome().await, "Verified");
    assert!(model.request(1).body.to_string().contains("wishes.txt"));

    window.go_to("New task").await;
    assert_eq!(window.value("what").await, "the teas");
    window.click(".template-close", "").await;
    window.click(".launcher-recent button", "Collect the teas").await;
    window.find(".chip", "oolong").await;
    assert_eq!(window.texts(".chip").await, chips);
    window.click(".chip button", "oolong").await;
    window.find("[aria-pressed=true]", "Where the run ended").await;
    window.find(".builder-shot img", "").await;
    window.fill("equals", "puer").await;
    window.click("dialog [type=submit]", "Save check").await;
    window.find(".chip", "Search is “puer”").await;
}
