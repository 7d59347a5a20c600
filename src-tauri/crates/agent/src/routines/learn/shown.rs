//! Learning from a demonstration, whose task is named only afterwards.

use serde_json::{Value, json};
use waymark_protocol::{
    Element, EventKind, EvidenceKind, Fact, InputField, Inputs, Language, LoginChoice, Observation, Problem,
    ProofState, RunEvent, SecretGrant, Teaching, worded,
};

use super::marks::{Marks, mentions};
use super::path::Move;
use super::{Lesson, Trace, aim, format, habits, lesson, offers, write};
use crate::lists::shape::reshape;

/// So many of its values stand in the words for its task.
const MOST_TOLD: usize = 3;

worded! {
    enum Demonstrated {
        Task { deeds: Vec<String>, site: String } => "{deeds:;}, on {site}", "在 {site} {deeds:;}";
        TaskWith { task: Fact, values: Vec<String> } => "{task}: {values:40}", "{task}：{values:40}";
        Unproved { quote: String, cause: Fact } =>
            "The demonstration did not prove {quote:q80}, so a replay may not either: {cause}.",
            "演示未能证实{quote:q80}，回放时也可能无法证实：{cause}。";
        Namesakes { name: String } =>
            "Nothing tells the control {name:q40} from others of that name, so a replay stops there. Edit that step's target.",
            "控件{name:q40}与同名控件无法区分，回放会在该步停止。请修改这一步的目标。";
    }
}

/// A demonstration as it stands.
pub struct Outline {
    /// A routine's file that has only its steps.
    pub text: String,
    pub inputs: Vec<InputField>,
    /// Of the page on which its work was done.
    pub title: String,
    pub task: String,
    pub signs_in: bool,
}

pub fn outline(events: &[RunEvent], language: Language) -> Result<Outline, Problem> {
    let trace = persons_part(events)?;
    let moves = trace.path(&mut Vec::new())?;
    let mut steps = aim::steps(&moves, &[], &trace, &Marks::default())?;
    steps.iter_mut().filter_map(Value::as_object_mut).for_each(|step| drop(step.remove("proves")));
    let file = json!({"version": format::VERSION, "task": trace.task.text, "start": trace.task.url, "step": steps});
    let worked_on = moves.iter().rfind(|it| it.receipt.is_some()).map(|it| it.before).or(trace.pages.last().copied());
    let mut inputs = offers::inputs(&moves);
    let given = inputs.iter().filter_map(|it| Some((it.name.clone(), it.default.clone()?))).collect();
    let marked = json!(aim::steps(&moves, &[], &trace, &Marks::new(&given)?)?);
    inputs.retain(|input| mentions(&marked, &input.name));
    Ok(Outline {
        text: write::toml(&file),
        title: worked_on.map(|page| page.title.clone()).unwrap_or_default(),
        task: task_in_words(&trace, &inputs).say(language).unwrap_or_default(),
        signs_in: habits::sign_in(&moves).is_some(),
        inputs,
    })
}

/// It need not be verified: what it left unproved is among the warnings.
pub fn from_demonstration(
    mut events: Vec<RunEvent>,
    teaching: &Teaching,
    language: Language,
) -> Result<Lesson, Problem> {
    if let Some(shape) = &teaching.list {
        reshape(&mut events, shape)?;
    }
    let words = match teaching.task.trim() {
        "" => outline(&events, language)?.task,
        given => given.into(),
    };
    if let Some(EventKind::Started { task, .. }) = events.first_mut().map(|event| &mut event.kind) {
        task.text = words;
    }
    let mut trace = Trace::of(&events)?;
    if teaching.login == LoginChoice::Kept {
        leave_out_sign_in(&mut trace);
    }
    let mut lesson = lesson(&mut trace, &teaching.name, &teaching.inputs)?;
    lesson.warnings.extend(doubts(&trace, &trace.path(&mut Vec::new())?));
    Ok(lesson)
}

/// Steps for a routine that was played up to where the person went on.
pub struct Addition {
    pub steps: Vec<Value>,
    pub secrets: Vec<SecretGrant>,
    pub warnings: Vec<Fact>,
}

