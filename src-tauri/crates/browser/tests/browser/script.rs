//! Many pages in one browser, with every wrong reply told at the end.

use serde_json::{Value, json};

use crate::stage::Stage;

/// Lets a page put up a result: `say("Saved")`.
const SAY: &str = "<script>const say = text => document.body.append(Object.assign(document.createElement('p'), \
                   { textContent: text }))</script>";

pub struct Script {
    pub stage: Stage,
    wrong: Vec<String>,
}

impl Script {
    pub async fn new() -> Self {
        Self::on(Stage::serving(axum::Router::new()).await)
    }

    pub fn on(stage: Stage) -> Self {
        Self { stage, wrong: Vec::new() }
    }

    pub fn put(&self, path: &str, html: &str) {
        self.stage.put(path, &format!("{SAY}{html}"));
    }

    pub async fn show(&mut self, html: &str) {
        self.stage.show(&format!("{SAY}{html}")).await;
    }

    /// The id of a control in view, or else of whatever `find` turns up.
    pub async fn id(&mut self, name: &str) -> u32 {
        if let Some(element) = self.stage.seen.elements.iter().find(|element| element.name == name) {
            return element.id;
        }
        let found = self.stage.reply("find", json!({ "text": name })).await.report.output.unwrap_or_default();
        let id = found.lines().find_map(|line| line.trim().strip_prefix('[')?.split_once(']')?.0.parse().ok());
        id.unwrap_or_else(|| panic!("no {name:?} in\n{}\nafter {:#?}", self.stage.seen.text, self.wrong))
    }

    /// The first line must begin with `expected`, in which `*` stands for any text.
    pub async fn act(&mut self, tool: &str, arguments: Value, expected: &str) -> String {
        let said = self.stage.act(tool, arguments.clone()).await;
        let rest = expected.split('*').try_fold(said.as_str(), |rest, part| Some(rest.split_once(part)?.1));
        if rest.is_none() || !said.starts_with(expected.split('*').next().unwrap()) {
            self.wrong.push(format!("{tool} {arguments}: expected `{expected}`, got `{said}`"));
        }
        said
    }

    pub async fn click(&mut self, name: &str, expected: &str) -> String {
        let id = self.id(name).await;
        self.act("click", json!({ "id": id }), expected).await
    }

    pub async fn visit(&mut self, path: &str, expected: &str) {
        self.act("navigate", json!({ "url": self.stage.url(path) }), expected).await;
    }

    /// Shows the page and clicks its "Go".
    pub async fn go(&mut self, html: &str, expected: &str) -> String {
        self.show(html).await;
        let known = self.wrong.len();
        let said = self.click("Go", expected).await;
        if let Some(wrong) = self.wrong.get_mut(known) {
            wrong.push_str(&format!(" on {html}"));
        }
        said
    }

    #[track_caller]
    pub fn end(self) -> Stage {
        assert!(self.wrong.is_empty(), "{}", self.wrong.join("\n"));
        self.stage
    }
}
