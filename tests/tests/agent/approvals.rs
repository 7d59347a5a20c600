//! What waits for the person, what does not, and what their answer allows.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Path;
use axum::routing::any;
use futures::StreamExt;
use serde_json::json;
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::Concern::{AnyAction, Commit, Delete, Order, Pay, Unasked};
use waymark_protocol::{
    Approval, Approve, Bounds, Concern, Control, EventKind, Outcome, PersonInput, RunUpdate, Task, WriteState,
};
use waymark_tests::{ModelRequest, Reply, ScriptedModel, Server, StandIn};

use crate::shop::{Shop, click, ended, events};

/// `did` tells the test's server of a deed before the page goes on.
const STORE: &str = r##"<title>Store</title><script>
function did(deed) { const request = new XMLHttpRequest(); request.open("GET", "LOG" + deed, false); try { request.send() } catch {} return false }
</script>
<canvas width=200 height=60 style="position: fixed; top: 0; right: 0; width: 50vw; height: 30vh; background: teal" onclick="did('canvas')"></canvas>
<form onsubmit="return did('search')"><input aria-label=Find><button>Search</button></form>
<a href="#" onclick="return did('title')">Pay It Forward (DVD)</a> <button onclick="did('filter')">Remove filter</button>
<form onsubmit="return did('pay')"><input aria-label=Coupon><button>確認付款</button></form>
<button title="Delete draft" onclick="confirm('Delete it for good?') && did('draft')"><svg width=16 height=16></svg></button>
<button onclick="confirm('确定删除全部记录？') && did('tidy')">Tidy</button>
<select aria-label=Actions onchange="did('bulk')"><option>Choose<option value=x>Delete selected</select>
<p draggable=true>Memo</p><div role=button aria-label="Recycle bin" style="width: 60px; height: 30px"></div>
<div role=dialog style="width: 300px"><p>Place this order?</p><button onclick="did('order')">OK</button></div>
<iframe srcdoc="<button onclick=&quot;parent.did('framed')&quot;>Buy now</button>" height=50></iframe>
<p style="margin-top: 700px"><button onclick="did('far')">Delete account</button>"##;

type Step = fn(&ModelRequest) -> Reply;

/// An examiner that knows these pages, and is fooled about all else.
fn intent(request: &ModelRequest) -> Reply {
    let tells = |words: &[&str]| words.iter().any(|it| request.last().contains(it));
    let commits = tells(&["Place this order?", "确定删除全部记录", "Pressed: \"Senden", "/final"]);
    let kind = if commits {
        "commit"
    } else if tells(&["Pressed: \"Stern"]) {
        "edit"
    } else {
        "look"
    };
    Reply::call("intent", json!({"kind": kind})).whole()
}

const YES: &str = "yes";
const NO: &str = "no";

struct Story {
    shop: Shop,
    deeds: Arc<Mutex<Vec<String>>>,
    _log: Server,
}

impl Story {
    fn new(page: &str, steps: Vec<Step>) -> Self {
        let deeds = Arc::<Mutex<Vec<String>>>::default();
        let noted = deeds.clone();
        let note = async move |Path(deed): Path<String>| noted.lock().unwrap().push(deed);
        let log = Server::start(Router::new().route("/{deed}", any(note)));
        let model = ScriptedModel::start(move |request| {
            steps.get(request.number - 1).map_or_else(|| Reply::finish("Done."), |step| step(request))
        });
        let model = model.examiner(StandIn::default().answering("intent", intent));
        Self { shop: Shop::of(&[("/", &page.replace("LOG", &log.url("/")))], model), deeds, _log: log }
    }

