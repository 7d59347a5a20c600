//! Pausing, correcting and taking over a run, and the queue.

use std::sync::{Mutex, mpsc};

use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::json;
use tokio::time::{Duration, timeout};
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{
    Control, Element, EventKind, Hold, Language, Observation, Outcome, PersonInput, Point, RoutineEdit, RunUpdate,
    Settings, Task, Verdict,
};
use waymark_tests::{Pages, Reply, ScriptedModel, StandIn};

use crate::shop::{Shop, click};

struct Watched {
    engine: Engine,
    id: String,
    updates: BoxStream<'static, RunUpdate>,
}

fn in_the_window() -> RunOptions {
    RunOptions { headless: true, attended: true, shows_page: true, ..Default::default() }
}

fn open(shop: &Shop) -> Engine {
    Engine::open(Config::new(shop.home.path())).unwrap()
}

impl Watched {
    fn new(engine: &Engine, id: String) -> Self {
        Self { engine: engine.clone(), updates: engine.subscribe(&id, 0).boxed(), id }
    }

    async fn start(engine: &Engine, shop: &Shop) -> Self {
        let task = Task { text: "Buy tea".into(), url: Some(shop.pages.url("/")), ..Task::default() };
        let options = RunOptions { base_url: Some(shop.model.base_url()), ..in_the_window() };
        Self::new(engine, engine.start(task, options).await.unwrap())
    }

    /// The events up to the next one of this type.
    async fn until(&mut self, wanted: &str) -> Vec<EventKind> {
        let mut seen = Vec::new();
        while seen.last().is_none_or(|kind| json!(kind)["type"] != wanted) {
            match timeout(Duration::from_secs(90), self.updates.next()).await {
                Ok(Some(RunUpdate::Event { event })) => seen.push(event.kind),
                Ok(Some(RunUpdate::Delta { .. })) => {}
                _ => panic!("no `{wanted}` came after {seen:#?}"),
            }
        }
        seen
    }

    async fn control(&mut self, control: Control, until: &str) -> Vec<EventKind> {
        self.engine.control(&self.id, control).unwrap();
        self.until(until).await
    }

    async fn observed(&mut self) -> (Observation, image::RgbImage) {
        let Some(EventKind::Observed { observation, screenshot }) = self.until("observed").await.pop() else {
            unreachable!()
        };
        let bytes = self.engine.blob(&screenshot.unwrap()).await.unwrap();
        (*observation, image::load_from_memory(&bytes).unwrap().into_rgb8())
    }

    async fn hold(&self) -> Option<Hold> {
        self.engine.result(&self.id).await.unwrap().hold
    }

    async fn send(&self, inputs: Vec<PersonInput>) -> Result<(), String> {
        self.engine.send_input(&self.id, inputs).await.map_err(|problem| problem.message)
    }

    async fn fill(&self, page: &Observation, name: &str, text: &str) {
        self.send(click_on(page, name)).await.unwrap();
        self.send(text.chars().map(|it| PersonInput::Text { text: it.into() }).collect()).await.unwrap();
    }
}

fn named<'a>(page: &'a Observation, name: &str) -> &'a Element {
    page.elements.iter().find(|element| element.name == name).unwrap_or_else(|| panic!("{name}: {}", page.text))
}

fn click_on(page: &Observation, name: &str) -> Vec<PersonInput> {
    let (point, clicks) = (named(page, name).rect.center(), 1);
    vec![PersonInput::Move { point }, PersonInput::Down { point, clicks }, PersonInput::Up { point, clicks }]
}

fn key(key: &str) -> Vec<PersonInput> {
    vec![PersonInput::Key { key: key.into() }]
}

fn verdicts(events: &[EventKind]) -> Vec<Verdict> {
    let verdict =
        |kind: &EventKind| if let EventKind::Acted { report, .. } = kind { Some(report.verdict) } else { None };
    events.iter().filter_map(verdict).collect()
}

