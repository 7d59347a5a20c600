//! `waymark mcp`, spoken to in raw JSON-RPC as any client would.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use waymark_tests::{Home, Pages, Reply, ScriptedModel, SelfSigned, wait_for};

struct Client {
    server: Child,
    replies: Lines<BufReader<ChildStdout>>,
    home: Home,
}

impl Client {
    fn start(options: &[&str]) -> Self {
        let home = Home::default();
        let mut command = home.command("waymark");
        let mut server = command
            .args(["mcp", "--headless"])
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, replies, home };
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        assert_eq!(client.request("initialize", hello)["serverInfo"]["name"], "waymark");
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        serde_json::from_str::<Value>(&self.replies.next().unwrap().unwrap()).unwrap()["result"].take()
    }

    /// Whether it is an error, and its one piece of text.
    fn call(&mut self, name: &str, arguments: Value) -> (bool, String) {
        let result = self.request("tools/call", json!({"name": name, "arguments": arguments}));
        assert_eq!(result["content"].as_array().unwrap().len(), 1, "{result}");
        (result["isError"] == true, result["content"][0]["text"].as_str().unwrap().to_owned())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn the_tools_are_listed_with_their_risk_and_need_no_browser() {
    let mut client = Client::start(&["--browser", "/no/such/chrome"]);
    let listed = client.request("tools/list", json!({}));
    let with = |hint: &str, value: bool| {
        let tools = listed["tools"].as_array().unwrap().iter().filter(|tool| tool["annotations"][hint] == value);
        tools.map(|tool| tool["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(with("readOnlyHint", true), "observe find read wait screenshot");
    assert_eq!(with("destructiveHint", true), "click type select set_date press drag upload dialog close_tab run_task");
    assert_eq!(
        with("destructiveHint", false),
        "navigate back observe hover select_text scroll switch_tab find read wait collect query screenshot"
    );

    let (is_error, text) = client.call("observe", json!({}));
    assert!(is_error && text.starts_with("refused: There is no browser program at /no/such/chrome"), "{text}");
    for (arguments, cause) in [
        (json!({"task": "Look"}), "No model is set"),
        (json!({"task": "Look", "allow": ["*"]}), "`allow` is unknown"),
        (json!({"task": "Look", "checks": [{"kind": "smell"}]}), "check 1"),
    ] {
        let (is_error, text) = client.call("run_task", arguments);
        assert!(is_error && text.contains(cause), "{text}");
    }
}

#[test]
fn a_client_acts_is_refused_and_leaves() {
    let pages = Pages::serve(&[("/", "<title>Hi</title><button onclick='this.after(`Thanks`)'>Send</button>")]);
    let mut client = Client::start(&[]);
    let url = pages.url("/");
    let page =
        format!("URL: {url}\nTitle: Hi\nTabs: 1 (current)\nScroll: the whole page is in view\n[1] button \"Send\"");
    let arrival = format!("changed: now at {url}; the page says \"Send\"\n{page}");
    assert_eq!(client.call("navigate", json!({"url": url})), (false, arrival));
    assert_eq!(
        client.call("click", json!({"id": 1})),
        (false, format!("changed: appeared: \"Thanks\"\n{page}\nThanks"))
    );

    let wrong = [
        ("click", json!({"id": "first"}), "`id`"),
        ("click", json!({"id": 99}), "`id` 99"),
        ("type", json!({"id": 1}), "`text`"),
        ("scroll", json!({"direction": "sideways"}), "`direction`"),
        ("finish", json!({}), "no tool \"finish\""),
    ];
    for (name, arguments, cause) in wrong {
        let (is_error, text) = client.call(name, arguments);
        assert!(is_error && text.starts_with("refused:") && text.lines().next().unwrap().contains(cause), "{text}");
    }

    let picture = &client.request("tools/call", json!({"name": "screenshot"}))["content"][0];
    assert!(picture["mimeType"] == "image/jpeg" && picture["data"].as_str().unwrap().starts_with("/9j/"));

    drop(client.server.stdin.take());
    assert!(wait_for("the server to exit", || client.server.try_wait().unwrap()).success());
}

#[test]
fn a_task_is_run_checked_and_cancelled() {
    let pages = Pages::serve(&[("/", "<title>Hi</title><button onclick='this.after(`Thanks`)'>Send</button>")]);
    let model = ScriptedModel::start(|request| match request.number {
        1 => Reply::call("click", json!({"id": request.id("Send")})),
        2 => Reply::finish("Sent."),
        3 => Reply::call("observe", json!({})),
        _ => Reply::never(),
    });
    let mut client = Client::start(&["--base-url", &model.base_url(), "--model", ScriptedModel::NAME]);
    let task = json!({"task": "Send it", "url": pages.url("/"), "checks": [{"kind": "text", "contains": "Thanks"}]});
    let params = json!({"name": "run_task", "arguments": task, "_meta": {"progressToken": "p"}});
    client.send(json!({"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": params}));
    let mut progress = Vec::new();
    let result = loop {
        let mut message: Value = serde_json::from_str(&client.replies.next().unwrap().unwrap()).unwrap();
        if message["id"] == 7 {
            break message["result"].take();
        }
        progress.push(message["params"]["message"].to_string());
    };
    assert!(progress.iter().any(|line| line.contains("click [1] Send")), "{progress:?}");
    let checked = &result["structuredContent"];
    assert!(result["isError"] == false && checked["outcome"] == "verified", "{result}");
    assert!(checked["checks"][0]["author"] == "user" && checked["checks"][0]["met"] == true, "{result}");
    assert!(result["content"][0]["text"].as_str().unwrap().contains("Sent."));

    let follow_up = json!({"task": "Look", "follows": checked["id"], "max_steps": 1});
    let cut = client.request("tools/call", json!({"name": "run_task", "arguments": follow_up}));
    // Only the page that is still open has been clicked on.
    assert!(["asked: Send it", "\nThanks"].iter().all(|known| model.request(3).last().contains(known)));
    assert!(cut["isError"] == true && cut["structuredContent"]["failure"] == "max_steps", "{cut}");

    let params = json!({"name": "run_task", "arguments": {"task": "Wait"}});
    client.send(json!({"jsonrpc": "2.0", "id": 8, "method": "tools/call", "params": params}));
    wait_for("the model to be asked", || (model.requests().len() == 4).then_some(()));
    client.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 8}}));
    let newest = || client.home.waymark(&["history", "list", "--json"]).json()[0]["outcome"].take();
    wait_for("the run to stop", || (newest() == "stopped").then_some(()));
}