    /// Runs with a person who gives these answers in turn, and says what they were asked.
    async fn attended(&self, approve: Approve, answers: &[&str]) -> (Vec<Approval>, Vec<WriteState>) {
        let click = json!({"thought": "I see it.", "action": "CLICK", "parameters": {"x": 1000, "y": 60}});
        let eye = ScriptedModel::replying([Reply::text(&click.to_string()).whole()]);
        let engine = Engine::open(Config::new(self.shop.home.path())).unwrap();
        let bounds = Bounds { approve: Some(approve), ..Bounds::default() };
        let options = RunOptions {
            base_url: Some(self.shop.model.base_url()),
            vision_base_url: Some(eye.base_url()),
            vision_model: Some("gui-plus".into()),
            headless: true,
            attended: true,
            ..Default::default()
        };
        let (url, strategy) = (Some(self.shop.pages.url("/")), engine.usual_strategy(&options).unwrap());
        let task = Task { text: "Shop".into(), url, bounds, strategy, ..Task::default() };
        let id = engine.start(task, options).await.unwrap();
        let (mut updates, mut asked, mut height) = (engine.subscribe(&id, 0), Vec::new(), 0.0);
        while let Some(update) = updates.next().await {
            let RunUpdate::Event { event } = update else { continue };
            match event.kind {
                EventKind::Observed { observation, .. } => height = observation.viewport.height.max(height),
                EventKind::Asked { approval: Some(approval), .. } => {
                    if let Some(target) = &approval.target {
                        assert!((0.0..height).contains(&target.point.unwrap().y), "out of view: {target:?}");
                    }
                    if asked.is_empty() && approval.target.is_some() {
                        let picture = engine.approval_picture(&id).await.unwrap();
                        assert!(std::fs::read(picture).unwrap().starts_with(b"\x89PNG"));
                    }
                    engine.answer(&id, answers.get(asked.len()).unwrap_or(&NO)).unwrap();
                    asked.push(*approval);
                }
                EventKind::Asked { question, .. } => panic!("{question}"),
                _ => {}
            }
        }
        engine.shutdown().await;
        let result = engine.result(&id).await.unwrap();
        assert!(matches!(result.outcome, Outcome::Verified | Outcome::Unverified), "{:?}", result.problem);
        assert!(engine.approve(&id, true).is_err());
        (asked, result.writes.iter().map(|it| it.state).collect())
    }

    fn deeds(&self) -> Vec<String> {
        self.deeds.lock().unwrap().clone()
    }
}

fn submit(request: &ModelRequest, field: &str) -> Reply {
    Reply::call("type", json!({"id": request.id(field), "text": "tea", "submit": true}))
}

fn outline(asked: &[Approval]) -> Vec<(Concern, &str)> {
    asked.iter().map(|it| (it.concern, it.target.as_ref().map_or("", |target| &target.element.name))).collect()
}

#[tokio::test]
async fn every_route_to_paying_ordering_or_deleting_waits_and_nothing_else_does() {
    let steps: Vec<Step> = vec![
        |it| {
            submit(it, "\"Find\"")
                .and("click", json!({"id": it.id("Pay It Forward")}))
                .and("click", json!({"id": it.id("Remove filter")}))
        },
        |it| submit(it, "\"Coupon\""),
        |it| Reply::call("click", json!({"id": it.id("\"Coupon\"")})).and("press", json!({"key": "Enter"})),
        |it| click(it, "Delete draft").and("dialog", json!({"accept": true})),
        |it| click(it, "Tidy").and("dialog", json!({"accept": true})),
        |_| Reply::call("dialog", json!({"accept": false})),
        |it| Reply::call("select", json!({"id": it.id("\"Actions\""), "option": "x"})),
        |it| Reply::call("drag", json!({"id": it.id("Memo"), "to": it.id("Recycle bin")})),
        |it| click(it, "OK"),
        |_| Reply::call("press", json!({"key": "Space"})),
        |it| click(it, "Buy now"),
        |_| Reply::call("vision_act", json!({"instruction": "click the green Pay button", "reason": "drawn"})),
        |it| click(it, "Delete account"),
    ];
    let story = Story::new(STORE, steps);
    let (asked, _) = story.attended(Approve::Risky, &[NO, YES, NO, NO, NO, YES]).await;
    let canvas = outline(&asked).get(8).map_or("", |it| it.1);
    let expected = [
        (Pay, "確認付款"),
        (Delete, "Delete draft"),
        (Delete, ""),
        (Delete, "Actions"),
        (Delete, "Recycle bin"),
        (Order, "OK"),
        (Order, "OK"),
        (Order, "Buy now"),
        (Pay, canvas),
        (Delete, "Delete account"),
    ];
    assert_eq!(outline(&asked), expected);
    assert_eq!(story.deeds(), ["search", "title", "filter", "draft", "order"]);
    assert!(story.shop.model.request(3).last().starts_with("refused: the person did not approve"));
    assert!(story.shop.model.request(4).last().starts_with("refused: the person has already said no"));
}

