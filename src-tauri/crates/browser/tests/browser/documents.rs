//! PDFs, printing, HTTP sign-in, several files, and what a button copied.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use waymark_browser::LaunchOptions;

use crate::script::Script;
use crate::stage::Stage;

const PDF: &str = "%PDF-1.4 a bill";
const SECRET: &str = "tulip-40-harbour";

async fn launch(routes: Router) -> Script {
    let mut options = LaunchOptions::default();
    options.secrets.grant("PW", "127.0.0.1", SECRET).unwrap();
    Script::on(Stage::launching(routes, options).await)
}

fn button(script: &str) -> String {
    format!("<button onclick=\"{script}\">Go</button>")
}

#[tokio::test]
async fn a_pdf_or_a_printout_reaches_the_workspace() {
    let posts = Arc::new(AtomicUsize::new(0));
    let counted = posts.clone();
    let statement = async move || {
        counted.fetch_add(1, Ordering::SeqCst);
        ([(CONTENT_TYPE, "application/pdf"), (CONTENT_DISPOSITION, "inline; filename=\"March.pdf\"")], PDF)
    };
    let routes = Router::new().route("/bill", get(async || ([(CONTENT_TYPE, "application/pdf")], PDF)));
    let mut script = launch(routes.route("/statement", post(statement))).await;

    script.go("<a href=/bill target=_blank>Go</a>", "changed: *downloaded \"bill.pdf\"").await;
    script.go("<form method=post action=/statement><button>Go</button></form>", "changed: *\"March.pdf\"").await;
    script.put("/framed", "<embed src=/bill>");
    script.visit("/framed", "changed: *downloaded \"bill (2).pdf\"").await;
    let blob = format!("u = window.URL.createObjectURL(new Blob(['{PDF}'], {{ type: 'application/pdf' }}))");
    script.go(&button(&format!("{blob}; window.open(u); window.URL.revokeObjectURL(u)")), "changed: *downloaded").await;
    assert_eq!(script.stage.seen.tabs.len(), 1, "{}", script.stage.seen.text);
    script.go(&button(&format!("{blob}; location = u")), "changed: *downloaded").await;
    script.stage.assert_shows("Go");

    let receipt = format!("<title>No. 5/{SECRET}</title><a href='/?key={SECRET}'>Key</a> <a href=/kept>Terms</a>");
    script.put("/stamp", &format!("<a href=/stamped>Stamp</a> <a href='/?key={SECRET}'>{SECRET}</a>"));
    let receipt = receipt + "<iframe src=OTHER_SITE/stamp></iframe>";
    script.go(&(receipt + &button("print()")), "changed: *downloaded \"No. 5_{{secret-PW}}.pdf\"").await;
    let popup = "w = window.open(); w.document.write('<title>Slip</title>Paid'); w.print(); w.close()";
    script.go(&button(popup), "changed: *downloaded \"Slip.pdf\"").await;

    script.put("/early", "<script>print(); close()</script><title>Late</title>Paid");
    script.go(&button("window.open('/early')"), "changed: *downloaded \"Late.pdf\"").await;

    let stage = script.end();
    let read = |name: &str| String::from_utf8_lossy(&fs::read(stage.workspace.path().join(name)).unwrap()).into_owned();
    assert_eq!((read("March.pdf"), posts.load(Ordering::SeqCst)), (PDF.into(), 1));
    let printed = read("No. 5_{{secret-PW}}.pdf");
    assert!(printed.starts_with("%PDF") && printed.contains("/kept") && !printed.contains(SECRET));
    assert!(printed.contains("/stamped"), "the frame from another site is printed");
    assert_eq!(fs::read_dir(stage.workspace.path()).unwrap().count(), 8);
}

async fn depot(headers: HeaderMap) -> Response {
    let right = format!("Basic {}", BASE64_STANDARD.encode(format!("ann:{SECRET}")));
    match headers.get(AUTHORIZATION).is_some_and(|given| *given == right) {
        true => Html("82 pallets").into_response(),
        false => (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Basic realm=\"Depot\"")], "Who?").into_response(),
    }
}

#[tokio::test]
async fn a_sign_in_several_files_and_a_copy_each_say_what_happened() {
    let mut script = launch(Router::new().route("/depot", get(depot))).await;
    let login = json!({ "accept": true, "text": "ann:{{secret:PW}}" });

    let elsewhere = script.stage.url("/depot").replace("127.0.0.1", "localhost");
    script.act("navigate", json!({ "url": elsewhere }), "changed: *(sign-in)*Depot").await;
    script.act("dialog", login.clone(), "refused: *only on 127.0.0.1").await;
    script.act("dialog", json!({ "accept": false }), "changed: dismissed*401").await;
    script.go(&button("fetch('/depot').then(it => say('Status ' + it.status))"), "changed: *(sign-in)").await;
    script.act("dialog", json!({ "accept": false }), "changed: dismissed*Status 401").await;
    script.visit("/depot", "changed: *(sign-in)").await;
    script.act("dialog", json!({ "accept": true, "text": "ann" }), "refused: *user:password").await;
    script.act("dialog", json!({ "accept": true, "text": "ann:guess" }), "refused: *did not accept").await;
    script.act("dialog", login, "changed: accepted*now at").await;
    script.stage.assert_shows("82 pallets");

    let files = ["hotel.txt", "taxi.txt"];
    files.iter().for_each(|name| fs::write(script.stage.workspace.path().join(name), name).unwrap());
    let count = "onchange=\"say(files.length + ' files')\"";
    script.show(&format!("<input type=file aria-label=One><input type=file aria-label=All multiple {count}>")).await;
    for (field, expected) in [("One", "refused: *one file at a time"), ("All", "changed: *taxi.txt*2 files")] {
        let id = script.id(field).await;
        script.act("upload", json!({ "id": id, "path": files }), expected).await;
    }

    let handled = "document.oncopy = e => { e.clipboardData.setData('text/plain', 'given'); e.preventDefault() }";
    for (copy, text) in [
        (format!("navigator.clipboard.writeText('key {SECRET}')"), "key {{secret:PW}}"),
        ("navigator.clipboard.write([new ClipboardItem({ 'text/plain': 'item' })])".into(), "item"),
        ("link.select(); document.execCommand('copy')".into(), "k4T9"),
        (format!("{handled}; document.execCommand('copy')"), "given"),
    ] {
        script
            .go(&format!("<input id=link value=k4T9>{}", button(&copy)), &format!("changed: *copied \"{text}\""))
            .await;
        assert_eq!(script.stage.browser.take_copied().map(|it| it.text).as_deref(), Some(text));
    }
    script.end();
}
