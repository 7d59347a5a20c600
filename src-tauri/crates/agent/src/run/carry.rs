//! What was read on one site stays there: the run's reading is noted, and what a call would send is vetted.

use std::iter::once;

use serde_json::Value;
use url::Url;
use waymark_browser::{Copied, Keyed, destination};
use waymark_proof::carry::{Cargo, Carried, Crossing, Realm};
use waymark_protocol::registry::{self, Command, RunTool};
use waymark_protocol::{
    Action, Approval, Called, Concern, ElementId, Entry, Fact, Gesture, Passage, Problem, Record, Report, ToolCall,
    Verdict, WriteState,
};
use waymark_text::excerpt;

use super::Session;
use super::approval::{About, asks_about, seek};

/// How much is shown of a file that the run did not write.
const FILE_OPENING: usize = 600;

/// A call that can take text out of the run.
pub enum Outbound<'a> {
    Action(&'a Action),
    /// With the element under its point.
    Gesture(&'a Gesture, Option<ElementId>),
    Search(&'a str),
    Tool {
        server: &'a str,
        schema: &'a Value,
        arguments: &'a Record,
    },
}

/// Where on the page an input lands.
enum Landing {
    Element(ElementId),
    Focus,
    Anywhere,
}

/// None means go ahead. A routine's steps were accepted by its owner, and it has no examiner.
pub async fn vet_carrying(
    session: &mut Session,
    call: &ToolCall,
    outbound: Outbound<'_>,
) -> Result<Option<Called>, Problem> {
    if !asks_about(&session.person, Concern::Carry) || !session.has_examiner() {
        return Ok(None);
    }
    let Some((cargoes, strangers)) = session.shipment(outbound).await else { return Ok(None) };
    let onward = cargoes.iter().flat_map(Cargo::onward);
    let onward = onward.filter_map(|url| Some((session.stranger(&url)?, Cargo::Address(url))));
    let direct = strangers.iter().flat_map(|to| cargoes.iter().map(|cargo| (to.clone(), cargo.clone())));
    let legs: Vec<_> = direct.chain(onward).collect();
    for (to, cargo) in legs {
        session.mind_requirements()?;
        let Some(crossing) = session.crossing(&cargo, &to) else { continue };
        if !session.is_harmless(&crossing).await?
            && let Some(refusal) = session.ask_to_carry(call, &crossing).await?
        {
            session.ledger.refuse(crossing);
            return Ok(Some(refusal));
        }
        session.ledger.let_through(crossing);
    }
    Ok(None)
}

impl Session {
    /// After each look.
    pub(super) async fn note_page_read(&mut self) {
        let realms = self.realms_on_page().await;
        let (ledger, page) = (&mut self.ledger, &self.page.seen);
        for tab in page.tabs.iter().filter(|tab| !tab.active) {
            ledger.read(site_at(&tab.url).as_slice(), [tab.title.as_str()]);
        }
        // Not the listing, which also has the titles of other tabs.
        let labels = page.elements.iter().flat_map(|element| once(&element.name).chain(&element.captions));
        ledger.read(&realms, cells(&page.passages).chain(labels.chain([&page.title]).map(String::as_str)));
        ledger.note_links(&page.text, None);
    }

    /// After each call. What the model can have made up, as by Python or in a file of its own, holds no links.
    pub(super) async fn note_call_read(&mut self, call: &ToolCall, report: &Report) {
        if let Some(Copied { address, text }) = self.page.browser.take_copied() {
            self.ledger.read(&[site_at(&address).unwrap_or(Realm::Workspace)], text.lines());
        }
        let Some(output) = report.output.as_deref() else { return };
        let quoted = cells(&report.passages).collect::<Vec<_>>().join("\n");
        let (realms, text, links) = match registry::parse(&call.name, &call.arguments) {
            Ok(Command::Browser(Action::Read { .. })) => (self.realms_on_page().await, &*quoted, output),
            Ok(Command::Browser(_)) => (self.realms_on_page().await, &*quoted, &*quoted),
            Ok(Command::Run(RunTool::WebSearch { .. })) => (vec![Realm::Search], output, output),
            Ok(Command::Run(RunTool::ReadFile { path, .. })) => (vec![Realm::File(path)], output, &*quoted),
            Ok(Command::Outside) => {
                let server = self.kit.outside.offer(&call.name).map(|offer| Realm::Tool(offer.server.clone()));
                (server.into_iter().collect(), output, if report.verdict == Verdict::Refused { "" } else { output })
            }
            _ => (vec![Realm::Workspace], output, ""),
        };
        self.ledger.read(&realms, text.lines());
        self.ledger.note_links(links, Url::parse(&self.page.seen.url).ok().as_ref());
    }

    /// The page's own site comes last. Whose words are whose matters only on a stranger's page.
    async fn realms_on_page(&mut self) -> Vec<Realm> {
        let Some(site) = site_at(&self.page.seen.url) else { return Vec::new() };
        let is_strange = self.stranger_at(&self.page.seen.url).is_some();
        let frames = if is_strange { self.page.browser.foreign_origins().await } else { Vec::new() };
        frames.iter().filter_map(|origin| site_at(origin)).chain([site]).collect()
    }

    /// What it would send, and who would get that without having been named by the person.
    async fn shipment(&mut self, outbound: Outbound<'_>) -> Option<(Vec<Cargo>, Vec<Realm>)> {
        let typed = |text: &str| Cargo::Texts(vec![text.into()]);
        let (cargo, landing) = match outbound {
            Outbound::Search(query) => return Some((vec![typed(query)], vec![Realm::Search])),
            Outbound::Tool { server, schema, arguments } => {
                let texts = chosen_texts(&arguments.clone().into(), &schema.to_string());
                return Some((vec![Cargo::Texts(texts)], vec![Realm::Tool(server.into())]));
            }
            Outbound::Action(Action::Navigate { url }) => {
                let url = destination(url)?;
                let strangers = Vec::from_iter(self.stranger(&url));
                return Some((vec![Cargo::Address(url)], strangers));
            }
            Outbound::Action(Action::Type { id, text, .. } | Action::SetDate { id, date: text }) => {
                (typed(text), Landing::Element(*id))
            }
            Outbound::Action(Action::Select { id, option }) => {
                (Cargo::Texts(option.labels().to_vec()), Landing::Element(*id))
            }
            Outbound::Action(Action::Upload { id, path }) => {
                let strangers = self.strangers_at(Landing::Element(*id)).await;
                let mut files = Vec::new();
                for path in path.iter().filter(|_| !strangers.is_empty()) {
                    files.push(self.file_cargo(path).await);
                }
                return Some((files, strangers));
            }
            Outbound::Action(Action::Dialog { accept: true, text: Some(text) }) => (typed(text), Landing::Focus),
            Outbound::Gesture(Gesture::Type { text, point: None, .. }, _) => (typed(text), Landing::Focus),
            Outbound::Gesture(Gesture::Type { text, .. }, under) => {
                (typed(text), under.map_or(Landing::Anywhere, Landing::Element))
            }
            Outbound::Action(Action::Press { key, .. }) | Outbound::Gesture(Gesture::Key { key }, _) => {
                match Keyed::of(key)? {
                    Keyed::Enters(text) if text.trim().is_empty() => return None,
                    Keyed::Enters(text) => (typed(&text), Landing::Focus),
                    Keyed::Pastes => (Cargo::Clipboard, Landing::Focus),
                    Keyed::Copies => {
                        let origin = self.page.browser.origin_of_focus().await;
                        self.ledger.note_copy(origin.as_deref().and_then(site_at).unwrap_or(Realm::Workspace));
                        return None;
                    }
                }
            }
            Outbound::Action(_) | Outbound::Gesture(..) => return None,
        };
        Some((vec![cargo], self.strangers_at(landing).await))
    }

    /// A file that the run wrote can hide anything anywhere, so all of it is judged.
    async fn file_cargo(&mut self, path: &str) -> Cargo {
        let is_given = self.stock.workspace.entry(path).is_some_and(|entry| self.stock.is_evidence(&entry));
        let text = self.stock.document(path).await.map(|(_, document)| document.text.clone()).unwrap_or_default();
        Cargo::File { path: path.into(), content: if is_given { excerpt(&text, FILE_OPENING) } else { text } }
    }

    async fn strangers_at(&mut self, landing: Landing) -> Vec<Realm> {
        let browser = &mut self.page.browser;
        let origin = match landing {
            Landing::Element(id) => browser.origin_of(id).await,
            Landing::Focus => browser.origin_of_focus().await,
            Landing::Anywhere => None,
        };
        let origins = match origin {
            Some(origin) => vec![origin],
            None => [browser.foreign_origins().await, vec![self.page.seen.url.clone()]].concat(),
        };
        origins.iter().filter_map(|origin| self.stranger_at(origin)).collect()
    }

    /// A frame with no site of its own could be anyone's.
    fn stranger_at(&self, origin: &str) -> Option<Realm> {
        match Url::parse(origin).ok().filter(|url| Realm::of(url).is_some()) {
            Some(url) => self.stranger(&url),
            None => Some(Realm::Site("about:blank".into())),
        }
    }

    fn stranger(&self, url: &Url) -> Option<Realm> {
        Realm::of(url).filter(|_| self.page.browser.guard().is_stranger(url))
    }

    fn crossing(&self, cargo: &Cargo, to: &Realm) -> Option<Crossing> {
        let is_listed = |url: &Url| {
            let mut rows = self.reading.lists.iter().flat_map(|list| list.parts());
            rows.any(|row| row.addresses.contains(&url.as_str()))
        };
        // Once a password in the task is a secret, its placeholder is the person's word, and its value is not.
        let said: Vec<_> =
            self.inquiries.persons_words().into_iter().map(|it| self.journal.secrets.scrub(it)).collect();
        let crossing = self.ledger.crossing(cargo, to, &said.iter().map(|it| &**it).collect::<Vec<_>>());
        crossing.filter(|_| !matches!(cargo, Cargo::Address(url) if is_listed(url)))
    }

    async fn is_harmless(&mut self, crossing: &Crossing) -> Result<bool, Problem> {
        if crossing.text.is_none() || self.ledger.was_refused(&crossing.to) {
            return Ok(false);
        }
        let intent = self.intent_of_carrying(crossing).await?;
        Ok(self.clearer().0.concern(intent, None).await?.is_none())
    }

    async fn ask_to_carry(&mut self, call: &ToolCall, crossing: &Crossing) -> Result<Option<Called>, Problem> {
        let say = |fact: Fact| fact.say(self.stock.language).unwrap_or_default();
        let (from, to) = (say(crossing.from.name()), say(crossing.to.name()));
        let text = crossing.text.clone().unwrap_or_else(|| say(Carried::Clipboard.into()));
        // The question itself quotes only the start.
        let whole =
            Entry { label: to.clone(), before: None, entered: text.clone(), after: None, state: WriteState::Unsent };
        let approval = Approval {
            concern: Concern::Carry,
            call: call.clone(),
            target: None,
            record: String::new(),
            values: vec![whole],
            has_kind: false,
        };
        let about = About::Carry { text: &text, from: &from, to: &to };
        seek(&mut self.person, approval, about, &self.page.seen, &self.journal).await
    }
}

fn site_at(address: &str) -> Option<Realm> {
    Realm::of(&Url::parse(address).ok()?)
}

fn cells(passages: &[Passage]) -> impl Iterator<Item = &str> {
    passages.iter().flat_map(|passage| &passage.cells).map(String::as_str)
}

/// The keys and values of a tool's arguments, but for those that its schema offers.
fn chosen_texts(value: &Value, schema: &str) -> Vec<String> {
    match value {
        Value::Null | Value::Bool(_) => Vec::new(),
        Value::String(_) if schema.contains(&value.to_string()) => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(|item| chosen_texts(item, schema)).collect(),
        Value::Object(fields) => {
            let field =
                |(key, item): (&String, _)| [chosen_texts(&key.as_str().into(), schema), chosen_texts(item, schema)];
            fields.iter().flat_map(field).flatten().collect()
        }
    }
}

#[test]
fn a_tools_arguments_carry_all_that_its_schema_does_not_offer() {
    use serde_json::json;
    let schema = json!({"properties": {"mode": {"enum": ["fast"]}, "rows": {}, "dry": {}}}).to_string();
    let arguments = json!({"mode": "fast", "dry": true, "rows": [{"IBAN": 42}, "rent"]});
    assert_eq!(chosen_texts(&arguments, &schema), ["IBAN", "42", "rent"]);
}
