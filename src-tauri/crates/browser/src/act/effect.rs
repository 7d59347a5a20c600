//! Says in one line what an action really did.

use jiff::civil::Date;
use url::Url;
use waymark_protocol::{Download, Fact, FailedRequest, Observation, Report, Verdict};
use waymark_text::day;

use super::compare::compare;
use super::turn::{Subject, Turn};
use crate::cdp::Exchange;
use crate::downloads;
use crate::facts::{Effect, Mention, some_of};
use crate::fault::Result;
use crate::observe::Look;
use crate::page::Node;

/// What an action knows of itself. The rest comes from comparing the page before and after.
pub(super) enum Deed {
    /// Input was sent, and only the page can tell what came of it.
    Input,
    Visit,
    Filled(Box<Filling>),
    Scrolled(Effect),
    Did(Effect),
    Nothing(Effect),
    Answer(Box<Report>),
}

pub(super) struct Filling {
    pub node: Node,
    pub label: Fact,
    pub before: String,
    /// What the field held straight after the input.
    pub entered: String,
    /// `entered` is what counts, whatever the field shows by the end.
    pub is_final: bool,
    pub wanted: Option<String>,
    pub day: Option<Date>,
    pub secret: bool,
}

impl Filling {
    pub fn new(subject: &Subject, before: &str, entered: String) -> Self {
        let (node, label, before) = (subject.node.clone(), subject.label(), before.to_owned());
        Self { node, label, before, entered, is_final: false, wanted: None, day: None, secret: false }
    }

    pub fn wanting(self, text: &str) -> Self {
        Self { wanted: Some(text.to_owned()), ..self }
    }

    /// What to say, and whether that is a change.
    fn read_back(&self, after: Option<&Look>) -> (Effect, bool) {
        let element = after.and_then(|look| look.by_node(&self.node)).filter(|_| !self.is_final && !self.secret);
        let holds = element.map_or(&self.entered, |element| element.value.as_ref().unwrap_or(&element.name));
        let changed = *holds != self.before;
        let missed = self.wanted.clone().filter(|wanted| wanted.trim() != holds.trim());
        let (field, value) = (self.label.clone(), holds.clone());
        let said = match (self.day, missed) {
            (_, Some(_)) if self.secret => Effect::NotFilledHidden { field },
            _ if self.secret && changed => Effect::FilledHidden { field },
            _ if self.secret => Effect::AlreadyFilledHidden { field },
            (Some(day), _) if element.is_none() => return (Effect::Picked { day: day.to_string() }, true),
            (Some(day), _) if !day::may_show(holds, day) => match changed {
                true => Effect::PickedOtherwise { day: day.to_string(), field, value },
                false => Effect::PickedInVain { day: day.to_string(), field, value },
            },
            (_, Some(wanted)) if changed => Effect::FilledOtherwise { field, value, wanted },
            (_, Some(wanted)) => Effect::NotFilled { field, value, wanted },
            _ if changed => Effect::Filled { field, value },
            _ => Effect::AlreadyFilled { field, value },
        };
        (said, changed)
    }
}

#[derive(Default)]
pub(super) struct Account {
    pub phrases: Vec<Effect>,
    pub changed: bool,
}

impl Account {
    pub fn effect(&mut self, phrase: Effect) {
        self.changed = true;
        self.phrases.push(phrase);
    }
}

pub(super) fn report(turn: &mut Turn, outcome: Result<Deed>, after: Option<&Look>, seen: &Observation) -> Report {
    let downloads = if matches!(outcome, Ok(Deed::Answer(_))) { Vec::new() } else { own_downloads(turn) };
    if turn.acted
        && turn.news.is_empty()
        && downloads.is_empty()
        && turn.page.cdp.state().tab_opened > Some(turn.started)
    {
        turn.news.push(Effect::TabPassed);
    }
    let events = turn.news.iter().chain(&turn.notes).map(Fact::from);
    let answered = turn.page.read(|tab| tab.network.answered.clone()).filter(|_| turn.acted).unwrap_or_default();
    let failed = answered.iter().filter_map(|exchange| {
        let reason = exchange.failure()?.to_string();
        Some(FailedRequest { method: exchange.method.clone(), url: exchange.url.clone(), reason })
    });
    let mut report = match outcome {
        Err(fault) => Report::refused(line([fault.said()].into_iter().chain(events))),
        Ok(Deed::Answer(mut answer)) => {
            answer.restate(line(events.chain([answer.said()])));
            *answer
        }
        Ok(deed) => {
            let account = account(turn, &deed, &answered, &downloads, after, seen);
            let changes = after.filter(|after| is_same_page(turn, after)).map(|after| &after.changes);
            Report {
                added: changes.map(|changes| changes.added.clone()).unwrap_or_default(),
                removed: changes.map(|changes| changes.removed.clone()).unwrap_or_default(),
                ..Report::new(if account.changed { Verdict::Changed } else { Verdict::NoEffect }, line(account.phrases))
            }
        }
    };
    downloads::tell(&mut report, downloads);
    Report { target: turn.target.take(), failed_requests: failed.collect(), ..report }
}

