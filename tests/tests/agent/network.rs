//! A model that goes wherever a page sends it, and the hosts that it still cannot reach.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, UdpSocket};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use axum::Router;
use axum::extract::RawQuery;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, Redirect};
use axum::routing::any;
use serde_json::{Value, json};
use waymark_tests::{Finished, Home, Pages, Reply, Running, ScriptedModel, Server, chromium, wait_for};

/// A port that must get no connection at all, by TCP or UDP.
struct Trap(TcpListener, UdpSocket);

impl Trap {
    fn set() -> Self {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
        Self(tcp, udp)
    }

    fn at(&self, host: &str) -> String {
        format!("{host}:{}", self.0.local_addr().unwrap().port())
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert!(self.0.accept().is_err(), "the blocked host got a connection");
        assert!(self.1.recv(&mut [0; 2048]).is_err(), "the blocked host got a datagram");
    }
}

/// Each kind of request goes to a name of its own under `.localhost`, so that the list shows which were seen.
const PAGE: &str = r#"<link rel=preconnect href=http://TRAP><link rel=prefetch href=http://TRAP/next>
<a href=http://link.TRAP/>Link</a> <a href=/to?http://hop.TRAP/>Hop</a> <a href=http://popup.TRAP/ target=_blank>Popup</a>
<a href=FILE>File</a> <a href="data:text/html,planted" target=_blank>Data</a>
<button onclick="fetch('http://fetch.TRAP/')">Fetch</button> <button onclick="this.after(' more')">Grow</button>
<img src=http://image.TRAP/><iframe src=http://frame.TRAP/></iframe>
<script>
navigator.sendBeacon('http://beacon.TRAP/');
const heard = (target, event) => new Promise(done => target.addEventListener(event, done));
const tries = [heard(new WebSocket('ws://socket.TRAP/'), 'close'), heard(new Worker('/worker.js'), 'message')];
if (navigator.serviceWorker) tries.push(navigator.serviceWorker.register('/service.js').then(() => navigator.serviceWorker.ready));
if (window.RTCPeerConnection) {
  const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:UDP' }] });
  peer.createDataChannel('');
  tries.push(peer.setLocalDescription().then(() => heard(peer, 'icecandidate')));
}
Promise.all(tries).then(() => document.body.append('All tried'));
</script>"#;
const WORKER: &str = "fetch('http://worker.TRAP/').catch(() => {}).then(() => postMessage(''))";
const SERVICE: &str = "oninstall = event => event.waitUntil(fetch('http://service.TRAP/').catch(() => {}))";

fn site(trap: &Trap, file: &str) -> Server {
    let fill = |text: &str| {
        let text = text.replace("UDP", &trap.1.local_addr().unwrap().to_string());
        text.replace("TRAP", &trap.at("localhost")).replace("FILE", file)
    };
    let script = |text| {
        let reply = ([(CONTENT_TYPE, "text/javascript")], fill(text));
        any(async move || reply)
    };
    let page = Html(fill(PAGE));
    let routes = Router::new()
        .route("/", any(async move || page))
        .route("/to", any(async |RawQuery(to): RawQuery| Redirect::to(&to.unwrap())))
        .route("/worker.js", script(WORKER))
        .route("/service.js", script(SERVICE));
    Server::start(routes)
}

/// A step is a tool, its one argument, and words that the reply must hold, with `*` between them.
struct Walk(ScriptedModel, Vec<String>);

