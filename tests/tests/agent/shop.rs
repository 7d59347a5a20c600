//! The small site that most tests run on, and the command that runs a task there.

use std::process::Command;

use serde_json::{Value, json};
use waymark_tests::{Finished, Home, ModelRequest, Pages, Reply, Running, ScriptedModel};

const FORM: &str = r#"<title>Tea shop</title>
<form action="/list"><label>Tea <input name="q"></label> <button>Search</button></form>"#;

const LIST: &str = r#"<title>Results</title><h1>Teas found</h1>
<label>Tea <input id="q"></label><script>q.value = new URLSearchParams(location.search).get("q")</script>
<ul>
  <li><b>龙井 T101</b> <span>Hangzhou</span> <span>¥1,280</span></li>
  <li><b>龙井 T102</b> <span>Hangzhou</span> <span>¥520</span></li>
  <li><b>龙井 T103</b> <span>Shaoxing</span> <span>¥95</span></li>
</ul>"#;

pub const CHECKS: &str = r#"
[[check]]
kind = "field"
name = "Tea"
equals = "龙井"

[[check]]
kind = "url"
contains = "q=龙井"

[[check]]
kind = "text"
contains = "Teas found"

[[check]]
kind = "rows"
contains = ["龙井", "Hangzhou"]
at_least = 2

[[check]]
kind = "output"
fields = ["code", "price"]
"#;

pub struct Shop {
    pub home: Home,
    pub pages: Pages,
    pub model: ScriptedModel,
    pub task: &'static str,
}

impl Shop {
    pub fn with(model: ScriptedModel) -> Self {
        Self::of(&[("/", FORM), ("/list", LIST)], model)
    }

    /// Other pages, of which the run starts on `/`.
    pub fn of(pages: &[(&str, &str)], model: ScriptedModel) -> Self {
        Self { home: Home::default(), pages: Pages::serve(pages), model, task: "Find 龙井 tea" }
    }

    pub fn replying(replies: impl Into<Vec<Reply>>) -> Self {
        Self::with(ScriptedModel::replying(replies))
    }

    pub fn command(&self) -> Command {
        let mut command = self.home.command("waymark");
        command.args(["run", self.task, "--headless", "--json", "--model", ScriptedModel::NAME]);
        command.args(["--url", &self.pages.url("/"), "--base-url", &self.model.base_url()]);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        Running::start(self.command().args(arguments)).wait()
    }

    pub fn run_checked(&self) -> Finished {
        self.run(&["--checks", &self.home.file("checks.toml", CHECKS)])
    }
}

pub fn search(request: &ModelRequest) -> Reply {
    Reply::text("Searching.")
        .and("type", json!({"id": request.id("\"Tea\""), "text": "龙井"}))
        .and("click", json!({"id": request.id("\"Search\"")}))
}

pub fn click(request: &ModelRequest, name: &str) -> Reply {
    Reply::call("click", json!({"id": request.id(&format!("\"{name}\""))}))
}

pub fn finish_with(code: &str, price: u32) -> Reply {
    Reply::call("finish", json!({"answer": "Found it.", "data": [{"code": code, "price": price}]}))
}

/// Asserts how a run ended, by its JSON and its exit code, and gives the result.
#[track_caller]
pub fn ended(run: &Finished, outcome: &str, failure: Option<&str>) -> Value {
    let result = run.json();
    let code = if ["verified", "unverified"].contains(&outcome) { 0 } else { 1 };
    let found = (result["outcome"].as_str(), result["failure"].as_str(), run.code);
    assert_eq!(found, (Some(outcome), failure, Some(code)), "{}\n{}", run.stderr, run.stdout);
    result
}

/// The stored events of a result's run that have this type.
pub fn events(home: &Home, result: &Value, kind: &str) -> Vec<Value> {
    let shown = home.waymark(&["history", "show", result["id"].as_str().unwrap(), "--json"]).json();
    shown["events"].as_array().unwrap().iter().filter(|event| event["type"] == kind).cloned().collect()
}
