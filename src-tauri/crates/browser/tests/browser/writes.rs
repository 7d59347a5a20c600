//! What actions send, what pages then say, and loads that change nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::Router;
use axum::response::Redirect;
use axum::routing::{any, post};
use futures::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpListener;
use waymark_browser::Reply;
use waymark_protocol::{Carrier, Fate, Outgoing, Survey, Tone};

use crate::stage::Stage;

const LIMIT: Duration = Duration::from_secs(20);
const POST: &str =
    "<meta charset=utf-8><script>const post = (body, to = '/api') => fetch(to, { method: 'POST', body })</script>";

async fn stage() -> Stage {
    let routes = Router::new()
        .route("/api", any(async || r#"{"ok":false}"#))
        .route("/back", any(async || Redirect::to("/")))
        .route(
            "/w.js",
            any(async || {
                (
                    [("content-type", "text/javascript")],
                    "onmessage = e => fetch('/api', { method: 'POST', body: e.data })",
                )
            }),
        );
    Stage::serving(routes).await
}

async fn click(stage: &mut Stage, name: &str) -> Reply {
    stage.reply("click", json!({ "id": stage.element(name).id })).await
}

async fn fill(stage: &mut Stage, name: &str, text: &str) -> Reply {
    stage.reply("type", json!({ "id": stage.element(name).id, "text": text })).await
}

async fn sent(stage: &mut Stage) -> Vec<Outgoing> {
    stage.browser.await_writes(LIMIT).await;
    stage.browser.dispatches()
}

fn line(Outgoing { dispatch, .. }: &Outgoing) -> String {
    let place = dispatch.url.rsplit('/').next().unwrap();
    let status = dispatch.status.map(|status| status.to_string());
    let parts =
        [Some(&dispatch.method), Some(&place.into()), Some(&dispatch.sent), status.as_ref(), dispatch.answer.as_ref()]
            .map(|it| it.cloned());
    let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    format!("{:?} {}", dispatch.carrier, parts.join(" "))
}

/// Answers each message with itself.
async fn echo_server() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        let mut socket = tokio_tungstenite::accept_async(listener.accept().await.unwrap().0).await.unwrap();
        while let Some(Ok(message)) = socket.next().await {
            let _ = socket.send(message).await;
        }
    });
    port
}

