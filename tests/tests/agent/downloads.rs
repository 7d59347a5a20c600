//! Every download is listed and can be read, whenever it ends, and one that is not whole leaves no file.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use futures::StreamExt;
use serde_json::{Value, json};
use waymark_engine::{Config, Engine, RunOptions};
use waymark_protocol::{Outcome, Task};
use waymark_tests::{Home, ModelRequest, Reply, ScriptedModel, wait_for};

use crate::shop::{Shop, click, ended, events};

const TEN: &str = "<button onclick=\"for (let i = 1; i <= 10; i++) Object.assign(document.createElement('a'), {
    href: window.URL.createObjectURL(new Blob([`total\\n${i}`])), download: `${'发票 Acme Trading '.repeat(i * 2)}.csv` }).click()
    \">Go</button>";
/// Starts its download only once `/signal` is answered, which is long after any action has been given up on.
const LATE: &str = "<script>new EventSource('/signal').onmessage = ({ target }) => {
    target.close(); Object.assign(document.createElement('a'), { href: '/file', download: '' }).click() }</script>";

/// A site whose one download begins and ends when the test says.
struct Site {
    url: String,
    begin: mpsc::Sender<()>,
    end: mpsc::Sender<()>,
    has_begun: Arc<AtomicBool>,
}

impl Site {
    /// The file is sent as `head`, a pause, and `rest`.
    fn serving(head: String, rest: &'static str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let ((begin, begins), (end, ends)) = (mpsc::channel(), mpsc::channel());
        let has_begun = Arc::new(AtomicBool::new(false));
        let shared = Arc::new((Mutex::new(begins), Mutex::new(ends), has_begun.clone(), head));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || {
                    let (begins, ends, has_begun, head) = &*shared;
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let request = lines.take_while(|line| !line.is_empty()).collect::<String>();
                    write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\n")?;
                    if request.starts_with("GET /signal") {
                        write!(stream, "content-type: text/event-stream\r\n\r\n")?;
                        let _ = begins.lock().unwrap().recv();
                        write!(stream, "data: go\n\n")
                    } else if request.starts_with("GET /file") {
                        write!(
                            stream,
                            "content-disposition: attachment; filename=stock.csv\r\ncontent-type: text/csv\r\n{head}"
                        )?;
                        has_begun.store(true, Ordering::SeqCst);
                        let _ = ends.lock().unwrap().recv();
                        write!(stream, "{rest}")
                    } else {
                        write!(stream, "content-type: text/html\r\n\r\n<a href=/file>Go</a>{LATE}")
                    }
                });
            }
        });
        Self { url, begin, end, has_begun }
    }

    fn whole() -> Self {
        Self::serving("content-length: 16\r\n\r\ntea,left\n".into(), "T101,7\n")
    }

    /// Each way in which a server shows that it stopped short. `end` need not be waited for.
    fn cut() -> [Self; 3] {
        let heads = [
            "content-length: 99\r\n\r\n",
            "etag: \"1\"\r\ncontent-length: 99\r\n\r\n",
            "transfer-encoding: chunked\r\n\r\n63\r\n",
        ];
        heads.map(|head| Self { end: mpsc::channel().0, ..Self::serving(format!("{head}tea,left\n"), "T1") })
    }
}

