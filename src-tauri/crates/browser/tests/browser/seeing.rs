use crate::stage::Stage;

#[tokio::test]
async fn a_form_is_listed_in_reading_order() {
    let mut stage = Stage::showing(
        "<h1>Trip</h1><label>出发城市 <input value=上海></label><button onclick='this.after(`Sent`)'>搜索</button>",
    )
    .await;
    assert_eq!(stage.listing(), ["# Trip", r#"[1] input "出发城市" value="上海""#, r#"[2] button "搜索""#]);
    stage.click("搜索").await;
    stage.assert_shows("Sent");
}
