//! What an action sets off waits to be cleared, and a page that was told no shows the truth.

use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::Uri;
use axum::routing::any;
use futures::StreamExt;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use waymark_browser::{Held, Reply};
use waymark_protocol::{Action, Fate, Verdict};

use crate::stage::Stage;

const LIMIT: Duration = Duration::from_secs(20);
const POST: &str = "<script>const post = (body = 'a=1') => fetch('/write', { method: 'POST', body })</script>";
const WORKER: &str = "onmessage = e => fetch('/write', { method: 'POST', body: e.data })";
const SERVICE_WORKER: &str = "onactivate = () => clients.claim(); onfetch = e => e.respondWith(fetch(e.request))";

/// A site that notes each write that reaches it, by request or by socket.
struct Site {
    stage: Stage,
    heard: Arc<Mutex<Vec<String>>>,
    socket: String,
}

impl Site {
    async fn open() -> Self {
        let heard = Arc::<Mutex<Vec<String>>>::default();
        let (by_request, by_socket) = (heard.clone(), heard.clone());
        let script = |source: &'static str| any(async move || ([("content-type", "text/javascript")], source));
        let write = move |uri: Uri, body: String| async move {
            if body.contains("slow") {
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
            by_request.lock().unwrap().push(body + uri.query().unwrap_or_default());
            "Written"
        };
        let routes = Router::new()
            .route("/write", any(write))
            .route("/w.js", script(WORKER))
            .route("/s.js", script(SERVICE_WORKER));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let socket = format!("ws://{}/write", listener.local_addr().unwrap());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let Ok(mut socket) = tokio_tungstenite::accept_async(stream).await else { continue };
                while let Some(Ok(message)) = socket.next().await {
                    by_socket.lock().unwrap().extend(message.is_text().then(|| message.to_string()));
                }
            }
        });
        let stage = Stage::serving(routes).await;
        stage.browser.hold_writes(|dispatch| !dispatch.url.contains("/write")).await;
        Self { stage, heard, socket }
    }

    fn heard(&self) -> Vec<String> {
        std::mem::take(&mut self.heard.lock().unwrap())
    }

    /// Acts, and rules on each thing that is held meanwhile.
    async fn act(&mut self, action: Value, mut rule: impl AsyncFnMut(Held)) -> Reply {
        let (gate, action) = (self.stage.browser.gate(), serde_json::from_value::<Action>(action).unwrap());
        let mut acting = pin!(self.stage.browser.act(&action));
        loop {
            tokio::select! {
                biased;
                held = gate.next() => rule(held).await,
                reply = &mut acting => {
                    let reply = reply.unwrap();
                    self.stage.seen = reply.observation.clone();
                    return reply;
                }
            }
        }
    }

    fn click(&self, name: &str) -> Value {
        json!({ "click": { "id": self.stage.element(name).id } })
    }

    fn fill(&self, name: &str, text: &str) -> Value {
        json!({ "type": { "id": self.stage.element(name).id, "text": text } })
    }

    async fn decline(&mut self, action: Value) -> Reply {
        self.act(action, async |held| held.decline()).await
    }
}

fn go(script: &str) -> String {
    format!("<button onclick=\"{script}\">Go</button>")
}

