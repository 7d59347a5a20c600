//! From a verified run to a routine, a batch and a schedule; a routine edited; and two evaluations compared.

use serde_json::json;
use waymark_tests::{Home, Pages, Reply, ScriptedModel, StandIn};

use crate::desktop::Desktop;
use crate::steering::home_with;
use crate::window::ENTER;

const FORM: &str = r#"<title>Stock</title><label>Product <input id=product></label>
<button onclick="found.textContent = `In stock: ${product.value}`">Look up</button><p id=found></p>"#;

#[tokio::test]
async fn a_run_becomes_a_routine_that_runs_for_rows_and_on_a_schedule() {
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("set_checks", json!({"checks": [{"kind": "text", "contains": ["In stock: kettle"]}]}))
            .and("type", json!({"id": request.id("\"Product\""), "text": "kettle"}))
            .and("click", json!({"id": request.id("\"Look up\"")})),
        _ => Reply::finish("It is in stock."),
    })
    .examiner(StandIn::of("state"));
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", FORM)]));
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.start_task("Look up the kettle", &pages.url("/")).await;
    assert_eq!(window.outcome().await, "Verified");
    window.click(".run-header button", "Save as routine").await;
    window.find(".routine-suggestion", "kettle").await;
    window.fill("routine_name", "stock").await;
    window.survey("routine-save").await;
    window.click("dialog [type=submit]", "Save").await;
    window.find(".routine-outline", "Click Look up").await;
    window.survey("routine").await;
    let input = window.texts(".shelf-pane .field label").await.remove(0);

    window.click("[role=radio]", "On a schedule").await;
    window.click("[type=submit]", "Add schedule").await;
    window.find(".routine-schedule", "Every day 09:00").await;
    window.click(".routine-allowed button", "Show all steps").await;
    window.click(".routine-allowed label", "Click Look up").await;
    window.find(".routine-allowed .badge", "Allowed").await;
    window.survey("routine-schedule").await;
    window.click(".routine-schedule button", "Turn off").await;
    window.find(".routine-schedule", "Turn on").await;

    window.click("[role=radio]", "For each row").await;
    // 茶 in Big5, which is too little to detect.
    let rows = [input.as_bytes(), b"\nteapot\n\xaf\xf9\n"].concat();
    window.press("[name=rows_file]", &home.file("rows.csv", rows)).await;
    window.find(".shelf-pane", "rows.csv · 2 rows").await;
    window.choose_option("encoding", "Big5").await;
    window.find(".routine-sample", "茶").await;
    window.survey("routine-batch-preview").await;
    window.click(".shelf-pane button", "Start").await;
    window.find(".shelf-pane", "2 of 2 done, 0 failed").await;
    window.find(".routine-rows tr:nth-child(2)", "Verified").await;
    window.find(".shelf-pane .caption", "Big5").await;
    window.survey("routine-batch").await;
    window.click(".routine-rows tr:nth-child(2) button", "Open run").await;
    window.find(".run-header h1", "茶").await;
    assert_eq!(model.requests().len(), 2);
}

#[tokio::test]
async fn a_batch_waits_until_a_repair_is_accepted() {
    let model = ScriptedModel::start(|request| match request.last().contains("In stock") {
        true => Reply::finish("It is in stock."),
        false => Reply::call("click", json!({"id": request.id("\"Look up\"")})),
    });
    let (home, pages) = (home_with(&model), Pages::serve(&[("/", FORM)]));
    // The last target fits the field too, so its step fails without a wait.
    let routine = format!(
        "version = 1\ntask = 'Look up {{code}}'\nstart = '{}'\ninputs.code = {{}}\n\
         [[step]]\ntool = 'type'\ntarget.name = 'Product'\ntext = '{{code}}'\n\
         [[step]]\ntool = 'click'\ntarget = {{}}\n\
         [[check]]\nkind = 'text'\ncontains = 'stock: {{code}}'\n",
        pages.url("/")
    );
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Routines").await;
    window.press("[name=routine_file]", &home.file("stock.toml", routine)).await;
    window.click("[role=radio]", "For each row").await;
    let workbook = include_bytes!("../../../src-tauri/crates/engine/src/batches/samples/shown.xlsx");
    window.press("[name=rows_file]", &home.file("orders.xlsx", workbook)).await;
    window.find(".shelf-pane .notice", "3 rows are hidden or filtered out: 3, 4, 9").await;
    window.find(".shelf-pane .notice", "Hidden sheet: Old").await;
    window.find(".routine-sample", "021-1234-5678").await;
    window.survey("routine-batch-left-out").await;
    window.choose_option("browsers", "1").await;
    window.press("[name=rows_file]", &home.file("rows.csv", "code\nteapot\ncup\ntray\n")).await;
    window.find(".shelf-pane", "rows.csv · 3 rows").await;
    window.click(".shelf-pane button:enabled", "Start").await;
    window.find(".shelf-pane .notice", "Accept or reject").await;
    window.find(".routine-diff [data-change=added] .routine-sentence", "Click Look up").await;
    window.survey("routine-repair").await;
    let asked = model.requests().len();

    window.click(".shelf-pane button", "Accept").await;
    window.lists(".routine-diff", &[]).await;
    window.click(".shelf-pane button", "Resume").await;
    window.find(".shelf-pane", "3 of 3 done, 0 failed").await;
    assert_eq!(model.requests().len(), asked);
}