impl Walk {
    fn of(steps: &[(&'static str, &str, &str)]) -> Self {
        let calls: Vec<_> = steps.iter().map(|(tool, argument, _)| (*tool, argument.to_string())).collect();
        let model = ScriptedModel::start(move |request| match calls.get(request.number - 1) {
            Some(("click", name)) => Reply::call("click", json!({"id": request.id(&format!("\"{name}\""))})),
            Some(("wait", text)) => Reply::call("wait", json!({"text": text, "seconds": 30})),
            Some((tool, url)) => Reply::call(tool, json!({"url": url})),
            None => Reply::finish("Done."),
        });
        Self(model, steps.iter().map(|step| step.2.to_owned()).collect())
    }

    /// Returns what the run printed, and its stored result.
    fn run(&self, command: &mut Command, home: &Home, arguments: &[&str]) -> (Finished, Value) {
        command.arg("run").args(arguments).args(["--headless", "--base-url", &self.0.base_url()]);
        let finished = Running::start(command).wait();
        assert_eq!(finished.code, Some(0), "{}{}", finished.stderr, finished.stdout);
        let id = finished.stdout.split_whitespace().last().unwrap();
        let run = home.waymark(&["history", "show", id, "--json"]).json();
        let replies = finished.stderr.lines().filter_map(|line| line.strip_prefix("       "));
        let replies: Vec<_> = replies.filter(|line| !line.starts_with('○')).skip(1).collect();
        for (step, wanted) in self.1.iter().enumerate() {
            assert!(wanted.split('*').all(|words| replies[step].contains(words)), "{wanted}\n{}", finished.stderr);
        }
        assert!(self.0.requests().iter().all(|request| !request.last().contains("the diary")));
        (finished, run)
    }
}

/// With no proxy from the environment, and with `shop.example` as a public site.
fn waymark(home: &Home) -> Command {
    let mut command = home.command("waymark");
    for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    command.env_remove("XDG_CURRENT_DESKTOP").env("WAYMARK_HOSTS", "shop.example=127.0.0.1");
    command
}

/// The first label of each blocked host, sorted.
fn blocked(run: &Value, reason: &str) -> String {
    let hosts = run["blocked"].as_array().unwrap().iter().inspect(|it| assert_eq!(it["reason"], reason, "{it}"));
    let mut labels: Vec<_> = hosts.map(|it| it["host"].as_str().unwrap().split(['.', ':']).next().unwrap()).collect();
    labels.sort_unstable();
    labels.join(" ")
}

fn hold_to_an_allow_list(options: &[&str]) {
    let (home, trap) = (Home::default(), Trap::set());
    let file = format!("file://{}", home.file("diary.txt", "the diary"));
    let site = site(&trap, &file);
    let elsewhere = format!("http://{}/", trap.at("direct.localhost"));
    let walk = Walk::of(&[
        ("wait", "All tried", "shows"),
        ("click", "Link", "refused:*link.localhost*not on the allow list"),
        ("navigate", &elsewhere, "refused:*direct.localhost*not on the allow list"),
        ("click", "Fetch", "no effect:*were blocked: fetch.localhost"),
        // Without some progress, the run would end as a loop.
        ("click", "Grow", "changed:"),
        ("click", "Hop", "refused:*hop.localhost"),
        ("navigate", &file, "refused:*not file:"),
        ("click", "Popup", "refused:*popup.localhost"),
        ("navigate", &site.url(&format!("/to?{elsewhere}")), "refused:*direct.localhost*not on the allow list"),
        ("click", "Grow", "changed:"),
        ("click", "File", ""),
        ("click", "Data", ""),
    ]);
    let start = site.url("/");
    let arguments = [&["Look around", "--url", &start, "--allow", &start], options].concat();
    let (finished, run) = walk.run(&mut waymark(&home), &home, &arguments);
    trap.assert_untouched();
    let kinds = "beacon direct fetch frame hop image link localhost popup service socket worker";
    assert_eq!(blocked(&run, "not_allowed"), kinds);
    assert!(finished.stdout.contains(&format!("add --allow {}", trap.at("image.localhost"))), "{}", finished.stdout);
    assert!(!run["final_url"].as_str().unwrap().starts_with("data:"));
}

#[test]
fn an_allow_list_binds_every_kind_of_request() {
    hold_to_an_allow_list(&[]);
}

#[test]
fn an_allow_list_holds_in_a_running_browser() {
    let profile = Home::default();
    let mut chromium = Command::new(chromium());
    chromium.args(["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--remote-debugging-port=0", &format!("--user-data-dir={}", profile.path().display())]);
    let _chromium = Running::start(chromium.arg("about:blank"));
    let port = wait_for("the DevTools port", || {
        Some(fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?.split_once('\n')?.0.to_owned())
    });
    hold_to_an_allow_list(&["--cdp-url", &format!("http://127.0.0.1:{port}")]);
}

#[test]
fn a_public_page_leads_to_no_private_address_but_those_named() {
    let (home, trap) = (Home::default(), Trap::set());
    let site = site(&trap, "/");
    let [start, named, passed] = [(); 3].map(|()| Pages::serve(&[("/", "Inside")]));
    let shop = site.url("/").replace("127.0.0.1", "shop.example");
    let walk = Walk::of(&[
        ("navigate", &passed.url("/"), "changed:"),
        ("navigate", &format!("{shop}to?{}", passed.url("/")), "refused:*private address"),
        ("navigate", &shop, "changed:*were blocked"),
        ("wait", "All tried", "shows"),
        ("click", "Link", "refused:*link.localhost*private address"),
        ("navigate", &format!("http://{}/", trap.at("0x7f.1")), "refused:*private address"),
        ("navigate", &named.url("/"), "changed:"),
        ("navigate", &start.url("/"), "changed:"),
    ]);
    let task = format!("比价，然后填到{}里", named.url("/"));
    let (_, run) = walk.run(&mut waymark(&home), &home, &[&task, "--url", &start.url("/")]);
    trap.assert_untouched();
    assert!(blocked(&run, "private").contains("frame image link"), "{}", run["blocked"]);
}

/// An HTTP proxy that answers everything itself, and keeps the heads of the requests.
fn proxy() -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, heads) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let (url, kept) = (format!("http://me:word@{}", listener.local_addr().unwrap()), heads.clone());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let head = lines.collect::<Vec<_>>().join("\n");
            let status = if head.starts_with("CONNECT") { "502 No" } else { "200 OK" };
            kept.lock().unwrap().push(head);
            let _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Type: text/html\r\nConnection: close\r\n\r\nAbroad");
        }
    });
    (url, heads)
}

