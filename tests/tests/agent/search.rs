//! Web search: five engines by their documented shapes, and a real searx.

use std::collections::HashMap;
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use waymark_engine::{Config, Engine};
use waymark_protocol::SearchEngine::{Baidu, Bing, Brave, DuckDuckGo, Searxng, Tavily};
use waymark_protocol::SearchMissKind::{Blocked, Failed, NoResults};
use waymark_protocol::{Search, SearchEngine, SearchHit, Service};
use waymark_tests::{Home, Reply, Running, ScriptedModel, Server, dead_url, wait_for};

const QUERY: &str = "a&b=c #\"上海\" 100%+";

const DUCKDUCKGO: &str = r#"<div id="links">
    <div class="result result--ad web-result"><h2><a href="https://ad.test/">Buy</a></h2></div>
    <div class="result web-result"><h2><a href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.test%2F%3Fx%3D1%26y%3D2&amp;rut=9">
        <b>Tea</b> &amp; Vec&lt;T&gt;</a></h2><a class="result__snippet">From <b>上海</b></a></div>
    <div class="result web-result"><h2><a href="javascript:alert(1)">Script</a></h2></div></div>"#;

const BING: &str = r#"<ol id="b_results">
    <li class="b_ad"><ul><li class="b_algo"><h2><a href="https://ad.test/">Buy</a></h2></li></ul></li>
    <li class="b_algo"><h2><a href="https://www.bing.com/ck/a?!&amp;p=1&amp;u=a1aHR0cHM6Ly9hLnRlc3QvP3g9MSZ5PTI&amp;ntb=1">Tea
        &amp; Vec&lt;T&gt;</a></h2><div class="b_caption"><p>From 上海</p></div></li></ol>"#;

const BAIDU: &str = "{\"feed\": {\"entry\": [{\"title\": \"<em>Tea</em> &amp; Vec<T>\", \"url\": \"https://a.test/?x=1&y=2\", \
    \"abs\": \"From\u{1}\n上海\"}, {}]}}";

/// An engine that always answers the same. The body of a redirect is its target.
struct Fake {
    server: Server,
    asked: Arc<Mutex<Vec<Asked>>>,
}

#[derive(Clone, Debug)]
struct Asked {
    path: String,
    query: Option<String>,
    headers: HeaderMap,
}

impl Fake {
    fn answering(status: u16, answer: impl ToString) -> Self {
        let (asked, answer) = (Arc::<Mutex<Vec<Asked>>>::default(), answer.to_string());
        let (seen, status) = (asked.clone(), StatusCode::from_u16(status).unwrap());
        let reply = async move |uri: Uri, headers: HeaderMap, body: String| {
            let url = reqwest::Url::parse(&format!("http://form.test/?{}", uri.query().unwrap_or(&body))).unwrap();
            let fields: HashMap<_, _> = url.query_pairs().into_owned().collect();
            let in_json = serde_json::from_str::<Value>(&body).ok().and_then(|it| Some(it["query"].as_str()?.into()));
            let query = in_json.or(fields.get("q").or(fields.get("wd")).cloned());
            seen.lock().unwrap().push(Asked { path: uri.path().into(), query, headers });
            match status.is_redirection() {
                true => (status, [("location", answer)]).into_response(),
                false => (status, answer).into_response(),
            }
        };
        Self { server: Server::start(Router::new().fallback(reply)), asked }
    }

    fn url(&self) -> String {
        self.server.url("")
    }

    fn asked(&self) -> Vec<Asked> {
        self.asked.lock().unwrap().clone()
    }
}

async fn search(urls: &[(SearchEngine, String)], query: &str) -> Search {
    let home = Home::default();
    let engine = Engine::open(Config::new(home.path())).unwrap();
    let mut settings = engine.settings().unwrap();
    settings.search.urls = urls.iter().cloned().collect();
    engine.save_settings(&settings).unwrap();
    engine.save_service_key(Service::Brave, "key-brave").unwrap();
    engine.save_service_key(Service::Tavily, "key-tavily").unwrap();
    engine.try_search(query).await.unwrap()
}

fn tea() -> SearchHit {
    SearchHit { title: "Tea & Vec<T>".into(), url: "https://a.test/?x=1&y=2".into(), snippet: "From 上海".into() }
}

fn tavily_answer() -> Value {
    let hit = json!({"title": tea().title, "url": tea().url, "content": tea().snippet});
    json!({"results": [hit, hit, {"title": "Local", "url": "file:///notes.txt"}]})
}