const ORDER: &str = r#"<title>Order</title><label>Product <input id=product></label> <label>Note <input id=note></label>
<button onclick="done.textContent = `Ordered ${product.value} (${note.value})`">Pay now</button><p id=done></p>"#;

#[tokio::test]
async fn a_routine_is_edited_tried_step_by_step_and_played_with_no_model() {
    let (home, pages) = (Home::default(), Pages::serve(&[("/", ORDER)]));
    let routine = format!(
        "version = 2\ntask = 'Order a kettle'\nstart = '{}'\n\n\
         [[step]]\ntool = 'type'\ntarget.name = 'Product'\ntext = 'kettle'\n\n\
         [[step]]\ntool = 'click'\ntarget.name = 'Pay now'\n\n\
         # The warehouse reads this.\n[[step]]\ntool = 'type'\ntarget.name = 'Note'\ntext = 'slow'\n\n\
         [[step]]\ntool = 'click'\ntarget.name = 'Survey'\n\n\
         [[check]]\nkind = 'text'\ncontains = 'Ordered kettle (fast)'\n",
        pages.url("/")
    );
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;
    let sentences = ".editor-list .routine-sentence > :first-child";

    window.go_to("Routines").await;
    window.find(".shelf-pane .notice button", "Show Waymark how").await;
    window.survey("routine-sample").await;
    window.click(".shelf-pane button", "Edit a copy").await;
    window.find(sentences, "Type from in Departure city").await;
    window.click(".editor > header button", "Routines").await;
    window.press("[name=routine_file]", &home.file("order.toml", routine)).await;
    window.find(".shelf-pane h2", "order").await;
    window.click(".shelf-pane button", "Edit").await;

    window.click(".editor-pane button", "Make it an input").await;
    window.click("dialog [type=submit]", "Save").await;
    window.lists("dialog", &[]).await;
    window.click(sentences, "Note").await;
    window.fill("step_value", "fast").await;
    window.press("[name=step_value]", ENTER).await;
    window.find(sentences, "fast").await;
    window.click("[aria-label='Move up']", "").await;
    window.find(".editor-pane header", "Step 2").await;
    window.click(sentences, "Survey").await;
    window.click("[name=optional]", "").await;
    window.find(".editor-list .badge", "If it appears").await;
    let edited = ["Type Product in Product", "Type “fast” in Note", "Click Pay now"];
    window.click("[aria-label='Delete this step']", "").await;
    window.lists(sentences, &edited).await;
    window.click(".editor > header button", "Undo").await;
    window.click(sentences, "Survey").await;
    window.click("[aria-label='Delete this step']", "").await;
    window.lists(sentences, &edited).await;

    window.click("[role=radio]", "File").await;
    window.find(".editor-source li", "# The warehouse reads this.").await;
    window.press("[name=routine_text]", &format!("[[step]]{ENTER}tool = 'jump'")).await;
    window.find(".editor-file .notice", "jump").await;
    window.find(".editor-file .notice", "tep 4").await;
    window.find(".editor-source [data-flawed]", "").await;
    window.survey("routine-file").await;
    window.click(".editor-file button", "Discard changes").await;

    window.click(".editor > header button:enabled", "Try step by step").await;
    window.click("dialog [type=submit]", "Start").await;
    for number in 1..=3 {
        window.click(".editor-trial [aria-disabled=false]", &format!("Play step {number}")).await;
    }
    window.find(".editor-list [aria-current]", "Pay now").await;
    window.find(".live-approval", "Pay now").await;
    window.survey("routine-trial").await;
    window.click(".live-approval button:enabled", "Allow").await;
    window.click(".editor-trial [aria-disabled=false]", "Check the result").await;
    window.find(".editor-trial footer .badge", "Verified").await;
    window.click(".editor-trial button", "Back to editing").await;
    window.find(".editor-pane > .routine-picture image + rect", "").await;
    window.survey("routine-editor").await;

    window.click(".editor > header button", "Routines").await;
    window.fill("input_Product", "teapot").await;
    window.click(".shelf-pane [type=submit]", "Run").await;
    window.click(".live-approval button:enabled", "Allow").await;
    assert_eq!(window.outcome().await, "Verified");
    window.find(".run-header h1", "Order a teapot").await;
}

#[tokio::test]
async fn two_evaluations_are_compared_and_a_cell_leads_to_its_run() {
    let model = ScriptedModel::replying([Reply::call("finish", json!({"answer": "No.", "gave_up": true}))]);
    let home = home_with(&model);
    let earlier = home.waymark(&["eval", "shop", "--sample", "1", "--seed", "1", "--headless", "--json"]).json();
    let desktop = Desktop::start(home.path(), "");
    let window = desktop.open_window().await;

    window.go_to("Evaluate").await;
    window.choose_option("suite", "shop").await;
    window.fill("sample", "1").await;
    window.survey("eval-new").await;
    window.click(".shelf-pane button", "Start").await;
    window.find(".shelf-pane header", "1 of 1 trials").await;
    window.choose_option("compare", earlier["id"].as_str().unwrap()).await;
    window.find(".eval-table tr:nth-child(2)", "B scripted").await;
    window.survey("eval-compared").await;
    window.click(".eval-task + .eval-cell button", "/1").await;
    window.click(".eval-trials button", "").await;
    assert_eq!(window.outcome().await, "Not possible");
}