#[tokio::test]
async fn what_a_click_sends_is_told_with_its_answer() {
    let mut stage = stage().await;
    let go = |script: &str| format!("<button onclick=\"{script}\">Go</button>");
    let refused = r#"Request POST api a=1 200 {"ok":false}"#;
    stage.put("/frame", &format!("{POST}{}", go("post('a=1')")));
    let socket = format!("<script>const s = new WebSocket('ws://127.0.0.1:{}/live')</script>", echo_server().await);
    let database = "<script>const o = indexedDB.open('app'); o.onupgradeneeded = () => o.result.createObjectStore('notes')</script>";
    let cases = [
        (go("post('a=1')"), refused),
        (go("x = new XMLHttpRequest; x.open('POST', '/api'); x.send('a=1')"), refused),
        (go("post('a=1').then(answer => answer.text()).then(() => location.reload())"), refused),
        (go("setTimeout(() => post('a=1'), 4000); this.append('!')"), refused),
        ("<iframe src=OTHER_SITE/frame></iframe>".into(), refused),
        (go("w.postMessage('a=1')") + "<script>const w = new Worker('/w.js')</script>", refused),
        (
            "<form method=post action=/back><input name=n value='张 三'><button>Go</button></form>".into(),
            "Form POST back n=张 三 303",
        ),
        ("<form action=/api><input name=q value=x><button>Go</button></form>".into(), "Form GET api?q=x 200"),
        ("<a href=/back?id=3>Go</a>".into(), "Request GET back?id=3 303"),
        (go("s.readyState ? s.send('save') : s.onopen = () => s.send('save')") + &socket, "Socket SEND live save save"),
        (go("localStorage.setItem('a', 'one')"), "Storage SET localStorage:a one"),
        (go("localStorage.a = 'two'"), "Storage SET localStorage:a two"),
        (
            go("o.result.transaction('notes', 'readwrite').objectStore('notes').put([7], 1)") + database,
            "Storage SET notes [7]",
        ),
        (go("navigator.sendBeacon('/api', 'a=1')"), ""),
        (go("") + "<script>post('n=0'); setInterval(() => post('n=' + Date.now()), 100)</script>", ""),
        ("<a href=/loads>Go</a>".into(), ""),
    ];
    stage.put(
        "/loads",
        &format!("{POST}<script>post('a=1'); setTimeout(() => localStorage.b = post('b=1'), 200)</script>"),
    );
    let mut wrong = Vec::new();
    for (html, expected) in cases {
        stage.show(&format!("{POST}{html}")).await;
        let reply = click(&mut stage, "Go").await;
        let sent = sent(&mut stage).await;
        let told = sent.iter().map(line).collect::<Vec<_>>().join("; ");
        let is_changed = expected.is_empty() || reply.text().starts_with("changed");
        if told != expected || !is_changed || sent.iter().any(|it| Some(it.deed) != reply.deed) {
            wrong.push(format!("{html}: {told} ({})", reply.report.headline()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[tokio::test]
async fn what_leaves_later_belongs_to_the_action_that_caused_it() {
    let mut stage = stage().await;
    let deeds = |sent: Vec<Outgoing>| sent.iter().map(|it| Some(it.deed)).collect::<Vec<_>>();
    for field in
        ["oninput='clearTimeout(this.t); this.t = setTimeout(() => post(this.value), 4000)'", "onblur=post(this.value)"]
    {
        stage.show(&format!("{POST}<input aria-label=Name {field}><input aria-label=City>")).await;
        let typing = fill(&mut stage, "Name", "Ann").await;
        fill(&mut stage, "City", "Ayr").await;
        assert_eq!(deeds(sent(&mut stage).await), [typing.deed], "{field}");
    }

    let list = "<div id=m style='position:absolute;z-index:9;top:90px'><div role=option onclick=\"this.ariaSelected = true\">Bug</div></div>";
    stage.show(&format!("{POST}<button role=tab onclick=\"m.hidden = true; post('bug')\">Labels</button>{list}")).await;
    let pick = click(&mut stage, "Bug").await;
    click(&mut stage, "Labels").await;
    assert_eq!(deeds(sent(&mut stage).await), [pick.deed]);

    let row = |name| {
        format!("<tr><td>{name}<td>Open<td><button onclick=\"confirm('Sure?') && post('x')\">Drop {name}</button>")
    };
    stage.show(&format!("{POST}<h1>People</h1><table>{}{}</table>", row("Ann"), row("Bob"))).await;
    let asking = click(&mut stage, "Drop Bob").await;
    let answer = stage.reply("dialog", json!({ "accept": true })).await;
    assert_eq!((deeds(sent(&mut stage).await), answer.deed), (vec![asking.deed], asking.deed));
    assert_eq!(answer.place.unwrap().record(), "Bob | Open");
}

#[tokio::test]
async fn a_write_that_blocks_the_page_is_waited_for() {
    let script = "x = new XMLHttpRequest; x.open('POST', '/slow?ms=7000', false); x.send(); this.after('Stored')";
    let mut stage = Stage::showing(&format!("<button onclick=\"{script}\">Go</button>")).await;
    assert_eq!(stage.click("Go").await, "changed: appeared: \"Stored\"");
    assert_eq!(stage.browser.dispatches()[0].fate, Fate::Answered);
}

#[tokio::test]
async fn a_form_that_is_never_answered_was_still_sent() {
    let mut stage = Stage::showing("<form method=post action=/slow?ms=600000><button>Go</button></form>").await;
    let said = stage.click("Go").await;
    assert!(said.starts_with("changed: POST /slow was sent, and no answer has come"), "{said}");
    assert_eq!(stage.browser.dispatches()[0].fate, Fate::Lost);
}

#[tokio::test]
async fn a_form_is_told_with_its_fields_and_without_its_password() {
    let mut stage = stage().await;
    let fields = "<label>Name <input name=n></label><label>Key <input name=k type=password></label>";
    stage.show(&format!("<input aria-label=Search><h1>Ann Lee</h1><form method=post action=/back>{fields}<button>Save</button></form>")).await;
    let typed = fill(&mut stage, "Name", "Ann").await.place.unwrap();
    fill(&mut stage, "Key", "open sesame").await;
    let place = click(&mut stage, "Save").await.place.unwrap();
    let fields: Vec<_> = place.fields.iter().map(|it| (&*it.name, it.value.as_deref().unwrap())).collect();
    assert_eq!(fields, [("Name", "Ann"), ("Key", "••••••")]);
    assert_eq!((&*place.control, place.record(), &place.form), ("Save", "Ann Lee".into(), &typed.form));
    let [Outgoing { dispatch, landed, .. }] = &stage.browser.dispatches()[..] else { panic!("not one") };
    assert_eq!((dispatch.carrier, &*dispatch.sent, landed), (Carrier::Form, "n=Ann&k=••••••", &Some(stage.url("/"))));
}

#[tokio::test]
async fn what_the_page_then_says_is_told_with_its_tone() {
    let mut stage = stage().await;
    let showing = |html: &str| {
        format!(
            "<p class=alert-danger>Trial ends</p><button onclick=\"o.innerHTML = `{html}`\">Go</button><div id=o></div>"
        )
    };
    stage.put("/next", "<p class=alert-danger>Trial ends</p><ul class=errorlist><li>It went so</ul>");
    let cases = [
        (showing("<p role=alert>It went so"), Tone::Alert),
        (showing("<p role=alert class=alert-success>It went so"), Tone::Success),
        (showing("<p style=color:#c00>It went so"), Tone::Error),
        (showing("<p role=status style=background:#d1e7dd>It went so"), Tone::Success),
        (showing("<p>It went so"), Tone::Plain),
        (showing("<p class=toast-error style=position:fixed>It went so").replace("`\"", "`; fetch('/api', { method: 'PUT' }); setTimeout(() => location = '/api', 300)\""), Tone::Error),
        ("<p class=alert-danger>Trial ends</p><form method=post action=/next><button>Go</button></form>".into(), Tone::Error),
        ("<form><input id=a aria-label=Age><button>Go</button></form><script>a.setCustomValidity('It went so')</script>".into(), Tone::Error),
        ("<dialog id=d><button onclick=\"d.close(); o.append('It went so')\">Go</button></dialog><p id=o><script>d.showModal()</script>".into(), Tone::Plain),
    ];
    let mut wrong = Vec::new();
    for (html, tone) in cases {
        stage.show(&html).await;
        let reply = click(&mut stage, "Go").await;
        let said: Vec<_> = reply.said.iter().map(|notice| (&*notice.text, notice.tone)).collect();
        if said.first() != Some(&("It went so", tone))
            || reply.said.iter().any(|it| it.text == "Trial ends")
            || reply.report.summary.matches("It went so").count() != 1
        {
            wrong.push(format!("{html}: {said:?} ({})", reply.report.summary));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let toned = |words: &str, tone| words.split(' ').map(|word| (word.to_owned(), tone)).collect::<Vec<_>>();
    let classes = [
        toned(
            "err error errors errorlist errornote errormsg danger invalid negative fail failed failure destructive",
            Tone::Error,
        ),
        toned("success successful positive", Tone::Success),
        toned("warn warning", Tone::Alert),
        toned(
            "alert toast toastr snackbar flash notice notification notify message messagelist msg feedback",
            Tone::Plain,
        ),
    ];
    for classes in classes.concat().chunks(8) {
        stage.show(&showing(&classes.iter().map(|(it, _)| format!("<p class=is-{it}>{it}")).collect::<String>())).await;
        let said = click(&mut stage, "Go").await.said;
        assert!(
            classes.iter().all(|(text, tone)| said.iter().any(|it| it.text == *text && it.tone == *tone)),
            "{said:?}"
        );
    }
}

#[tokio::test]
async fn a_fresh_load_waits_for_its_record_and_leaves_no_trace() {
    let writes = Arc::new(AtomicUsize::new(0));
    let counted = writes.clone();
    let write = post(async move || drop(counted.fetch_add(1, Ordering::SeqCst).to_string()));
    let mut stage = Stage::serving(Router::new().route("/write", write).route("/read", post(async || "Ann Lee"))).await;
    let script = "alert(1); open('/'); post('', '/write').catch(() => {}); navigator.sendBeacon('/write'); localStorage.a = 'spoilt';
        onpagehide = () => navigator.sendBeacon('/write');
        setTimeout(async () => o.append(await (await post('', '/read')).text()), 2000)";
    stage.put("/record", &format!("{POST}<p id=o></p><script>{script}</script>"));
    stage.show("<script>localStorage.a = 'kept'</script><button onclick=this.after(localStorage.a)>Go</button>").await;

    let load = |stage: &Stage, path, wanted: &'static str| {
        let ready = move |survey: &Survey| survey.text.contains(wanted);
        tokio::spawn(stage.browser.fresh_load(&stage.url(path), ready, |it| it.url.ends_with("/read"), LIMIT))
    };
    let record = load(&stage, "/record", "Ann");
    while !record.is_finished() {
        let seen = stage.reply("wait", json!({ "seconds": 0.3 })).await.observation;
        assert_eq!((seen.tabs.len(), seen.dialog), (1, None));
    }
    assert_eq!(record.await.unwrap().unwrap().text, "Ann Lee");
    assert_eq!(load(&stage, "/", "Bob").await.unwrap().unwrap().text, "Go");
    assert!(load(&stage, "/missing", "").await.unwrap().is_err());
    assert_eq!(stage.click("Go").await, "changed: appeared: \"kept\"");
    assert_eq!((writes.load(Ordering::SeqCst), stage.browser.dispatches()), (0, Vec::new()));
}