#[tokio::test]
async fn each_engine_is_asked_and_read_in_its_own_way() {
    let brave = json!({"web": {"results": [
        {"title": "Tea &amp; Vec&lt;T&gt;", "url": tea().url, "description": "From <strong>上海</strong>"}]}});
    for (engine, answer, path, keys) in [
        (DuckDuckGo, DUCKDUCKGO.into(), "/html/", vec![]),
        (Bing, BING.into(), "/search", vec![]),
        (Baidu, BAIDU.into(), "/s", vec![]),
        (Brave, brave.to_string(), "/res/v1/web/search", vec!["x-subscription-token: key-brave"]),
        (Tavily, tavily_answer().to_string(), "/search", vec!["authorization: Bearer key-tavily"]),
    ] {
        let fake = Fake::answering(200, answer);
        let found = search(&[(engine, fake.url())], QUERY).await;
        assert_eq!(found, Search { engine: Some(engine), hits: vec![tea()], misses: vec![] });
        let asked = &fake.asked()[0];
        assert_eq!((asked.path.as_str(), asked.query.as_deref()), (path, Some(QUERY)));
        let headers = asked.headers.iter().map(|(name, value)| format!("{name}: {}", value.to_str().unwrap()));
        assert_eq!(headers.filter(|header| header.contains("key-")).collect::<Vec<_>>(), keys);
    }
}

