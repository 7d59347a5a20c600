//! Says in one line what an action really did.

use std::collections::HashSet;
use std::time::Instant;

use url::Url;
use waymark_protocol::{Download, Fact, FailedRequest, Observation, Report, Verdict};
use waymark_text::readable_address;

use super::compare::compare;
pub(super) use super::filling::Filling;
use super::texts;
use super::turn::Turn;
use crate::cdp::Exchange;
use crate::downloads;
use crate::facts::{Effect, Mention};
use crate::fault::Result;
use crate::observe::Look;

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
        && turn.page.cdp.state().tab_opened.is_some_and(|at| turn.spans(at))
    {
        turn.news.push(Effect::TabPassed);
    }
    let events = turn.news.iter().chain(&turn.notes).map(Fact::from);
    let is_latest = turn.acted && turn.overtaken.is_none();
    let answered = turn.page.read(|tab| tab.network.answered.clone()).filter(|_| is_latest).unwrap_or_default();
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
                fell_short: matches!(&deed, Deed::Filled(filling) if filling.falls_short(after))
                    || matches!(deed, Deed::Did(Effect::ClickedFewer { .. }))
                    || turn.notes.iter().any(|note| matches!(note, Effect::ClickedFewer { .. })),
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
    let (started, overtaken) = (turn.started, turn.overtaken);
    let is_own = |began: Instant| began > started && overtaken.is_none_or(|end| began < end);
    let mut own = turn.browser.downloads.take_ended(is_own);
    let running = turn.browser.downloads.running().into_iter();
    own.extend(running.filter(|(began, _)| is_own(*began)).map(|(_, download)| download));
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
    if let Some(after) = after.filter(|after| has_moved(turn, deed, after)) {
        account.effect(arrival(turn, seen));
        account.phrases.extend(news_on_arrival(turn, after));
    }
    let failures_at = account.phrases.len();
    if let (Some(before), Some(after)) = (&turn.before, after.filter(|after| is_same_page(turn, after))) {
        compare(&mut account, turn, deed, before, after);
    }
    if turn.page.read(|tab| tab.file_chooser.is_some()) == Some(true) {
        account.effect(Effect::AsksForFile);
    }
    let failed = failures(turn, answered, account.changed, seen);
    if !account.changed && matches!(deed, Deed::Input) {
        account.phrases.insert(failures_at, Effect::Nothing);
    }
    // That a write failed says that it was sent.
    account.changed |= turn.has_sent() && failed.iter().any(|exchange| exchange.method != "GET");
    let told = failed.iter().filter_map(|exchange| {
        let request = request(&exchange.method, &exchange.url, seen);
        Some(Effect::RequestFailed { reason: exchange.failure()?, request })
    });
    account.phrases.splice(failures_at..failures_at, told);
    account.phrases.extend_from_slice(&turn.notes);
    // An unanswered write that is all there is to tell is told as the action's effect.
    let is_untold = |it: &&Exchange| it.status.is_none() && (account.changed || it.method == "GET");
    let pending =
        turn.page.read(|tab| tab.network.pending().find(is_untold).map(|it| request(&it.method, &it.url, seen)));
    account.phrases.extend(pending.flatten().map(|request| Effect::RequestPending { request }));
    account
}

fn arrival(turn: &Turn, seen: &Observation) -> Effect {
    let url = readable_address(&seen.url).into_owned();
    match (turn.page.read(|tab| tab.error.clone()).flatten(), seen.status) {
        (Some(error), _) => Effect::NotOpened { url, why: error.explained() },
        (_, Some(status)) if status >= 400 => Effect::NowAtError { url, status },
        _ => Effect::NowAt { url },
    }
}

fn news_on_arrival(turn: &Turn, after: &Look) -> Option<Effect> {
    match &turn.before {
        Some(before) if before.document() == after.document() => None,
        Some(before) if before.url == after.url => Some(texts::of_reload(before, after)),
        // The answer to a write is told with the notices, which know it from a standing banner.
        Some(_) if turn.has_sent() && !after.notices.is_empty() => None,
        _ if turn.page.read(|tab| tab.error.is_some()) == Some(true) => None,
        before => texts::of_arrival(after, before.as_ref().map_or("", |it| &it.title)),
    }
}

/// The first few, each once. A page that worked all the same can do without a file or another site's answer.
fn failures<'a>(turn: &Turn, answered: &'a [Exchange], has_changed: bool, seen: &Observation) -> Vec<&'a Exchange> {
    let has_worked = has_changed && answered.iter().any(|exchange| exchange.failure().is_none());
    let page = Url::parse(&seen.url).ok();
    let is_spare = |exchange: &Exchange| {
        let Ok(url) = Url::parse(&exchange.url) else { return false };
        let is_file = url.path().rsplit('/').next().is_some_and(|name| name.contains('.'));
        let is_missing = match page.as_ref().is_some_and(|page| page.host() == url.host()) {
            true => is_file && matches!(exchange.status, Some(404 | 405)),
            false => exchange.status.is_none(),
        };
        exchange.method == "GET" && !exchange.is_page && is_missing
    };
    let mut known = HashSet::new();
    let failed = answered.iter().filter(|it| it.failure().is_some() && !(it.is_page && it.frame == turn.page.id));
    failed
        .filter(|it| !(has_worked && is_spare(it)) && known.insert((&it.method, it.url.split('?').next(), it.status)))
        .take(3)
        .collect()
}

/// Without its query, and without its host where that is the page's own.
pub(super) fn request(method: &str, url: &str, seen: &Observation) -> Mention {
    let (url, page) = (Url::parse(url).ok(), Url::parse(&seen.url).ok());
    let host = url.as_ref().and_then(Url::host_str).filter(|host| page.as_ref().and_then(Url::host_str) != Some(host));
    let path = url.as_ref().map_or("", Url::path).to_owned();
    Mention::Request { method: method.to_owned(), host: host.unwrap_or_default().to_owned(), path }
}
