//! Makes a routine of the log of a verified run or a demonstration. Pure.

mod aim;
mod checks;
mod fields;
mod habits;
mod marks;
mod offers;
mod output;
mod path;
mod requirements;
mod shown;
mod values;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use waymark_proof::walls::is_sign_in_page;
use waymark_protocol::{
    Driver, EventKind, Fact, InputField, Inputs, ListSample, Observation, Outcome, Passage, Problem, ProblemCode,
    QuerySample, Receipt, RequirementResult, RunEvent, RunResult, SecretGrant, Task, ToolDetail, WriteState,
};
use waymark_store::Steps;

pub(super) use self::aim::loosened;
pub(super) use self::marks::{Marks, mentions};
use self::path::Move;
pub use self::shown::{Addition, Outline, addition, from_demonstration, outline, target_of};
use super::facts::{Unlearnable, Unlearned};
use super::{format, write};

pub struct Lesson {
    pub text: String,
    /// What of the run did not carry over.
    pub warnings: Vec<Fact>,
    /// Those that a replay needs.
    pub secrets: Vec<SecretGrant>,
}

/// What a run's log holds, in order.
struct Trace<'a> {
    task: &'a Task,
    result: &'a RunResult,
    start: Option<&'a str>,
    /// The requirements that a replay is to prove.
    asked: Vec<&'a RequirementResult>,
    moves: Vec<Move<'a>>,
    pages: Vec<&'a Observation>,
    /// Those of each look and each reading.
    passages: Vec<&'a [Passage]>,
    samples: &'a [ListSample],
    /// The rows that the examiner's queries gave.
    answers: &'a [QuerySample],
    /// The last query that was answered, with its headings and first rows.
    query: Option<(&'a str, &'a [Vec<String>])>,
    /// The address that a replay's steps lead to. The run may have turned pages from there.
    landing: &'a str,
    /// It was given a kept login.
    had_login: bool,
    /// A person took the steps.
    is_shown: bool,
    /// The names of the values that they pointed at, which the page has after those values.
    trailing_names: Vec<&'a str>,
}

impl<'a> Trace<'a> {
    fn of(events: &'a [RunEvent]) -> Result<Self, Problem> {
        Self::since(0, events)
    }

    /// Only of the events from this one on.
    fn since(first: usize, events: &'a [RunEvent]) -> Result<Self, Problem> {
        let (Some(EventKind::Started { task, .. }), Some(EventKind::Ended { result })) =
            (events.first().map(|event| &event.kind), events.last().map(|event| &event.kind))
        else {
            return Err(Unlearnable::NotEnded.into());
        };
        let (moves, pages, passages) = Default::default();
        let mut trace = Self {
            task,
            result,
            start: task.url.as_deref(),
            asked: result.requirements.iter().collect(),
            moves,
            pages,
            passages,
            samples: &[],
            answers: &[],
            query: None,
            trailing_names: Vec::new(),
            landing: &result.final_url,
            is_shown: matches!(result.driver, Driver::Person { .. }),
            had_login: events.iter().any(|event| {
                matches!(&event.kind, EventKind::Warned { problem, .. } if problem.code == ProblemCode::LoginUsed)
            }),
        };
        for moment in Steps::of(&events[first..]).moments() {
            match &moment.event.kind {
                EventKind::Acted { call, report, .. } => {
                    if let (Some(before), Some(after), false) = (moment.before, moment.after, moment.is_overtaken) {
                        let mut made = Move::new(call, report, before.observation, after.observation);
                        let is_own = |it: &&Receipt| {
                            (it.source.step, it.source.observation) == (moment.event.step, made.before.id)
                        };
                        made.receipt = result.writes.iter().filter(|it| it.state != WriteState::Unsent).find(is_own);
                        trace.moves.push(made);
                    }
                    trace.passages.push(&report.passages);
                    if let (Some(sql), Some(ToolDetail::Table { rows })) =
                        (call.arguments["sql"].as_str(), &report.detail)
                    {
                        trace.query = Some((sql, rows));
                    }
                }
                EventKind::Observed { observation, .. } => {
                    trace.passages.push(&observation.passages);
                    trace.pages.push(observation);
                }
                EventKind::Pointed { name, name_follows: true, .. } => trace.trailing_names.push(name),
                EventKind::Sampled { lists, queries } => (trace.samples, trace.answers) = (lists, queries),
                _ => {}
            }
        }
        Ok(trace)
    }