#[tokio::test]
async fn a_block_or_a_strange_answer_is_never_no_results() {
    let elsewhere = Fake::answering(200, "{}");
    let (captcha, moved, huge) =
        (elsewhere.server.url("/static/captcha/tuxing.html"), elsewhere.url(), " ".repeat(3 << 20));
    for (engine, status, answer, kind) in [
        (DuckDuckGo, 200, "<div id=links><div class=no-results>No results.</div></div>", NoResults),
        (DuckDuckGo, 200, "<form id=challenge-form></form>", Blocked),
        (DuckDuckGo, 202, "", Blocked),
        (DuckDuckGo, 200, "<div id=links><article><a href=https://a.test>New look</a></article></div>", Failed),
        (DuckDuckGo, 200, &"<div>".repeat(100_000), Failed),
        (Bing, 200, "<ol id=b_results><li class=b_no>There are no results</li></ol>", NoResults),
        (Bing, 200, "<h1>One last step</h1>", Blocked),
        (Bing, 200, &huge, Failed),
        (Baidu, 200, r#"{"feed": {"entry": [{}]}}"#, NoResults),
        (Baidu, 200, r#"{"antiFlag": 1}"#, Blocked),
        (Baidu, 200, "<title>百度安全验证</title>", Blocked),
        (Baidu, 302, &captcha, Blocked),
        (Searxng, 403, "", Blocked),
        (Searxng, 200, r#"{"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}"#, Blocked),
        (Brave, 200, r#"{"type": "search"}"#, NoResults),
        (Brave, 429, "", Blocked),
        (Brave, 307, &moved, Failed),
        (Tavily, 401, "key-tavily is wrong", Failed),
        (Tavily, 200, r#"{"results": [{"link": "https://a.test"}]}"#, Failed),
    ] {
        let fake = Fake::answering(status, answer);
        let found = search(&[(engine, fake.url())], "tea").await;
        assert_eq!((found.engine, found.misses[0].kind), (None, kind), "{found:?}");
        assert!(!found.misses[0].cause.contains("key-"));
    }
    assert!(elsewhere.asked().is_empty());
}

#[tokio::test]
async fn what_was_set_up_comes_first_and_baidu_early_for_chinese() {
    let urls = [Baidu, Bing, DuckDuckGo, Tavily, Searxng].map(|engine| (engine, dead_url()));
    for (query, order) in
        [("tea", [Searxng, Tavily, DuckDuckGo, Bing, Baidu]), ("上海的茶", [Searxng, Tavily, Baidu, DuckDuckGo, Bing])]
    {
        assert_eq!(search(&urls, query).await.misses.iter().map(|miss| miss.engine).collect::<Vec<_>>(), order);
    }
}

#[test]
fn a_run_falls_back_remembers_the_block_and_keeps_to_its_lists() {
    let (denied, walled) = (Fake::answering(200, BAIDU), Fake::answering(202, ""));
    let (bing, home) = (Fake::answering(200, BING), Home::default());
    let denied_host = denied.url().replace("http://", "");
    home.file("settings.json", json!({"version": 1, "safety": {"deny": [denied_host]}}).to_string());
    let run = |order: &str, replies: Vec<Reply>| {
        let (model, mut command) = (ScriptedModel::replying(replies), home.command("waymark"));
        command.env("WAYMARK_SEARCH", order).env("WAYMARK_SEARCH_BAIDU_URL", denied.url());
        command.env("WAYMARK_SEARCH_DUCKDUCKGO_URL", walled.url()).env("WAYMARK_SEARCH_BING_URL", bing.url());
        command.args(["run", "Find tea", "--headless", "--json", "--base-url", &model.base_url()]);
        (Running::start(&mut command).wait(), model)
    };
    let is_offered = |model: &ScriptedModel| model.request(1).body["tools"].to_string().contains("web_search");
    let ask = |query: &str| Reply::call("web_search", json!({"query": query}));

    let (done, model) = run("baidu, DuckDuckGo,bing", vec![ask("tea"), ask("green tea"), Reply::finish("Found")]);
    assert!(done.code == Some(0) && is_offered(&model), "{done:#?}");
    let told = model.request(2).body["messages"].to_string();
    for part in ["1. Tea & Vec<T>", "https://a.test/?x=1&y=2", "DuckDuckGo is blocked"] {
        assert!(told.contains(part), "{part} is not in {told}");
    }
    assert_eq!([denied.asked().len(), walled.asked().len(), bing.asked().len()], [0, 1, 2]);
    let shown = home.waymark(&["history", "show", done.json()["id"].as_str().unwrap(), "--json"]).json();
    let event = |kind: &str| shown["events"].as_array().unwrap().iter().find(|event| event["type"] == kind).unwrap();
    assert_eq!(event("blocked")["hosts"], json!([{"host": denied_host, "reason": "denied"}]));
    assert_eq!(event("acted")["report"]["detail"]["hits"], json!([tea()]));

    let (done, model) = run("baidu", vec![ask("tea"), Reply::finish("Nothing")]);
    assert!(!is_offered(&model) && denied.asked().is_empty(), "{done:#?}");
    assert!(model.request(2).body["messages"].to_string().contains("refused: no engine could be searched"));
    let (done, _) = run("google", vec![]);
    assert!(done.code == Some(2) && done.stderr.contains("\"google\""), "{done:#?}");
}

/// Its one engine is the test's own server. These settings replace all of its defaults, so it reaches nothing else.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_real_searx_is_searched() {
    let (home, source) = (Home::default(), Fake::answering(200, json!({"results": [tavily_answer()["results"][0]]})));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let settings = json!({
        "general": {"debug": false, "instance_name": "test"},
        "search": {"safe_search": 0, "autocomplete": "", "default_lang": "", "ban_time_on_fail": 0, "max_ban_time_on_fail": 0},
        "server": {"port": address.port(), "bind_address": "127.0.0.1", "secret_key": "test", "base_url": false,
            "http_protocol_version": "1.0"},
        "ui": {"static_path": "/usr/share/python3-searx/static", "templates_path": "/usr/share/python3-searx/templates",
            "default_theme": "oscar", "default_locale": ""},
        "outgoing": {"request_timeout": 8.0},
        "locales": {"en": "English"},
        "doi_resolvers": {"none": source.url()},
        "default_doi_resolver": "none",
        "engines": [{"name": "own", "shortcut": "own", "engine": "json_engine", "categories": "general",
            "enable_http": true, "search_url": format!("{}/?q={{query}}", source.url()),
            "results_query": "results", "url_query": "url", "title_query": "title", "content_query": "content"}],
    });
    let mut command = Command::new("searx-run");
    command.env("SEARX_SETTINGS_PATH", home.file("searx.yml", settings.to_string())).env("no_proxy", "*");
    let _searx = Running::start(command.current_dir(home.path()));
    wait_for("searx to listen", || TcpStream::connect(address).ok());
    let found = search(&[(Searxng, format!("http://{address}/"))], QUERY).await;
    // searx itself takes `<T>` for a tag, and drops it.
    let hits = vec![SearchHit { title: "Tea & Vec".into(), ..tea() }];
    assert_eq!(found, Search { engine: Some(Searxng), hits, misses: vec![] });
    assert_eq!(source.asked()[0].query.as_deref(), Some(QUERY));
}
