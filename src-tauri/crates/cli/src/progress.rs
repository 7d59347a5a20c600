//! A run's events as lines of text, the same while it runs and afterwards.

use std::collections::HashMap;

use waymark_engine::list_count;
use waymark_protocol::{
    Approval, Concern, Driver, Entry, EventKind, EvidenceName, PartState, PlanPart, Report, RunEvent, ToolCall, Wait,
    WriteState,
};
use waymark_text::{excerpt, one_line};

use crate::proof;

const LINE_CHARS: usize = 200;

/// A receipt is logged again whenever more is known of it, but is told again only if it reads differently.
#[derive(Default)]
pub struct Progress {
    receipts: HashMap<EvidenceName, Vec<String>>,
}

impl Progress {
    pub fn lines(&mut self, event: &RunEvent) -> Vec<String> {
        let lines = lines(event);
        let EventKind::Wrote { receipt } = &event.kind else { return lines };
        let told = self.receipts.insert(receipt.name.clone(), lines.clone());
        if told.as_ref() == Some(&lines) { Vec::new() } else { lines }
    }
}

fn lines(event: &RunEvent) -> Vec<String> {
    let numbered = |text: &str| format!("{:>3}  {}", event.step, excerpt(text, LINE_CHARS));
    match &event.kind {
        EventKind::Started { task, driver } => vec![format!("{} ({})", excerpt(&task.text, LINE_CHARS), pilot(driver))],
        EventKind::Showing => vec!["Recording. Do the job in the browser, then press Done there.".into()],
        EventKind::Thought { text, .. } if !text.trim().is_empty() => vec![numbered(text)],
        EventKind::Acted { call, report, .. } => {
            let effect = Some(report.headline()).filter(|line| !line.is_empty());
            let effect = effect.map(|line| format!("       {}", excerpt(&line, LINE_CHARS)));
            [numbered(&phrase(call, report))].into_iter().chain(effect).collect()
        }
        EventKind::Listed { list } if list.pages > 1 && !list.complete => {
            vec![format!("       {} so far", list_count(list))]
        }
        EventKind::Blocked { hosts } => hosts.iter().map(|it| numbered(&format!("blocked {}", it.host))).collect(),
        EventKind::Warned { problem, wait } => {
            [numbered(&format!("warning: {problem}"))].into_iter().chain(wait.map(waiting)).collect()
        }
        EventKind::Asked { question, approval, .. } => {
            let (code, values) =
                (approval.iter().flat_map(|it| in_full(it)), approval.iter().flat_map(|it| &it.values));
            code.chain([format!("  ?  {question}")]).chain(values.map(to_be_sent)).collect()
        }
        EventKind::Planned { parts } => {
            [numbered("Plan")].into_iter().chain(parts.iter().map(checklist_line)).collect()
        }
        EventKind::Required { requirements } if !requirements.is_empty() => {
            let items = requirements.iter().map(|result| format!("       {}", proof::item(result)));
            [numbered("To prove")].into_iter().chain(items).collect()
        }
        // Entries are unsent, and a write is unanswered, in the ordinary course of work. The result tells if they stay so.
        EventKind::Wrote { receipt }
            if !receipt.is_withdrawn()
                && !receipt.side_effect
                && receipt.superseded_by.is_none()
                && !matches!(receipt.state, WriteState::Unsent | WriteState::Unknown) =>
        {
            vec![format!("       {}", proof::deed(receipt))]
        }
        EventKind::Examined { examination } => {
            examination.fault.iter().map(|fault| numbered(&format!("warning: the examiner: {fault}"))).collect()
        }
        EventKind::Recalled { recall } => {
            let used = recall.passages.iter().map(|passage| format!("note {} ({})", passage.note, passage.source));
            let left_out = recall.left_out.iter().map(|note| format!("note {} left out: {}", note.note, note.detail));
            used.chain(left_out).chain(recall.warnings.clone()).map(|line| numbered(&line)).collect()
        }
        _ => Vec::new(),
    }
}

fn waiting(Wait { pause_ms, left_ms }: Wait) -> String {
    let [pause, left] = [pause_ms, left_ms].map(|span| span.div_ceil(1000));
    format!("       trying again in {pause} s, and for up to {left} s more")
}

fn checklist_line(part: &PlanPart) -> String {
    format!("       [{}] {}", if part.state == PartState::Done { 'x' } else { ' ' }, part.title)
}

/// The value is whole, and on one line, so that it cannot pass for another or for a question.
fn to_be_sent(Entry { label, entered, .. }: &Entry) -> String {
    format!("       {}: {}", excerpt(label, LINE_CHARS), one_line(entered))
}

/// Code that is to run with no sandbox, with nothing left out or unseen. Python also ends a line at a carriage return.
fn in_full(approval: &Approval) -> Vec<String> {
    let code = approval.call.arguments["code"].as_str().filter(|_| approval.concern == Concern::UnsandboxedCode);
    let visible = |c: char| match c {
        '\t' | '\\' | '\'' | '"' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let lines = code.into_iter().flat_map(str::lines).flat_map(|line| line.split('\r'));
    lines.map(|line| format!("     | {}", line.chars().map(visible).collect::<String>())).collect()
}

fn pilot(driver: &Driver) -> String {
    match driver {
        Driver::Model { model, base_url } if model.is_empty() => format!("the model at {base_url}"),
        Driver::Model { model, .. } => format!("model {model}"),
        Driver::Routine { name, .. } => format!("routine {name}, no model"),
        Driver::Person { .. } => "shown by you, no model".into(),
    }
}

/// Such as `type [4] 出发城市 text="上海"`. What `finish` was given is left to the result.
fn phrase(call: &ToolCall, report: &Report) -> String {
    let target = report.target.as_ref().map(|target| format!("[{}] {}", target.element.id, target.element.name));
    let named = target.is_some();
    let arguments = call.arguments.as_object().filter(|_| call.name != "finish").into_iter().flatten();
    let arguments = arguments.filter(|(key, _)| !(named && *key == "id")).map(|(key, value)| format!("{key}={value}"));
    [call.name.clone()].into_iter().chain(target).chain(arguments).collect::<Vec<_>>().join(" ")
}
