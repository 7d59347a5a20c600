//! What a new user can do before any model is set.

use waymark_tests::Home;

use crate::desktop::Desktop;

#[tokio::test]
async fn the_sample_search_ends_verified_with_no_model() {
    let home = Home::default();
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.click(".sample", "").await;
    let checks = window.texts(".chip").await.len();
    window.picture("launcher").await;
    window.click("[type=submit]", "Run").await;

    assert_eq!(window.outcome().await, "Verified");
    window.find(".notice:has(button)", "No model was used").await;
    assert_eq!(window.texts(".checks [data-state=met]").await.len(), checks);
    let first_flight = window.texts(".grid tbody tr:first-child td").await.remove(0);
    window.find(".result-answer", &first_flight).await;
    let shown = window.texts("main").await.concat();
    assert!(shown.contains("from Shanghai to Beijing") && !shown.contains(|c| ('一'..='鿿').contains(&c)), "{shown}");
    window.picture("result").await;
    window.show_steps().await;
    window.click(".step", "Search").await;
    window.find(".overlay-marker", "").await;
    window.picture("step").await;
}

#[tokio::test]
async fn the_sample_can_be_typed_in_the_chinese_window() {
    let home = Home::default();
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Settings").await;
    window.go_to("General").await;
    window.click("[role=radio]", "Dark").await;
    window.click("[role=radio]", "中文").await;
    window.go_to("新任务").await;
    window.find(".sample", "单程航班").await;
    window.picture("launcher-zh").await;
    window.fill("task", "查一下 1 月 15 日上海到北京的单程航班").await;
    window.click("[type=submit]", "运行").await;

    assert_eq!(window.outcome().await, "已核验");
    window.find(".result-answer", "上海到北京").await;
    window.picture("result-zh").await;
    window.show_steps().await;
    window.click(".step", "出发城市").await;
    window.click("[role=radio]", "操作后").await;
    window.click("[role=tab]", "变化").await;
    window.find(".change-lines[data-tone=good]", "上海").await;
    window.picture("changes-zh").await;
    window.go_to("历史").await;
    window.find(".history-row", "已核验").await;
    window.picture("history-zh").await;
}