fn paths(result: &Value) -> Vec<&str> {
    result["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()).collect()
}

fn on_disk(home: &Home, id: &str) -> Vec<String> {
    let files = fs::read_dir(home.path().join("workspaces").join(id)).into_iter().flatten();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

fn told(request: &ModelRequest, text: &str) -> bool {
    request.messages().iter().any(|message| message["content"].as_str().is_some_and(|said| said.contains(text)))
}

fn run(home: &Home, site_url: &str, model: &ScriptedModel, more: &[&str]) -> waymark_tests::Finished {
    let usual = ["run", "Get the stock", "--headless", "--json", "--url", site_url, "--base-url", &model.base_url()];
    home.waymark(&[&usual, more].concat())
}

/// A model that has the download begin, waits until it is told so, and then goes on with `then`.
fn once_under_way(site: &Site, then: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static) -> ScriptedModel {
    let (begin, has_begun) = (site.begin.clone(), site.has_begun.clone());
    ScriptedModel::start(move |request| {
        if told(request, "still downloading") {
            return then(request);
        }
        let _ = begin.send(());
        wait_for("the download to begin", || has_begun.load(Ordering::SeqCst).then_some(()));
        Reply::call("find", json!({"text": format!("Go {}", request.number)}))
    })
}

#[test]
fn ten_from_one_click_are_all_named_listed_and_kept() {
    let model =
        ScriptedModel::start(|request| if request.number == 1 { click(request, "Go") } else { Reply::finish("Done.") });
    let shop = Shop::of(&[("/", TEN)], model);
    let result = ended(&shop.run(&[]), "verified", None);
    let (mut listed, mut found) = (paths(&result), on_disk(&shop.home, result["id"].as_str().unwrap()));
    listed.sort_unstable();
    found.sort_unstable();
    assert_eq!((listed.len(), &listed), (10, &found.iter().map(String::as_str).collect()));
    assert!(listed.iter().all(|name| name.ends_with(".csv") && told(&shop.model.request(2), name)), "{listed:?}");
    assert!(result["files"].as_array().unwrap().iter().all(|file| file["hash"].is_string()));
}

#[test]
fn one_that_ends_between_steps_is_read_by_a_file_tool_and_counts_as_seen() {
    let (home, site) = (Home::default(), Site::whole());
    let end = site.end.clone();
    let model = once_under_way(&site, move |request| match told(request, "T101") {
        true => Reply::call("finish", json!({"answer": "In stock.", "data": [{"tea": "T101", "left": 7}]})),
        false => {
            let _ = end.send(());
            Reply::call("read_file", json!({"path": "stock.csv", "offset": 0}))
        }
    });
    let checks = home.file("checks.toml", "[[check]]\nkind='output'\nfields=['tea']");
    let result = ended(&run(&home, &site.url, &model, &["--checks", &checks]), "verified", None);
    assert_eq!(paths(&result), ["stock.csv"]);
    let acted = events(&home, &result, "acted");
    let saved = json!({"name": "stock.csv", "bytes": 16, "state": "saved"});
    assert_eq!(acted.iter().filter(|event| event["report"]["downloads"][0] == saved).count(), 1);
}

#[test]
fn finish_waits_for_one_under_way_and_is_refused_if_that_fails() {
    let cut = Site::serving("transfer-encoding: chunked\r\n\r\n63\r\ntea,left\n".into(), "T1");
    for (site, files) in [(Site::whole(), &["stock.csv"][..]), (cut, &[])] {
        let (home, end) = (Home::default(), site.end.clone());
        let model = once_under_way(&site, move |_| {
            let end = end.clone();
            // Passing does not depend on this pause. It only makes sure that `finish` has something to wait for.
            thread::spawn(move || {
                thread::sleep(Duration::from_secs(1));
                while end.send(()).is_ok() {
                    thread::sleep(Duration::from_millis(20));
                }
            });
            Reply::finish("Done.")
        });
        let result = ended(&run(&home, &site.url, &model, &[]), "verified", None);
        assert_eq!(paths(&result), files);
        assert_eq!(on_disk(&home, result["id"].as_str().unwrap()), files);
        assert_eq!(told(&model.requests().pop().unwrap(), "refused: not every download arrived"), files.is_empty());
    }
}

#[test]
fn one_that_the_server_cuts_leaves_no_file_and_stops_a_routine() {
    for site in Site::cut() {
        let home = Home::default();
        fs::create_dir(home.path().join("routines")).unwrap();
        let step = "[[step]]\ntool = 'click'\ntarget = { name = 'Go' }\n[[check]]\nkind = 'text'\ncontains = 'Go'";
        home.file("routines/stock.toml", format!("version = 1\nstart = '{}'\ntask = 'Get it'\n{step}", site.url));
        let result =
            ended(&home.waymark(&["routine", "run", "stock", "--headless", "--json"]), "failed", Some("gave_up"));
        assert!(result["problem"]["message"].as_str().unwrap().contains("\"stock.csv\" left no file"), "{result}");
        assert!(paths(&result).is_empty() && on_disk(&home, result["id"].as_str().unwrap()).is_empty());
    }
}

/// The files of a run that is stopped during a model call: this long after its download's end, or else before that.
async fn left_by_a_stop(pause: Option<Duration>) -> Vec<String> {
    let (home, site) = (Home::default(), Site::whole());
    let model = once_under_way(&site, |_| Reply::never());
    let engine = Engine::open(Config::new(home.path())).unwrap();
    let task = Task { text: "Get the stock".into(), url: Some(site.url.clone()), ..Task::default() };
    let options = RunOptions { headless: true, base_url: Some(model.base_url()), ..RunOptions::default() };
    let id = engine.start(task, options).await.unwrap();
    wait_for("the model to wait", || model.requests().iter().any(|it| told(it, "still downloading")).then_some(()));
    if let Some(pause) = pause {
        site.end.send(()).unwrap();
        tokio::time::sleep(pause).await;
    }
    engine.stop(&id);
    engine.subscribe(&id, 0).count().await;
    engine.shutdown().await;
    let result = engine.result(&id).await.unwrap();
    let listed: Vec<_> = result.files.into_iter().map(|file| file.path).collect();
    assert_eq!((result.outcome, &listed), (Outcome::Stopped, &on_disk(&home, &id)));
    listed
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stopped_run_lists_what_has_arrived_and_leaves_nothing_else() {
    assert!(left_by_a_stop(None).await.is_empty());
    // Nothing outside the browser shows when it has the last byte, so a busy machine gets longer.
    for seconds in [1, 5, 30] {
        if left_by_a_stop(Some(Duration::from_secs(seconds))).await == ["stock.csv"] {
            return;
        }
    }
    panic!("the file that had arrived was lost");
}

#[tokio::test(flavor = "multi_thread")]
async fn another_agent_is_told_of_one_that_ends_between_its_calls() {
    let (home, workspace, site) = (Home::default(), Home::default(), Site::whole());
    let options = RunOptions { headless: true, workspace: Some(workspace.path().into()), ..RunOptions::default() };
    let toolbox =
        Engine::open(Config::new(home.path())).unwrap().toolbox(&Default::default(), None, options).await.unwrap();
    toolbox.call("navigate", &json!({"url": site.url})).await;
    for (signal, news) in [(&site.begin, "is still downloading"), (&site.end, "downloaded \"stock.csv\" (16 bytes)")] {
        signal.send(()).unwrap();
        let heard = async { while !toolbox.call("observe", &json!({})).await.text.contains(news) {} };
        tokio::time::timeout(Duration::from_secs(90), heard).await.expect(news);
    }
    assert_eq!(fs::read_to_string(workspace.path().join("stock.csv")).unwrap(), "tea,left\nT101,7\n");
    toolbox.close().await;
}