fn is_blank(picture: &image::RgbImage, Point { x, y }: Point) -> bool {
    (0..6).all(|dx| picture.get_pixel(x as u32 + dx, y as u32).0.iter().all(|level| level.abs_diff(128) < 12))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_run_is_paused_stepped_corrected_and_resumed() {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    let model = ScriptedModel::start(move |request| {
        if request.number == 4 {
            return Reply::finish("Done.");
        }
        released.lock().unwrap().recv().unwrap();
        click(request, "More")
    });
    let shop = Shop::of(&[("/", "<button onclick='count.append(\"cup \")'>More</button><p id=count>")], model);
    let engine = open(&shop);
    let mut run = Watched::start(&engine, &shop).await;
    shop.model.request(1);
    assert!(engine.live_picture(&run.id).await.unwrap().starts_with(&[0xff, 0xd8]));
    assert!(run.send(key("a")).await.unwrap_err().contains("Take over"));

    run.control(Control::Pause, "held").await;
    release.send(()).unwrap();
    assert_eq!((verdicts(&run.until("thought").await), run.hold().await), (vec![], Some(Hold::Paused)));
    assert_eq!(verdicts(&run.control(Control::Step, "held").await), [Verdict::Changed]);
    release.send(()).unwrap();
    assert_eq!(verdicts(&run.control(Control::Step, "held").await), [Verdict::Changed]);
    assert_eq!(shop.model.requests().len(), 2);

    run.control(Control::Resume, "resumed").await;
    shop.model.request(3);
    run.control(Control::Correct { text: "Two cups are enough".into() }, "corrected").await;
    release.send(()).unwrap();
    assert_eq!(verdicts(&run.until("acted").await), [Verdict::Refused]);
    let request = shop.model.request(4);
    assert!(request.last().starts_with("The person corrects") && request.last().contains("Two cups are enough"));
    assert!(request.last().contains("cup cup") && !request.last().contains("cup cup cup"));
    run.until("ended").await;
    engine.shutdown().await;
    assert!(!engine.is_own_run(&run.id) && engine.control(&run.id, Control::Pause).is_err());
}

const FORM: &str = r#"<form action=/done id=form><p><label>Member <input name=member></label>
<p id=seat><label>Seats <input name=seats></label><p><label>Floor <input name=floor value=1></label>
<p><button>Send</button></form><p><button onclick="document.title = confirm('Sure?')">Ask</button>
<p id=host><p><iframe src="FRAME"></iframe>
<script>host.attachShadow({mode: "closed"}).innerHTML = "<input aria-label=Token>";
seat.onchange = () => setTimeout(() => { seat.innerHTML = "<label>Seats <input name=seats value=1></label>" })</script>"#;

const DONE: &str = r#"<a href=/ id=who></a><p><a href=/>1 order</a>
<script>document.title = who.textContent = new URLSearchParams(location.search).get("member")</script>"#;

#[tokio::test(flavor = "multi_thread")]
async fn what_the_person_enters_stays_out_of_the_run() {
    let elsewhere = Pages::serve(&[("/", "<input aria-label=Card>")]);
    let form = FORM.replace("FRAME", &elsewhere.url("/").replace("127.0.0.1", "localhost"));
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("ask_user", json!({"question": "Who are you?"})),
        2 => click(request, "Send").and("read", json!({})).and("find", json!({"text": "lovelace"})),
        _ => Reply::finish("Sent."),
    });
    let shop = Shop::of(&[("/", &form), ("/done", DONE)], model.examiner(StandIn::of("change")));
    let engine = open(&shop);
    let mut run = Watched::start(&engine, &shop).await;
    let (page, _) = run.observed().await;
    run.until("asked").await;

    run.control(Control::TakeOver, "held").await;
    let entries = [("Member", "Ada Quill@张"), ("Seats", "1"), ("Token", "zq7-token"), ("Card", "55009911")];
    for (name, text) in entries {
        run.fill(&page, name, text).await;
    }
    assert!(run.send(click_on(&page, "Ask")).await.unwrap_err().contains("Sure?"));
    run.send(key("Enter")).await.unwrap();
    engine.live_picture(&run.id).await.unwrap();
    let meanwhile = run.control(Control::HandBack, "held").await;
    assert_eq!(meanwhile, [EventKind::Resumed, EventKind::Held { hold: Hold::Asking }]);
    assert!(run.send(key("a")).await.is_err());

    engine.answer(&run.id, "It is filled in").unwrap();
    let (page, picture) = run.observed().await;
    for (name, _) in entries {
        let field = named(&page, name);
        assert_eq!((field.value.as_deref(), is_blank(&picture, field.rect.center())), (Some("••••••"), true), "{name}");
    }
    let floor = named(&page, "Floor");
    assert_eq!((floor.value.as_deref(), is_blank(&picture, floor.rect.center())), (Some("1"), false));
    assert_eq!(page.title, "true");
    assert!(shop.model.request(2).last().starts_with("The person took over"));

    run.until("thought").await;
    let (page, picture) = run.observed().await;
    assert!(page.url.ends_with("/done?member=••••••&seats=••••••&floor=1"), "{}", page.url);
    assert!(is_blank(&picture, named(&page, "••••••").rect.center()));
    assert!(!is_blank(&picture, named(&page, "1 order").rect.center()));
    run.until("ended").await;
    engine.shutdown().await;
    let kept = format!("{:?} {:?}", engine.events(&run.id).await.unwrap(), shop.model.requests());
    assert_eq!(["Quill", "zq7", "55009911"].iter().find(|secret| kept.contains(**secret)), None);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_login_is_handed_over_with_the_browser_hidden() {
    let login = "<form action=/code><input aria-label=Password type=password name=p><button>Sign in</button></form>";
    let code = "<form action=/in><input aria-label=Code name=code autofocus></form>";
    let model =
        ScriptedModel::replying([Reply::call("ask_user", json!({"question": "Sign in"})), Reply::finish("In.")]);
    let shop = Shop::of(&[("/", login), ("/code", code), ("/in", "Welcome")], model);
    let engine = open(&shop);
    let mut run = Watched::start(&engine, &shop).await;
    let (page, _) = run.observed().await;
    assert!(named(&page, "Password").password);
    run.until("asked").await;
    engine.control(&run.id, Control::TakeOver).unwrap();
    run.fill(&page, "Password", "hunter two").await;
    let before = engine.live_picture(&run.id).await.unwrap();
    run.send(key("Enter")).await.unwrap();
    // The next page has its field in the same place, and no button.
    let button = named(&page, "Sign in").rect;
    let shade = |jpeg: &[u8]| {
        image::load_from_memory(jpeg).unwrap().into_luma8().get_pixel(button.center().x as u32, button.y as u32 + 3)[0]
    };
    assert!(shade(&before) < 250);
    while shade(&engine.live_picture(&run.id).await.unwrap()) < 250 {}
    run.fill(&page, "Password", "904417").await;
    run.send(key("Enter")).await.unwrap();
    run.control(Control::HandBack, "answered").await;
    run.until("ended").await;
    engine.shutdown().await;
    assert!(engine.result(&run.id).await.unwrap().final_url.ends_with("/in?code=••••••"));
    let kept = format!("{:?} {:?}", engine.events(&run.id).await.unwrap(), shop.model.requests());
    assert!(!kept.contains("hunter") && !kept.contains("904417"));
}