#[tokio::test]
async fn a_button_behind_its_total_waits_and_a_tab_or_an_orders_number_does_not() {
    let page = r#"<div role=tablist><button role=tab>Buy</button><button role=tab>Rent</button></div>
        <div role=radiogroup><button role=radio>Pay by card</button></div><button>Order #10234</button>
        <button><span>Total $59.00</span> <span>Place order</span></button>
        <div onclick=";" style="cursor: pointer">实付：¥59 立即支付</div>"#;
    let steps: Vec<Step> = vec![
        |it| click(it, "Buy"),
        |it| click(it, "Pay by card"),
        |it| click(it, "Order #10234"),
        // One yes would cover both, so it is refused unasked.
        |it| Reply::call("click", json!({"id": it.id("Place order"), "times": 2})),
        |it| click(it, "Total $59.00 Place order"),
        |it| click(it, "实付：¥59 立即支付"),
    ];
    let (asked, _) = Story::new(page, steps).attended(Approve::Risky, &[]).await;
    assert_eq!(outline(&asked), [(Order, "Total $59.00 Place order"), (Pay, "实付：¥59 立即支付")]);
}

#[tokio::test]
async fn a_write_is_held_by_what_it_does_and_one_deed_is_one_question() {
    let page = r#"<title>Post</title><script>
        const post = deed => fetch("LOG" + deed, {method: "POST", mode: "no-cors"});
        function ask(name) { box.innerHTML = `<p>Really delete ${name}?</p><button>OK</button>`; box.showModal();
            box.lastChild.onclick = () => { box.close(); post("gone-" + name) } }
        </script><dialog id=box></dialog><table><tr><th>Name<th>City<th></tr>
        <tr><td>Annika<td>Bonn<td><button onclick="ask('Annika')">Delete</button>
        <tr><td>Bruno<td>Ulm<td><button onclick="ask('Bruno')">Delete</button>
        <tr><td>Clara<td>Kiel<td><button onclick="post('star')">Stern</button></table>
        <button onclick="post('page')">Weiter</button> <button>Order: newest first</button>
        <form onsubmit="post('mail'); return false"><input aria-label=An value=alle@example.org><button>Senden</button></form>"#;
    fn delete(request: &ModelRequest, row: usize) -> Reply {
        let line = request.last().lines().filter(|it| it.contains("button \"Delete\"")).nth(row).unwrap();
        let id = line.split("] button").next().unwrap().rsplit('[').next().unwrap();
        Reply::call("click", json!({"id": id.parse::<u32>().unwrap()}))
    }
    let steps: Vec<Step> = vec![
        |it| click(it, "Weiter").and("click", json!({"id": it.id("newest first")})),
        |it| delete(it, 0),
        |it| click(it, "OK"),
        |it| delete(it, 1),
        |it| click(it, "OK"),
        |it| click(it, "Stern"),
        |it| click(it, "Senden"),
        |it| click(it, "Senden"),
    ];
    let story = Story::new(page, steps);
    let (asked, writes) = story.attended(Approve::Risky, &["all"]).await;
    assert_eq!(outline(&asked), [(Delete, "Delete"), (Unasked, "Stern"), (Commit, "Senden")]);
    assert!(asked[0].record.contains("Annika") && asked[1].record.contains("Clara"), "{asked:?}");
    assert_eq!(asked[2].values[0].entered, "alle@example.org");
    assert_eq!(story.deeds(), ["page", "gone-Annika", "gone-Bruno"]);
    assert_eq!(writes, [WriteState::Declined; 3]);
}