    /// The moves that a replay needs.
    fn path(&self, warnings: &mut Vec<Unlearned>) -> Result<Vec<Move<'a>>, Unlearnable> {
        match self.is_shown {
            true => path::straightened(&habits::tidied(&self.moves), warnings),
            false => path::straightened(&self.moves, warnings),
        }
    }

    /// A person may have mistyped a password, or left the sign-in out.
    fn secrets_in(&self, steps: &[Value]) -> Vec<SecretGrant> {
        let steps = json!(steps).to_string();
        let is_needed = |grant: &&SecretGrant| !self.is_shown || steps.contains(&format!("{{secret:{}}}", grant.name));
        self.task.bounds.secrets.iter().filter(is_needed).cloned().collect()
    }

    /// A run that signed in by its own steps is replayed signed out, whatever browser it had.
    fn began_signed_in(&self) -> bool {
        let signs_in = |made: &Move| made.element.is_some_and(|it| it.password) && is_sign_in_page(made.before);
        (self.had_login || self.task.profile.is_some()) && !self.moves.iter().any(signs_in)
    }

    fn wrote_files(&self) -> bool {
        let saves_rows = |made: &Move| made.tool == "query" && made.text("path").is_some();
        self.moves
            .iter()
            .any(|it| matches!(it.tool, "run_python" | "python" | "write_file" | "edit_file") || saves_rows(it))
    }

    /// Every look at the page that the steps led to.
    fn last_pages(&self) -> impl Iterator<Item = &'a Observation> {
        let is_there = |page: &&&Observation| page.url == self.landing;
        self.pages.iter().rev().skip_while(move |page| !is_there(page)).take_while(is_there).copied()
    }
}

/// `inputs` names values as the run used them.
pub fn from_run(events: &[RunEvent], name: &str, inputs: &Inputs) -> Result<Lesson, Problem> {
    let mut trace = Trace::of(events)?;
    if trace.result.outcome != Outcome::Verified {
        return Err(Unlearnable::NotVerified.into());
    }
    let mut lesson = lesson(&mut trace, name, inputs)?;
    if events.iter().any(is_of_hidden_password) {
        let names = lesson.secrets.iter().map(|it| it.name.clone()).collect();
        lesson.warnings.push(Unlearned::PasswordLeftOut { names }.into());
    }
    Ok(lesson)
}

fn lesson(trace: &mut Trace, name: &str, inputs: &Inputs) -> Result<Lesson, Problem> {
    let began = Timestamp::from_millisecond(trace.result.started_at).unwrap_or_default();
    let mut marks = Marks::new(inputs)?.with_days_of(&trace.task.text, TimeZone::system().to_datetime(began).date());
    let (file, warnings) = loop {
        let (file, warnings) = draft(trace, name, &marks)?;
        if !marks.drop_unused(&json!([
            file["start"],
            file["step"],
            file["output"]["query"],
            file["check"],
            of_requirements(&file, "query"),
            of_requirements(&file, "dates")
        ])) {
            break (file, warnings);
        }
    };
    let uses = json!([file["start"], file["step"], file["output"]["query"], of_requirements(&file, "query")]);
    if let Some((key, value)) = inputs.iter().find(|(key, _)| !marks::mentions(&uses, key)) {
        return Err(Unlearnable::UnusedValue { name: key.clone(), value: value.clone() }.into());
    }
    let secrets = trace.secrets_in(file["step"].as_array().map_or(&[], Vec::as_slice));
    Ok(Lesson { text: write::toml(&file), warnings: warnings.into_iter().map(Fact::from).collect(), secrets })
}

fn is_of_hidden_password(event: &RunEvent) -> bool {
    matches!(&event.kind, EventKind::Warned { problem, .. } if problem.code == ProblemCode::PasswordHidden)
}

fn of_requirements<'a>(file: &'a Value, key: &str) -> Vec<&'a Value> {
    file["requirement"].as_array().into_iter().flatten().map(|requirement| &requirement[key]).collect()
}

