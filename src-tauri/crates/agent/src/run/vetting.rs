//! Before an input is sent: whether it must wait for the person.

use futures::FutureExt;
use waymark_browser::Spot;
use waymark_proof::approvals::{self, Setting};
use waymark_proof::writes::{Question, names_a_deed};
use waymark_protocol::{
    Action, Approval, Approve, Called, Concern, Element, ElementId, Entry, Gesture, Intent, Problem, Rect, Shown,
    Target, ToolCall, VisionEvidence, WriteState,
};
use waymark_text::excerpt;

use super::Session;
use super::approval::{self, About, asks_about};
use super::clearance::count_sent;
use super::facts::NotRun;
use super::forecast::{Forecast, Probe, forecast, probes_of_action, probes_of_gesture};

/// None means go ahead, here and below.
pub async fn vet_action(session: &mut Session, call: &ToolCall, action: &Action) -> Result<Option<Called>, Problem> {
    if session.person.approves == Approve::Never {
        return Ok(None);
    }
    let about = match action {
        Action::Dialog { accept: true, .. } => return vet_dialog(session, call).boxed().await,
        Action::Dialog { .. } => About::Dialog,
        Action::Navigate { url } if names_a_deed(url) => return vet_address(session, call, url).boxed().await,
        // One yes must not cover many deeds.
        Action::Click { times: Some(2..), .. } | Action::Click { count: Some(2..), .. } => {
            let foreseen = forecast(&mut session.page, &probes_of_action(action), &[]).boxed().await;
            if foreseen.is_ok_and(|it| it.concern.is_some() && it.is_plain) {
                return Ok(Some(Called::refused(NotRun::RepeatedDeed)));
            }
            About::Call
        }
        _ => About::Call,
    };
    vet_input(session, call, &probes_of_action(action), &[], about, action.element()).boxed().await
}

pub async fn seek_approval(
    session: &mut Session,
    concern: Concern,
    call: &ToolCall,
    target: Option<Target>,
    about: About<'_>,
) -> Result<Option<Called>, Problem> {
    // The question has room only for its start.
    let values = match about {
        About::Carry { text, to, .. } => {
            vec![Entry { label: to.into(), before: None, entered: text.into(), after: None, state: WriteState::Unsent }]
        }
        _ => Vec::new(),
    };
    let approval = Approval { concern, call: call.clone(), target, record: String::new(), values, has_kind: false };
    approval::seek(&mut session.person, approval, about, &session.page.seen, &session.journal).await
}

pub async fn vet_gesture(
    session: &mut Session,
    call: &ToolCall,
    gesture: &Gesture,
    evidence: &VisionEvidence,
) -> Result<Option<Called>, Problem> {
    if session.person.approves == Approve::Never
        || matches!(gesture, Gesture::Hover { .. } | Gesture::Scroll { .. } | Gesture::Wait { .. })
    {
        return Ok(None);
    }
    let thought = evidence.exchanges.last().map_or("", |exchange| &exchange.thought);
    vet_input(session, call, &probes_of_gesture(gesture), &[&evidence.instruction, thought], About::Call, None)
        .boxed()
        .await
}

/// Opening a link's address does what clicking the link would.
async fn vet_address(session: &mut Session, call: &ToolCall, url: &str) -> Result<Option<Called>, Problem> {
    (session.clearance.consent, session.clearance.call) = (None, Some(call.clone()));
    let setting = Setting { control: excerpt(url, 200), ..Setting::default() };
    let doubt = Doubt { worded: None, is_plain: false, is_raised: true };
    match concern_of(session, doubt, &setting).boxed().await? {
        Some(concern) => seek_approval(session, concern, call, None, About::Call).await,
        None => Ok(None),
    }
}