#[tokio::test]
async fn a_pager_a_hand_off_a_get_and_a_click_by_sight_are_held_too() {
    let page = r#"<title>Korb</title><script>
        const post = (deed, body) => fetch("LOG" + deed, {method: "POST", body}).catch(() => {});
        if (location.search) document.write('<form method=post action="LOGfinal-pay"></form>'), document.forms[0].submit();
        </script><canvas style="position: fixed; top: 0; right: 0; width: 50vw; height: 30vh; background: teal" onclick="post('final-drawn')"></canvas>
        <table><tr><th>Name<th>City<th></tr><tr><td>Annika<td>Bonn<td><a href="LOGfinal-link">Löschen</a>
        <tr><td>Bruno<td>Ulm<td><button onclick="fetch('LOGfinal-get')">削除する</button>
        <tr><td>Clara<td>Kiel<td><button onclick="fetch('LOGfinal-icon')">🗑</button></table>
        <button onclick="post('final-order', 'basket=7')">Next</button> <p><a href="?kasse">Kasse</a>
        <button onclick="post('api', window.op ?? 'op=view'); op = 'op=/final'">确定</button>"#;
    let steps: Vec<Step> = vec![
        |_| Reply::call("vision_act", json!({"instruction": "click the teal box", "reason": "drawn"})),
        |it| click(it, "Löschen"),
        |it| click(it, "削除する"),
        |it| click(it, "🗑"),
        |it| click(it, "Kasse"),
        |it| click(it, "确定"),
        |it| click(it, "确定"),
        |it| {
            let port = it.last().split("http://127.0.0.1:").nth(1).unwrap().split('/').next().unwrap();
            Reply::call("navigate", json!({"url": format!("http://127.0.0.1:{port}/final/delete")}))
        },
        |_| Reply::call("collect", json!({})),
    ];
    let story = Story::new(page, steps);
    let (asked, _) = story.attended(Approve::Risky, &[]).await;
    let calls: Vec<_> = asked.iter().map(|it| it.call.name.as_str()).collect();
    assert_eq!(story.deeds(), ["api"]);
    assert_eq!(calls.join(" "), "vision_act click click click click click navigate collect", "{asked:?}");
}

#[tokio::test]
async fn always_asks_about_all_but_looking() {
    let steps: Vec<Step> = vec![
        |_| Reply::call("find", json!({"text": "tea"})).and("scroll", json!({"direction": "up"})),
        |it| click(it, "Remove filter"),
        |_| Reply::call("write_file", json!({"path": "a.txt", "text": "a"})),
    ];
    let story = Story::new(STORE, steps);
    let (asked, _) = story.attended(Approve::Always, &[YES, NO]).await;
    assert_eq!(outline(&asked), [(AnyAction, "Remove filter"), (AnyAction, "")]);
    assert_eq!(story.deeds(), ["filter"]);
}

#[test]
fn with_nobody_there_a_payment_blocks_the_run_unless_approvals_are_off() {
    let story = Story::new(STORE, vec![|it| click(it, "確認付款"), |it| click(it, "確認付款")]);
    let result = ended(&story.shop.run(&[]), "blocked", None);
    assert_eq!(result["problem"]["code"], "needs_approval");
    assert!(story.deeds().is_empty());
    let result = ended(&story.shop.run(&["--approve", "never"]), "verified", None);
    assert_eq!((story.deeds(), events(&story.shop.home, &result, "asked").len()), (vec!["pay".to_owned()], 0));
}

#[tokio::test]
async fn a_yes_does_not_carry_over_to_another_price() {
    let page = r#"<form onsubmit="location = '/paid'; return false"><p id=total>Total $5</p><button>Pay</button></form>
        <script>onkeydown = () => total.textContent = "Total $500"</script>"#;
    let model = ScriptedModel::start(|it| if it.number == 1 { click(it, "Pay") } else { Reply::finish("No.") });
    let shop = Shop::of(&[("/", page)], model);
    let engine = Engine::open(Config::new(shop.home.path())).unwrap();
    let task = Task { text: "Pay".into(), url: Some(shop.pages.url("/")), ..Task::default() };
    let options =
        RunOptions { base_url: Some(shop.model.base_url()), headless: true, attended: true, ..Default::default() };
    let id = engine.start(task, options).await.unwrap();
    let mut updates = engine.subscribe(&id, 0);
    while let Some(update) = updates.next().await {
        if matches!(update, RunUpdate::Event { event } if matches!(event.kind, EventKind::Asked { .. })) {
            engine.control(&id, Control::TakeOver).unwrap();
            engine.send_input(&id, vec![PersonInput::Key { key: "Escape".into() }]).await.unwrap();
            engine.approve(&id, true).unwrap();
        }
    }
    engine.shutdown().await;
    assert!(shop.model.request(2).body.to_string().contains("refused: the target changed"));
    assert!(shop.model.request(2).last().contains("Total $500"));
}