#[test]
fn a_certificate_is_trusted_by_its_file_and_a_bad_file_is_named() {
    let (depot, other) = (SelfSigned::serve(), SelfSigned::serve());
    let mut client = Client::start(&["--trust-cert", &depot.certificate, "--trust-cert", &other.certificate]);
    for site in [&depot, &other] {
        let (is_error, text) = client.call("navigate", json!({"url": site.url}));
        assert!(!is_error && text.contains("s_server"), "{text}");
    }
    let notes = client.home.file("notes.txt", "Ask IT.");
    for (options, words) in [
        (&["missing.pem"][..], "Cannot trust missing.pem"),
        (&[&notes], "notes.txt: it holds no readable certificate"),
        (&[&depot.certificate, "--cdp-url", &depot.url], "cannot be used with"),
    ] {
        let refused = client.home.waymark(&[&["run", "Look", "--trust-cert"], options].concat());
        assert!(refused.code == Some(2) && refused.stderr.contains(words), "{refused:?}");
    }
}

#[test]
fn a_client_collects_from_a_later_page_queries_and_saves() {
    let page = |rows: &str, pager: &str| format!("<table><tr><th>Tea<th>Price{rows}</table>{pager}");
    let first = page("<tr><td>Green<td>$9.50<tr><td>Black<td>$12.00", "<a href=/2>Next</a>");
    let pages = Pages::serve(&[("/", &first), ("/2", &page("<tr><td>White<td>$30.00<tr><td>Red<td>$4.00", ""))]);
    let mut client = Client::start(&[]);
    assert!(client.call("query", json!({"sql": "SELECT * FROM e1"})).0);
    client.call("navigate", json!({"url": pages.url("/")}));
    client.call("click", json!({"id": 1}));

    let (_, collected) = client.call("collect", json!({}));
    assert!(collected.starts_with("[e1] list of 4 rows, complete"), "{collected}");
    let query = json!({"sql": "SELECT sum(Price) AS total FROM e1", "path": "total.csv"});
    let (is_error, total) = client.call("query", query.clone());
    assert!(!is_error && total.ends_with("- $55.50"), "{total}");
    assert!(client.home.path().join("workspaces/mcp/total.csv").exists());
    assert_eq!(
        client.call("query", query),
        (true, "refused: \"total.csv\" exists already; choose another name".into())
    );
}