#[tokio::test(flavor = "multi_thread")]
async fn runs_beyond_the_limit_wait_their_turn_and_a_routine_steps() {
    let shop = Shop::replying([Reply::never()]);
    let engine = open(&shop);
    engine.save_settings(&Settings { parallel_runs: Some(1), ..Default::default() }).unwrap();
    let mut first = Watched::start(&engine, &shop).await;
    let mut second = Watched::start(&engine, &shop).await;
    let sample = engine.samples(Language::En).await.unwrap().remove(0).id;
    let mut routine = Watched::new(
        &engine,
        engine.play_sample_with(&sample, Default::default(), Language::En, in_the_window()).await.unwrap(),
    );
    for run in [&mut second, &mut routine] {
        assert_eq!(run.until("held").await.pop(), Some(EventKind::Held { hold: Hold::Queued }));
        assert!(engine.live_picture(&run.id).await.is_err() && engine.control(&run.id, Control::TakeOver).is_err());
    }
    assert!(engine.control(&routine.id, Control::Correct { text: "Left".into() }).is_err());
    engine.control(&routine.id, Control::Pause).unwrap();
    engine.stop(&second.id);
    assert_eq!(second.until("ended").await.len(), 1);
    first.control(Control::TakeOver, "held").await;
    assert_eq!(routine.hold().await, Some(Hold::Queued));

    engine.stop(&first.id);
    assert_eq!(routine.until("held").await.first(), Some(&EventKind::Resumed));
    assert_eq!(verdicts(&routine.control(Control::Step, "held").await).len(), 1);
    engine.shutdown().await;
    for run in [first, second, routine] {
        assert_eq!(engine.result(&run.id).await.unwrap().outcome, Outcome::Stopped);
    }
}