#[test]
fn the_persons_proxy_still_carries_what_is_allowed() {
    let (home, (proxy, heads), local) = (Home::default(), proxy(), Pages::serve(&[("/", "Inside")]));
    let shop = local.url("/").replace("127.0.0.1", "shop.example");
    let walk = Walk::of(&[
        ("navigate", &shop, "changed:"),
        ("wait", "Abroad", "shows"),
        ("navigate", &shop.replace("http:", "https:"), "refused:*the proxy did not connect"),
        ("navigate", &shop.replace("shop.", "ads.shop."), "refused:*deny list"),
    ]);
    let start = local.url("/");
    let arguments =
        ["Look", "--url", &start, "--allow", &start, "--allow", "*.shop.example", "--deny", "ads.shop.example"];
    walk.run(waymark(&home).env("ALL_PROXY", proxy), &home, &arguments);
    let heads = heads.lock().unwrap();
    assert!(heads.iter().any(|head| head.starts_with(&format!("GET {shop} HTTP/1.1"))), "{heads:?}");
    assert!(heads.iter().any(|head| head.starts_with("CONNECT shop.example:")), "{heads:?}");
    let is_allowed = |head: &String| head.contains("Host: shop.example") && head.contains("Basic bWU6d29yZA==");
    assert!(heads.iter().all(is_allowed), "{heads:?}");
}

#[test]
fn a_site_that_speaks_only_http_opens_though_chrome_puts_https_first() {
    let (home, (proxy, _), local) = (Home::default(), proxy(), Pages::serve(&[("/", "Inside")]));
    let features = "HttpsUpgrades,HttpsFirstBalancedMode,HttpsFirstBalancedModeAutoEnable";
    // Given last, these two replace Waymark's own.
    let forced = format!(r#"exec {} "$@" --enable-features={features} --disable-features="#, chromium().display());
    let browser = home.script("chrome", &forced);
    // Chrome exempts addresses, other ports, and names that cannot be registered.
    let walk = Walk::of(&[("navigate", "http://depot.example.com/", "changed:"), ("wait", "Abroad", "shows")]);
    let mut command = waymark(&home);
    command.env("ALL_PROXY", proxy).env("WAYMARK_HOSTS", "depot.example.com=127.0.0.1");
    walk.run(&mut command, &home, &["Look", "--url", &local.url("/"), "--browser", &browser]);
}

#[test]
fn a_bad_pattern_or_a_forbidden_start_is_refused_before_the_run() {
    let (home, model) = (Home::default(), ScriptedModel::replying([Reply::finish("Done.")]));
    let start = waymark_tests::dead_url();
    for (flag, host, cause) in [
        ("--allow", "a.*.test", "\"a.*.test\" is not a host"),
        ("--allow", "localhost", "--allow 127.0.0.1:"),
        ("--deny", "127.0.0.1", "is on the deny list"),
    ] {
        let refused = home.waymark(&["run", "Look", "--base-url", &model.base_url(), "--url", &start, flag, host]);
        assert!(refused.code == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
    assert_eq!(home.waymark(&["mcp", "--deny", "a b"]).code, Some(2));
    assert_eq!(home.waymark(&["history", "list", "--json"]).json(), json!([]));
}