async fn vet_dialog(session: &mut Session, call: &ToolCall) -> Result<Option<Called>, Problem> {
    let consent = session.clearance.consent.take();
    session.clearance.call = Some(call.clone());
    let seen = session.page.seen.dialog.clone();
    let Some(dialog) = session.page.browser.observe().await?.dialog else { return Ok(None) };
    if seen.as_ref() != Some(&dialog) {
        session.observe().await?;
    }
    let opener = session.writes().latest_deed();
    session.clearance.consent = consent.and_then(|(it, sent)| Some((it.after_box(&dialog.message)?, sent)));
    if session.clearance.consent.is_some() {
        session.clearance.granted.push(opener);
        return Ok(None);
    }
    // A yes to the click does not reach what a box about something else sends.
    if session.receipts.foretold.is_none() && dialog.kind != "alert" {
        session.clearance.granted.retain(|deed| *deed != opener);
    }
    let setting = Setting { said: dialog.message.clone(), ..session.writes().latest_setting() };
    let worded = approvals::of_question(&dialog.message).filter(|_| dialog.kind != "alert");
    let doubt = Doubt { worded, is_plain: false, is_raised: worded.is_some() || dialog.kind == "confirm" };
    let Some(concern) = concern_of(session, doubt, &setting).boxed().await? else { return Ok(None) };
    if let Some(refusal) = seek_consent(session, concern, call, None, &setting, About::Dialog).boxed().await? {
        return Ok(Some(refusal));
    }
    if session.page.browser.observe().await?.dialog != Some(dialog) {
        return Ok(Some(changed(session)));
    }
    session.clearance.granted.push(opener);
    Ok(None)
}

