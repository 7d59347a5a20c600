//! Calls that wait for the person's yes.

use url::Url;
use waymark_proof::approvals::Setting;
use waymark_protocol::{
    Approval, Approve, AskReason, Called, Concern, Fact, Observation, Problem, ProblemCode, Report, Target, ToolCall,
};
use waymark_text::excerpt;

use super::facts::{Asked, NotRun, Question, RunFault};
use super::journal::Journal;
use super::person::Person;

/// What an approval is about, beside its call.
#[derive(Clone, Copy, PartialEq)]
pub enum About<'a> {
    Call,
    /// It is the same one by click or by key, and after a reload. `kind` is the same for other records too.
    Deed {
        control: &'a str,
        kind: &'a str,
    },
    Carry {
        text: &'a str,
        from: &'a str,
        to: &'a str,
    },
    Dialog,
    /// The model's name for an outside tool may be little more than a digest.
    Outside {
        server: &'a str,
        tool: &'a str,
    },
}

pub fn asks_about(person: &Person, concern: Concern) -> bool {
    match concern {
        Concern::UnsandboxedCode => true,
        Concern::AnyAction => person.approves == Approve::Always,
        _ => person.approves != Approve::Never,
    }
}

/// None means go ahead. Some is the refusal to return, which ends the run if nobody is there to ask.
pub async fn seek(
    person: &mut Person,
    approval: Approval,
    about: About<'_>,
    page: &Observation,
    journal: &Journal,
) -> Result<Option<Called>, Problem> {
    let (concern, target) = (approval.concern, approval.target.clone());
    let kind = kind(concern, about, page);
    if !asks_about(person, concern) || kind.as_ref().is_some_and(|kind| person.allowed.contains(kind)) {
        return Ok(None);
    }
    let refusal = |reason| Called::reporting(Report { target, ..Report::refused(reason) });
    let (deed, warning) = (deed(&approval, about, page).into(), warning(concern).map(Fact::from));
    if !person.desk.can_help(AskReason::Approval) {
        let fault = match concern {
            Concern::UnsandboxedCode => RunFault::UnapprovedCode { deed, warning },
            _ => RunFault::Unapproved { deed, warning },
        };
        let ending = Some(Problem::new(ProblemCode::NeedsApproval, fault).into());
        return Ok(Some(Called { ending, ..refusal(NotRun::NoApprover) }));
    }
    let subject = subject(&approval, about, page);
    if person.declined.contains(&subject) {
        return Ok(Some(refusal(NotRun::DeclinedBefore)));
    }
    if person.approve(approval, kind, Question::Allow { deed, warning }.into(), journal).await? {
        person.pass(journal).await?;
        return Ok(None);
    }
    person.declined.push(subject);
    Ok(Some(Called { declined: true, ..refusal(NotRun::Declined) }))
}

/// The element that the call names, if that is the control, and is in the newest picture.
pub fn target_of(call: &ToolCall, setting: &Setting, page: &Observation) -> Option<Target> {
    let element = page.element(call.arguments["id"].as_u64()?.try_into().ok()?)?;
    let point = element.rect.center();
    let is_it = setting.control.is_empty() || element.name == setting.control;
    (is_it && (0.0..page.viewport.height).contains(&point.y))
        .then(|| Target { element: element.clone(), point: Some(point) })
}

/// Such as `"Delete" for "report.pdf | 2 MB"`.
fn deed(Approval { concern, call, target, record, .. }: &Approval, about: About, page: &Observation) -> Asked {
    let arguments = call.arguments.as_object().into_iter().flatten();
    let shown = arguments.filter(|(key, _)| target.is_none() || !["id", "to", "reason"].contains(&key.as_str()));
    let arguments: String = shown.map(|(key, value)| format!(" {key}={}", excerpt(&value.to_string(), 120))).collect();
    let dialog = page.dialog.as_ref().filter(|_| about == About::Dialog).map(|dialog| &dialog.message);
    let name = target.as_ref().map(|target| &target.element.name).or(dialog).filter(|name| !name.is_empty());
    match (about, name) {
        _ if *concern == Concern::UnsandboxedCode => Asked::Code,
        (About::Outside { server, tool }, _) => Asked::Outside { tool: tool.into(), server: server.into(), arguments },
        (About::Carry { text, from, to }, _) => Asked::Carrying { text: text.into(), from: from.into(), to: to.into() },
        (About::Deed { control: "", .. }, _) if !record.is_empty() => Asked::Unnamed { record: record.clone() },
        (About::Deed { control, .. }, _) if !record.is_empty() => {
            Asked::Deed { control: control.into(), record: record.clone() }
        }
        (About::Deed { control, .. }, _) if !control.is_empty() => Asked::Command { control: control.into() },
        (_, Some(name)) => Asked::CallOn { call: call.name.clone() + &arguments, name: excerpt(name, 120) },
        (_, None) => Asked::Call { call: call.name.clone() + &arguments },
    }
}

/// What a no is about.
fn subject(Approval { concern, call, record, .. }: &Approval, about: About, page: &Observation) -> String {
    match about {
        About::Deed { control, kind } => format!("{} {control} {record} {kind}", page.url),
        About::Carry { text, to, .. } => format!("{text} {to}"),
        _ if *concern == Concern::UnsandboxedCode => call.arguments.to_string(),
        _ => format!("{} {} {} {:?}", page.url, call.name, call.arguments, page.dialog),
    }
}

/// What a yes to all is about.
fn kind(concern: Concern, about: About, page: &Observation) -> Option<String> {
    let site = || Url::parse(&page.url).map(|url| url.origin().ascii_serialization()).unwrap_or_default();
    match about {
        About::Deed { kind, .. } => Some(format!("{concern:?} {} {kind}", site())),
        About::Carry { from, to, .. } => Some(format!("{concern:?} {from} {to}")),
        About::Outside { server, tool } => Some(format!("{concern:?} {server} {tool}")),
        About::Call | About::Dialog => None,
    }
}

fn warning(concern: Concern) -> Option<Asked> {
    match concern {
        Concern::Pay => Some(Asked::Pays),
        Concern::Order => Some(Asked::Orders),
        Concern::Delete => Some(Asked::Deletes),
        Concern::UnsandboxedCode => Some(Asked::Unconfined),
        Concern::Commit => Some(Asked::Commits),
        Concern::Unasked => Some(Asked::NotInTask),
        Concern::Unclear => Some(Asked::Unclear),
        Concern::Carry | Concern::AnyAction => None,
    }
}