#[tokio::test]
async fn a_write_leaves_only_once_it_is_cleared() {
    let mut site = Site::open().await;
    let form = |target| format!("<form method=post action=/write {target}><button name=a value=1>Go</button></form>");
    site.stage.put("/frame", &form(""));
    let ready = "document.querySelector('button').hidden = false";
    let once_ready = |script: &str, setup: String| {
        go(script).replace("<button", "<button hidden") + "<script>" + &setup + "</script>"
    };
    let cases = [
        go("post(); location = '/frame'"),
        go("x = new XMLHttpRequest; x.open('POST', '/write', false); x.send('a=1')"),
        go("navigator.sendBeacon('/write', 'a=1')"),
        go("w.postMessage('a=1')") + "<script>const w = new Worker('/w.js')</script>",
        "<a href=/write?a=1>Go</a>".into(),
        "<iframe src=OTHER_SITE/frame></iframe>".into(),
        once_ready(
            "s.send('a=1'); s.close()",
            format!("const s = new WebSocket('{}'); s.onopen = () => {ready}", site.socket),
        ),
        form("target=_blank"),
        once_ready(
            "post()",
            format!(
                "const w = navigator.serviceWorker; w.register('/s.js'); w.oncontrollerchange = () => {ready}; if (w.controller) {ready}"
            ),
        ),
    ];
    for html in cases {
        for is_cleared in [false, true] {
            site.stage.show(&format!("{POST}<h1>Files</h1>{html}")).await;
            if html.contains("hidden") {
                site.stage.act("wait", json!({ "text": "Go" })).await;
            }
            let (mut asked, heard) = (Vec::new(), site.heard.clone());
            let rule = async |held: Held| {
                asked.push((held.place.control.clone(), held.dispatches.len(), heard.lock().unwrap().len()));
                if is_cleared {
                    held.release();
                }
            };
            let said = site.act(site.click("Go"), rule).await.report.headline();
            assert_eq!(asked, [("Go".to_owned(), 1, 0)], "{html}: {said}");
            let has_arrived = async {
                while is_cleared && heard.lock().unwrap().is_empty() {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
            };
            let _ = tokio::time::timeout(LIMIT, has_arrived).await;
            assert_eq!(site.heard(), Vec::from_iter(is_cleared.then_some("a=1")), "{html}: {said}");
            let is_declined = site.stage.browser.dispatches().iter().any(|it| it.fate == Fate::Declined);
            assert_eq!((is_declined, said.contains("not sent")), (!is_cleared, !is_cleared), "{html}: {said}");
        }
    }

    site.stage.show(&format!("{POST}<p id=n>0</p>{}", go("n.textContent++; post()"))).await;
    let thrice = json!({ "click": { "id": site.stage.element("Go").id, "times": 3 } });
    let report = site.act(thrice, async |held| held.release()).await.report;
    assert!(report.fell_short && report.summary.contains("after click 1 of 3"), "{}", report.summary);
    assert_eq!(site.heard(), ["a=1"]);
}

#[tokio::test]
async fn after_a_no_the_page_shows_the_truth_and_nothing_slips_out() {
    let mut site = Site::open().await;
    // The page removes the row at once, objects to being left, and sends its request again, also after a new load.
    let stubborn = "<script>const send = n => post('drop=' + n).catch(() => n < 3 && send(n + 1));
        if (sessionStorage.owed) send(1); onbeforeunload = e => { if (sessionStorage.owed++ == 1) e.preventDefault() }</script>";
    let row = |name| {
        format!(
            "<tr><td>{name}<td>Open<td><button onclick=\"sessionStorage.owed = 1; send(1); this.closest('tr').remove()\">Drop {name}</button>"
        )
    };
    site.stage
        .show(&format!("{POST}{stubborn}<input aria-label=Note><table>{}{}</table>", row("Ann"), row("Bob")))
        .await;
    site.decline(site.fill("Note", "Call back")).await;
    let mut records = Vec::new();
    let reply = site.act(site.click("Drop Bob"), async |held| records.push(held.place.record())).await;
    assert_eq!((reply.report.verdict, &records[..]), (Verdict::Refused, &["Bob | Open".to_owned()][..]));
    site.stage.assert_shows("Drop Bob");
    assert_eq!(site.stage.element("Note").value.as_deref(), Some("Call back"), "{}", reply.text());

    site.stage
        .show(&format!(
            "{POST}<input aria-label=City value=Ayr oninput='clearTimeout(this.t); this.t = setTimeout(post, 3500)'>"
        ))
        .await;
    let typing = site.decline(site.fill("City", "Oban")).await;
    if typing.report.verdict != Verdict::Refused {
        let late = tokio::time::timeout(LIMIT, site.stage.browser.gate().next()).await.unwrap();
        assert_eq!(Some(late.deed), typing.deed);
        late.decline();
        site.stage.act("observe", json!({})).await;
    }
    assert_eq!(site.stage.element("City").value.as_deref(), Some("Ayr"));

    site.stage.show("<form method=post action=/write><input name=to aria-label=To><button>Send</button></form>").await;
    site.decline(site.fill("To", "Ann")).await;
    let said = site.decline(site.click("Send")).await.report.headline();
    assert!(said.ends_with("the page keeps its entries"), "{said}");
    assert_eq!(site.heard(), [""; 0]);

    // A person takes longer than any call on a page may.
    let ponder = async |held: Held| {
        assert_eq!(held.place.fields[0].value.as_deref(), Some("Ann"));
        tokio::time::sleep(Duration::from_millis(6_500)).await;
        held.release();
    };
    site.act(site.click("Send"), ponder).await;
    site.stage.assert_shows("Written");
    assert_eq!(site.heard(), ["to=Ann"]);

    site.stage.show(&go("navigator.sendBeacon('/write', 'a=1')")).await;
    site.stage.click("Go").await;
    let unruled = tokio::time::timeout(LIMIT, site.stage.browser.gate().next()).await.unwrap();
    let Site { stage, heard, .. } = site;
    stage.browser.close().await;
    unruled.release();
    assert_eq!(*heard.lock().unwrap(), [""; 0]);
}

#[tokio::test]
async fn held_drafts_arrive_in_the_order_that_the_page_made_them() {
    let mut site = Site::open().await;
    site.stage.show(&format!("{POST}{}", go("post('a=slow'); post('a=newer'); location = '/w.js'"))).await;
    site.act(site.click("Go"), async |held| held.release()).await;
    let heard = site.heard.clone();
    let have_arrived = async {
        while heard.lock().unwrap().len() < 2 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(LIMIT, have_arrived).await.unwrap();
    assert_eq!(site.heard(), ["a=slow", "a=newer"]);
}