fn draft(trace: &mut Trace, name: &str, marks: &Marks) -> Result<(Value, Vec<Unlearned>), Unlearnable> {
    let mut warnings = Vec::new();
    let mut moves = trace.path(&mut warnings)?;
    let opening = trace.start.or_else(|| moves.first().and_then(|first| first.text("url"))).map(String::from);
    let start = opening.ok_or(Unlearnable::NoStart)?;
    let opened = trace.start.is_none().then(|| moves.remove(0).after).or(trace.pages.first().copied());
    if trace.is_shown {
        shown::keep_what_is_asked(trace, &moves);
    }
    let output = output::learn(trace, marks, &mut warnings);
    let lists = output.as_ref().map(|output| output.lists.clone()).unwrap_or_default();
    if lists.iter().any(|list| list.is_shown && list.summary.pages > 1) {
        let last = moves[..aim::before_paging(&moves, &lists)].last().map(|last| last.after);
        trace.landing = last.or(opened).map_or(trace.landing, |page| &page.url);
    }
    let requirements = requirements::kept(trace, &moves, marks, output.as_ref(), &mut warnings);
    let output = output.map(|output| output.rule);
    let (checks, bounds) = (checks::general(trace, marks, output.as_ref(), &mut warnings), &trace.task.bounds);
    let (signed_in, steps) = (trace.began_signed_in(), aim::steps(&moves, &lists, trace, marks)?);
    let at_start = if trace.is_shown { marks.known_after(&moves, 0) } else { marks.clone() };
    let file = json!({
        "version": if signed_in { format::VERSION } else { format::VERSION_WITHOUT_LOGIN },
        "name": name,
        "task": marks.in_task(&trace.task.text),
        "start": at_start.in_address(&start),
        "signed_in": signed_in.then_some(true),
        "profile": trace.task.profile.as_ref().filter(|_| signed_in),
        "allow": (!bounds.allow.is_empty()).then_some(&bounds.allow),
        "secrets": Some(trace.secrets_in(&steps)).filter(|secrets| !secrets.is_empty()),
        "inputs": marks.declarations(),
        "requirement": requirements,
        "step": steps,
        "output": output,
        "check": checks,
    });
    Ok((file, warnings))
}

/// The steps and the output rule of the routine `old` as a model repaired it: `steps`, and then what was done
/// from the event `since` on.
pub(super) fn sequel(
    old: &Value,
    mut steps: Vec<Value>,
    events: &[RunEvent],
    since: usize,
    inputs: &Inputs,
) -> Result<(Value, Option<Value>), Problem> {
    let (trace, marks) = (Trace::since(since, events)?, Marks::new(inputs)?);
    let moves = path::straightened(&trace.moves, &mut Vec::new())?;
    let (output, lists) = output::learn(&trace, &marks, &mut Vec::new()).map(|it| (it.rule, it.lists)).unzip();
    let mut learned = aim::steps(&moves, &lists.unwrap_or_default(), &trace, &marks)?;
    if old.get("requirement").is_none() {
        learned.iter_mut().filter_map(Value::as_object_mut).for_each(|step| drop(step.remove("proves")));
    }
    // A model often begins by filling in again what the routine has just filled in.
    let written = |steps: &[Value]| write::toml(&json!({"step": steps}));
    let is_repeat = |count: &usize| written(&steps[steps.len() - count..]) == written(&learned[..*count]);
    let fills = moves.iter().take(learned.len()).take_while(|step| step.only_fills()).count();
    let repeated = (1..=fills.min(steps.len())).rfind(is_repeat).unwrap_or(0);
    steps.extend_from_slice(&learned[repeated..]);
    let (before, after) = (json!([old["start"], old["step"]]), json!([old["start"], steps]));
    match inputs.keys().find(|key| marks::mentions(&before, key) && !marks::mentions(&after, key)) {
        Some(key) => Err(Unlearnable::InputDropped { name: key.clone() }.into()),
        None => Ok((steps.into(), output)),
    }
}

/// The values that a run entered or chose, each named after its field.
pub fn suggestions(events: &[RunEvent]) -> Result<Vec<InputField>, Problem> {
    Ok(offers::inputs(&Trace::of(events)?.path(&mut Vec::new())?))
}

/// Whether an output rule finds a record on the page that a run ended on.
pub(super) fn still_reads(rule: &Value, events: &[RunEvent]) -> bool {
    Trace::of(events).is_ok_and(|trace| output::still_fits(rule, &trace))
}
