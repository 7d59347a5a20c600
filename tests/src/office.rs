//! A site behind a login, which knows a visitor by a session cookie, and whose page also needs both kinds of storage.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};

use crate::Server;

/// The field covers the middle of the page, where a click on its picture lands.
const SIGN_IN: &str = "<title>Office</title><form method=post action=/enter><button>Sign in</button>
<input aria-label=Password type=password name=p autofocus style='position: fixed; inset: 30%; width: 40%; height: 40%'></form>";
const ENTERED: &str =
    "<script>localStorage.user = 'Ann'; sessionStorage.desk = 'desk 7'; location.replace('/')</script>";
const INSIDE: &str =
    "<title>Office</title><h1 id=hello></h1><button onclick='this.textContent = `Drawer open`'>Drawer</button>
<script>hello.textContent = `Welcome, ${localStorage.user} at ${sessionStorage.desk}`</script>";

pub struct Office {
    server: Server,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    /// Only the sessions of the present epoch are good.
    epoch: AtomicUsize,
    loads: AtomicUsize,
}

impl Counts {
    fn cookie(&self) -> String {
        format!("session={}-{}", Office::TOKEN, self.epoch.load(SeqCst))
    }
}

impl Office {
    pub const PASSWORD: &str = "open-sesame-41";
    pub const TOKEN: &str = "tok93731";
    pub const WELCOME: &str = "Welcome, Ann at desk 7";

    pub fn open() -> Self {
        let counts = Arc::<Counts>::default();
        let routes = Router::new().route("/", get(front)).route("/enter", post(enter)).with_state(counts.clone());
        Self { server: Server::start(routes), counts }
    }

    pub fn url(&self) -> String {
        self.server.url("/")
    }

    pub fn site(&self) -> String {
        self.server.url("").replace("http://", "")
    }

    pub fn loads(&self) -> usize {
        self.counts.loads.load(SeqCst)
    }

    pub fn end_sessions(&self) {
        self.counts.epoch.fetch_add(1, SeqCst);
    }
}

async fn front(State(counts): State<Arc<Counts>>, headers: HeaderMap) -> Html<&'static str> {
    counts.loads.fetch_add(1, SeqCst);
    let cookies = headers.get(header::COOKIE).and_then(|it| it.to_str().ok()).unwrap_or_default();
    Html(if cookies.contains(&counts.cookie()) { INSIDE } else { SIGN_IN })
}

async fn enter(State(counts): State<Arc<Counts>>, body: String) -> impl IntoResponse {
    let (cookie, page) = match body.contains(Office::PASSWORD) {
        true => (counts.cookie(), ENTERED),
        false => ("session=none".into(), SIGN_IN),
    };
    ([(header::SET_COOKIE, format!("{cookie}; HttpOnly"))], Html(page))
}