/// `inputs` are those that the routine was played with.
pub fn addition(events: &[RunEvent], inputs: &Inputs) -> Result<Addition, Problem> {
    let mut trace = persons_part(events)?;
    let moves = trace.path(&mut Vec::new())?;
    keep_what_is_asked(&mut trace, &moves);
    let steps = aim::steps(&moves, &[], &trace, &Marks::new(inputs)?)?;
    Ok(Addition { secrets: trace.secrets_in(&steps), warnings: doubts(&trace, &moves), steps })
}

/// The target for an element that the person picked.
pub fn target_of(element: &Element, page: &Observation, inputs: &Inputs) -> Result<Value, Problem> {
    Ok(aim::target(element, page, &Marks::new(inputs)?)?)
}

/// From the look at which the person began.
fn persons_part(events: &[RunEvent]) -> Result<Trace<'_>, Problem> {
    let began = events.iter().position(|event| event.kind == EventKind::Showing).unwrap_or(events.len());
    let look = events[..began].iter().rposition(|event| matches!(event.kind, EventKind::Observed { .. }));
    Trace::since(look.unwrap_or(began), events)
}

/// A write is a requirement only if a step that every replay makes has sent it.
pub(super) fn keep_what_is_asked(trace: &mut Trace, moves: &[Move]) {
    let needed = moves.iter().enumerate().filter(|(at, made)| !made.dismisses(moves[..*at].last()));
    let sent: Vec<_> = needed.filter_map(|(_, made)| Some(&made.receipt?.name)).collect();
    trace.asked.retain(|result| {
        result.evidence.iter().filter(|it| it.kind == EvidenceKind::Write).all(|it| sent.contains(&&it.name))
    });
}

/// If only links led to the sign-in, the routine starts where that ended.
fn leave_out_sign_in(trace: &mut Trace) {
    trace.had_login = true;
    let Some(span) = habits::sign_in(&trace.moves) else { return };
    // After a list was collected, the last page is the list's last.
    let was_paged = trace.result.lists.iter().any(|list| list.pages > 1);
    let reached = if was_paged { trace.moves.last().map(|last| last.after) } else { trace.pages.last().copied() };
    let inside = trace.moves.get(span.end).map(|next| next.before).or(reached);
    let is_the_way_in = |(at, made): (usize, &Move)| made.only_visits() || made.dismisses(trace.moves[..at].last());
    match inside.filter(|_| trace.moves[..span.start].iter().enumerate().all(is_the_way_in)) {
        Some(inside) => {
            trace.start = Some(&inside.url);
            trace.pages.retain(|page| page.id >= inside.id);
            trace.moves.drain(..span.end)
        }
        None => trace.moves.drain(span),
    };
}

fn task_in_words(trace: &Trace, inputs: &[InputField]) -> Fact {
    let mut deeds: Vec<_> = trace.asked.iter().map(|it| it.requirement.quote.clone()).collect();
    deeds.dedup();
    let start = trace.start.and_then(|start| url::Url::parse(start).ok());
    let Some(start) = start.filter(|_| !deeds.is_empty()) else { return Fact::verbatim(&trace.task.text) };
    let task = Demonstrated::Task { deeds, site: start.host_str().unwrap_or_default().into() }.into();
    let values: Vec<_> = inputs.iter().filter_map(|it| it.default.clone()).take(MOST_TOLD).collect();
    if values.is_empty() { task } else { Demonstrated::TaskWith { task, values }.into() }
}

fn doubts(trace: &Trace, moves: &[Move]) -> Vec<Fact> {
    let unproved =
        trace.asked.iter().filter(|it| it.state == ProofState::Unproved).filter_map(|it| {
            Some(Demonstrated::Unproved { quote: it.requirement.quote.clone(), cause: it.fact.clone()? })
        });
    let unclear = moves.iter().filter(|made| aim::has_namesakes(made)).filter_map(|made| made.element);
    unproved.chain(unclear.map(|it| Demonstrated::Namesakes { name: it.name.clone() })).map(Fact::from).collect()
}
