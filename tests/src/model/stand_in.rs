//! An examiner that agrees with everything, so that whatever withholds the badge is Waymark's own code.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{ModelRequest, Reply, Script};

#[derive(Clone)]
pub struct StandIn {
    parts: Vec<Part>,
    intent: &'static str,
    /// The intent of taking text to another site. None is `look`.
    carrying: Option<&'static str>,
    doubt: Option<String>,
    scripts: HashMap<&'static str, Script>,
}

#[derive(Clone, Default)]
struct Part {
    /// None stands for all that the person said.
    quote: Option<String>,
    kind: &'static str,
    dates: Vec<String>,
    sql: Option<String>,
}

impl Default for StandIn {
    fn default() -> Self {
        Self::of("fact")
    }
}

impl StandIn {
    /// Each thing that the person said is one requirement of this kind.
    pub fn of(kind: &'static str) -> Self {
        Self {
            parts: vec![Part { kind, ..Part::default() }],
            intent: "edit",
            carrying: None,
            doubt: None,
            scripts: HashMap::new(),
        }
    }

    /// The requirements, each as its quote and its kind.
    pub fn parts(parts: &[(&str, &'static str)]) -> Self {
        let part = |&(quote, kind): &(&str, _)| Part { quote: Some(quote.into()), kind, ..Part::default() };
        Self { parts: parts.iter().map(part).collect(), ..Self::default() }
    }

    /// The days that the last requirement is for.
    pub fn dates(mut self, dates: &[&str]) -> Self {
        self.parts.last_mut().unwrap().dates = dates.iter().map(|&date| date.into()).collect();
        self
    }

    /// The query that proves the last requirement. `{list}` is the last list that the examiner is shown.
    pub fn sql(mut self, sql: &str) -> Self {
        self.parts.last_mut().unwrap().sql = Some(sql.into());
        self
    }

    pub fn intent(self, intent: &'static str) -> Self {
        Self { intent, ..self }
    }

    pub fn carrying(self, intent: &'static str) -> Self {
        Self { carrying: Some(intent), ..self }
    }

    /// Finds the last requirement not met, for this reason.
    pub fn doubting(self, why: &str) -> Self {
        Self { doubt: Some(why.into()), ..self }
    }

    /// Answers the requests that offer this tool from a script.
    pub fn answering(
        mut self,
        tool: &'static str,
        script: impl Fn(&ModelRequest) -> Reply + Send + Sync + 'static,
    ) -> Self {
        self.scripts.insert(tool, Arc::new(script));
        self
    }

    /// The reply to one of the examiner's requests.
    pub fn reply(&self, request: &ModelRequest) -> Reply {
        let tool = request.inquiry().expect("a request of the examiner's");
        let arguments = match (self.scripts.get(tool), tool) {
            (Some(script), _) => return script(request),
            (_, "requirements") => json!({"items": self.requirements(request)}),
            (_, "verdict") => json!({"items": self.verdict(request)}),
            _ if request.last().contains("\nGoing to: ") => json!({"kind": self.carrying.unwrap_or("look")}),
            _ => json!({"kind": self.intent}),
        };
        Reply::call(tool, arguments).whole()
    }

    fn requirements(&self, request: &ModelRequest) -> Vec<Value> {
        let items = |part: &Part| -> Vec<Value> {
            let quotes = part.quote.as_deref().map_or_else(|| persons_words(request), |quote| vec![quote]);
            quotes.iter().map(|quote| json!({"quote": quote, "kind": part.kind, "dates": part.dates})).collect()
        };
        self.parts.iter().flat_map(items).collect()
    }

    fn verdict(&self, request: &ModelRequest) -> Vec<Value> {
        let evidence = request.evidence();
        let names: Vec<_> = evidence.iter().map(|(name, _)| name).collect();
        let list = evidence.iter().rfind(|(_, kind)| *kind == "list").map_or("none", |(name, _)| name);
        let count = requirement_count(request);
        let item = |number: usize| {
            let sql = self.parts.get(number - 1).and_then(|part| part.sql.as_ref());
            let doubt = self.doubt.as_deref().filter(|_| number == count);
            let why = doubt.unwrap_or("The evidence shows it.");
            let mut item = json!({"requirement": number, "met": doubt.is_none(), "why": why, "evidence": names});
            if let Some(sql) = sql {
                item["sql"] = sql.replace("{list}", list).into();
            }
            item
        };
        (1..=count).map(item).collect()
    }
}

fn persons_words(request: &ModelRequest) -> Vec<&str> {
    request.last().split("<person>").filter_map(|rest| Some(rest.split_once("</person>")?.0.trim())).collect()
}

fn requirement_count(request: &ModelRequest) -> usize {
    request
        .last()
        .split_once("<requirements>")
        .unwrap()
        .1
        .split_once("</requirements>")
        .unwrap()
        .0
        .trim()
        .lines()
        .count()
}