/// `said` describes the action, for where the page does not. `named` is the element that the call names.
async fn vet_input(
    session: &mut Session,
    call: &ToolCall,
    probes: &[Probe<'_>],
    said: &[&str],
    about: About<'_>,
    named: Option<ElementId>,
) -> Result<Option<Called>, Problem> {
    let consent = session.clearance.consent.take().filter(|_| session.person.approves == Approve::Risky);
    session.clearance.call = Some(call.clone());
    // A routine's owner has accepted what its steps send.
    session.clearance.is_granted = session.receipts.foretold.is_some();
    let first = match forecast(&mut session.page, probes, said).await {
        Ok(forecast) => forecast,
        Err(cause) => {
            // Looking gives a hung page its chance to be recovered.
            let recovery = session.page.browser.act(&Action::Observe {}).await?.report;
            let cause = if recovery.summary.is_empty() { cause } else { recovery.said() };
            return Ok(Some(Called::refused(NotRun::Unforeseeable { cause })));
        }
    };
    session.clearance.consent = consent.zip(first.control.as_ref()).and_then(|((consent, sent), control)| {
        Some((consent.after_control(control, &session.page.seen, count_sent(session.writes()) > sent)?, sent))
    });
    if session.clearance.consent.is_some() {
        session.clearance.is_granted = true;
        return Ok(None);
    }
    let doubt = Doubt { worded: first.concern, is_plain: first.is_plain, is_raised: first.concern.is_some() };
    let setting = setting_of(session, &first);
    let Some(concern) = concern_of(session, doubt, &setting).boxed().await? else { return Ok(None) };
    let target = show_target(session, &first, probes).boxed().await?;
    let shown = forecast(&mut session.page, probes, said).await.unwrap_or_default();
    // An id that now means something else, or nothing, is not worth a question.
    let is_stale = named.is_some() && first.id().is_some() && first.id() == named && shown.id() != named;
    if shown.concern != first.concern || is_stale {
        return Ok(Some(changed(session)));
    }
    let setting = setting_of(session, &shown);
    if let Some(refusal) = seek_consent(session, concern, call, target, &setting, about).boxed().await? {
        return Ok(Some(refusal));
    }
    if !forecast(&mut session.page, probes, said).await.is_ok_and(|now| now.means_the_same(&shown)) {
        return Ok(Some(changed(session)));
    }
    session.clearance.is_granted = true;
    Ok(None)
}

/// What is known of an input before it is sent.
struct Doubt {
    worded: Option<Concern>,
    is_plain: bool,
    /// It is worth a question to the examiner. Any other is judged by what it sends.
    is_raised: bool,
}

/// Why the input must wait, if it must.
async fn concern_of(session: &mut Session, doubt: Doubt, setting: &Setting) -> Result<Option<Concern>, Problem> {
    let Doubt { worded, is_plain, is_raised } = doubt;
    if asks_about(&session.person, Concern::AnyAction) {
        return Ok(worded.or(Some(Concern::AnyAction)));
    }
    if session.clearance.is_allowed {
        let concern = worded.unwrap_or(Concern::Commit);
        session.clearance.grant(concern, setting, &session.page.seen, &session.receipts.writes);
        return Ok(None);
    }
    match session.receipts.foretold {
        _ if is_plain => Ok(worded),
        Some(Some(Intent::Commit)) => Ok(worded.or(Some(Concern::Commit))),
        Some(stored) => Ok(worded.filter(|_| stored.is_none())),
        None if is_raised => {
            let intent = intent_of(session, setting).boxed().await?;
            session.clearance.intent = intent;
            session.clearer().0.concern(intent, worded).await
        }
        None => Ok(None),
    }
}

async fn intent_of(session: &mut Session, setting: &Setting) -> Result<Option<Intent>, Problem> {
    let page = &session.page.seen;
    let kind = format!("{} {}", page.url, setting.likeness());
    let (record, said) = (setting.record(page), excerpt(&setting.said, 600));
    let more = if record.contains(&said) { String::new() } else { format!("\nIts form or dialog says: {said:?}") };
    let about = format!(
        "{}: {:?}\nIn: {record:?}{more}\nPage: {}\nNothing is sent yet. Judge what it will do.",
        if page.dialog.is_some() { "To accept the box raised by" } else { "To be pressed" },
        setting.control,
        excerpt(&page.url, 200),
    );
    session.clearer().0.intent(Question { kind, about }).await
}

fn setting_of(session: &Session, forecast: &Forecast) -> Setting {
    let (page, control) = (&session.page.seen, forecast.control.as_ref());
    let element = forecast.id().and_then(|id| page.element(id));
    let mut row = element.map(|element| approvals::row_of(element, page)).unwrap_or_default();
    if row.is_empty() && (page.shown == Shown::Overlay || element.is_some_and(|it| it.role == "menuitem")) {
        row = session.writes().latest_setting().row;
    }
    Setting {
        control: control.and_then(|it| it.labels.first()).or(element.map(|it| &it.name)).cloned().unwrap_or_default(),
        row,
        said: control.map(|it| it.surroundings.clone()).unwrap_or_default(),
        heading: page.title.clone(),
        fields: None,
    }
}

/// `about` serves where every action is asked about, and this is no deed of note.
async fn seek_consent(
    session: &mut Session,
    concern: Concern,
    call: &ToolCall,
    target: Option<Target>,
    setting: &Setting,
    about: About<'_>,
) -> Result<Option<Called>, Problem> {
    if concern == Concern::AnyAction {
        return seek_approval(session, concern, call, target, about).await;
    }
    let Session { page, person, journal, receipts, clearance, .. } = session;
    let (record, values) = (setting.record(&page.seen), receipts.writes.waiting_values());
    let approval = Approval { concern, call: call.clone(), target, record, values, has_kind: false };
    let about = About::Deed { control: &setting.control, kind: &setting.likeness() };
    let refusal = approval::seek(person, approval, about, &page.seen, journal).await?;
    if refusal.is_none() {
        clearance.grant(concern, setting, &page.seen, &receipts.writes);
    }
    Ok(refusal)
}

/// Logs an observation with the target in view, and gives its place there.
async fn show_target(
    session: &mut Session,
    forecast: &Forecast,
    probes: &[Probe<'_>],
) -> Result<Option<Target>, Problem> {
    let (named, point) = match probes.first() {
        Some(Probe::Touch(_, Spot::Element(id)) | Probe::Choice(id, _)) => (Some(*id), None),
        Some(Probe::Touch(_, Spot::Point(point))) => (None, Some(*point)),
        _ => (None, None),
    };
    let id = forecast.id().or(named);
    let view = session.page.seen.viewport;
    let view = Rect { width: view.width, height: view.height, ..Rect::default() };
    let in_view = |session: &Session| {
        let element = session.page.seen.element(id?)?;
        view.contains(element.rect.center()).then(|| element.clone())
    };
    session.observe().await?;
    // Scrolling would take the page from under a gesture.
    if let Some(id) = id.filter(|_| point.is_none() && in_view(session).is_none()) {
        session.page.browser.reveal(id).await;
        session.observe().await?;
    }
    let unlisted = || {
        let name = forecast.control.as_ref().and_then(|control| control.labels.first().cloned());
        let rect = point.map(|point| Rect { x: point.x - 12.0, y: point.y - 12.0, width: 24.0, height: 24.0 })?;
        Some(Element { name: name.unwrap_or_default(), rect, ..Element::default() })
    };
    let element = id.and_then(|id| session.page.seen.element(id).cloned()).or_else(unlisted);
    Ok(element.map(|element| Target { point: point.or(Some(element.rect.center())), element }))
}

fn changed(session: &mut Session) -> Called {
    session.clearance.consent = None;
    Called::refused(NotRun::TargetChanged)
}