fn line(clauses: impl IntoIterator<Item = impl Into<Fact>>) -> Mention {
    Mention::Line { clauses: Fact::clauses(clauses) }
}

/// Those that the action set going.
fn own_downloads(turn: &mut Turn) -> Vec<Download> {
    let mut own = turn.browser.downloads.take_ended(Some(turn.started));
    let running = turn.browser.downloads.running().into_iter();
    own.extend(running.filter(|(began, _)| *began > turn.started).map(|(_, download)| download));
    own
}

fn has_moved(turn: &Turn, deed: &Deed, after: &Look) -> bool {
    match &turn.before {
        Some(before) => before.document() != after.document() || before.url != after.url,
        None => matches!(deed, Deed::Visit) || (turn.acted && turn.page.generation(&turn.page.id) != turn.documents),
    }
}

fn is_same_page(turn: &Turn, after: &Look) -> bool {
    turn.before.as_ref().is_some_and(|before| before.document() == after.document())
}

fn account(
    turn: &Turn,
    deed: &Deed,
    answered: &[Exchange],
    downloads: &[Download],
    after: Option<&Look>,
    seen: &Observation,
) -> Account {
    let mut account = Account::default();
    match deed {
        Deed::Filled(filling) => {
            let (said, changed) = filling.read_back(after);
            account = Account { phrases: vec![said], changed };
        }
        Deed::Did(said) | Deed::Scrolled(said) => account.effect(said.clone()),
        Deed::Nothing(said) => account.phrases.push(said.clone()),
        Deed::Input | Deed::Visit | Deed::Answer(_) => {}
    }
    if let Some(dialog) = &seen.dialog {
        account.effect(Effect::DialogOpened { dialog: dialog.kind.clone(), message: dialog.message.clone() });
    }
    account.changed |= downloads.iter().any(|download| !download.has_failed());
    turn.news.iter().for_each(|news| account.effect(news.clone()));
    if after.is_some_and(|after| has_moved(turn, deed, after)) {
        account.effect(arrival(turn, seen));
        account
            .phrases
            .extend(turn.before.as_ref().zip(after).and_then(|(before, after)| news_of_reload(before, after)));
    }
    let failures = answered.iter().filter(|exchange| !(exchange.is_page && exchange.frame == turn.page.id));
    let failures = failures.filter_map(|exchange| {
        Some(Effect::RequestFailed {
            reason: exchange.failure()?,
            request: request(&exchange.method, &exchange.url, seen),
        })
    });
    account.phrases.extend(failures.take(3));

    if let (Some(before), Some(after)) = (&turn.before, after.filter(|after| is_same_page(turn, after))) {
        compare(&mut account, turn, deed, before, after);
    }
    if turn.page.read(|tab| tab.file_chooser.is_some()) == Some(true) {
        account.effect(Effect::AsksForFile);
    }
    if !account.changed && matches!(deed, Deed::Input) {
        account.phrases.insert(0, Effect::Nothing);
    }
    account.phrases.extend_from_slice(&turn.notes);
    // An unanswered write that is all there is to tell is told as the action's effect.
    let is_untold = |it: &&Exchange| it.status.is_none() && (account.changed || it.method == "GET");
    let pending =
        turn.page.read(|tab| tab.network.pending().find(is_untold).map(|it| request(&it.method, &it.url, seen)));
    account.phrases.extend(pending.flatten().map(|request| Effect::RequestPending { request }));
    account
}

fn arrival(turn: &Turn, seen: &Observation) -> Effect {
    let url = seen.url.clone();
    match (turn.page.read(|tab| tab.error.clone()).flatten(), seen.status) {
        (Some(error), _) => Effect::NotOpened { url, why: error.explained() },
        (_, Some(status)) if status >= 400 => Effect::NowAtError { url, status },
        _ => Effect::NowAt { url },
    }
}

/// A form that is answered with its own page says how it went only by what is new there.
fn news_of_reload(before: &Look, after: &Look) -> Option<Effect> {
    if before.url != after.url {
        return None;
    }
    let new = after.cells_not_in(before, str::to_owned);
    Some(if new.is_empty() { Effect::Reloaded } else { Effect::ReloadedSaying { texts: some_of(&new, 240) } })
}

/// Without its query, and without its host where that is the page's own.
pub(super) fn request(method: &str, url: &str, seen: &Observation) -> Mention {
    let (url, page) = (Url::parse(url).ok(), Url::parse(&seen.url).ok());
    let host = url.as_ref().and_then(Url::host_str).filter(|host| page.as_ref().and_then(Url::host_str) != Some(host));
    let path = url.as_ref().map_or("", Url::path).to_owned();
    Mention::Request { method: method.to_owned(), host: host.unwrap_or_default().to_owned(), path }
}