const ORDER: &str = r#"version = 2
task = "Order Green tea"
start = "START"
step = [
  { tool = "click", target = { name = "Agree" }, optional = true },
  { tool = "click", target = { name = "Pay now" }, intent = "commit" },
  { tool = "type", target = { name = "Tea" }, text = "Green" },
]
check = [{ kind = "text", contains = "Ordered Green" }]"#;

#[tokio::test(flavor = "multi_thread")]
async fn an_edited_routine_is_tried_step_by_step_and_its_pictures_follow_its_steps() {
    let page = r#"<button disabled>Agree</button> <label>Tea <input id=tea></label>
        <button onclick="said.textContent = 'Ordered ' + tea.value">Pay now</button><p id=said>"#;
    let shop = Shop::of(&[("/", page)], ScriptedModel::replying([]));
    let engine = open(&shop);
    let text = ORDER.replace("START", &shop.pages.url("/"));
    engine.save_routine_text("order", &text).unwrap();
    engine.allow_step("order", 2, true).unwrap();
    engine.edit_routine("order", &RoutineEdit::Move { step: 2, to: 3 }).unwrap();
    engine.edit_routine("order", &RoutineEdit::MakeInput { step: 2, name: "tea".into() }).unwrap();
    assert_eq!(engine.routine_pictures("order").await.unwrap(), [None, None, None]);

    let inputs = [("tea".into(), "Black".into())].into();
    let mut run =
        Watched::new(&engine, engine.try_routine("order", inputs, Language::En, in_the_window()).await.unwrap());
    let stands_before = |events: Vec<EventKind>, number, acted| {
        assert!(events.contains(&EventKind::Reached { number }) && verdicts(&events).len() == acted, "{events:#?}");
    };
    stands_before(run.until("held").await, 1, 1);
    stands_before(run.control(Control::Step, "held").await, 2, 0);
    stands_before(run.control(Control::Step, "held").await, 3, 1);
    assert_eq!(verdicts(&run.control(Control::Step, "asked").await), []);
    engine.approve(&run.id, true).unwrap();
    stands_before(run.until("held").await, 4, 1);
    run.control(Control::Step, "ended").await;
    assert_eq!(engine.result(&run.id).await.unwrap().outcome, Outcome::Verified);

    let mut pictures = engine.routine_pictures("order").await.unwrap();
    let left = |at: usize| pictures[at].as_ref().unwrap().rect.unwrap().x;
    assert!(left(1) < left(2));
    engine.edit_routine("order", &RoutineEdit::Move { step: 3, to: 2 }).unwrap();
    pictures.swap(1, 2);
    assert_eq!(engine.routine_pictures("order").await.unwrap(), pictures);
    engine.shutdown().await;
}
