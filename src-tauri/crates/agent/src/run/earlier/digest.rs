//! The earlier turns as a model is told them, in a size that does not grow with their number.

use serde_json::json;
use waymark_protocol::{Receipt, Report, RunResult, ToolCall};
use waymark_text::excerpt;

use super::may_have_changed;
use crate::run::person::Remark;
use crate::run::prompt::{page_data, without_labels};

/// In characters, for all of it. A small context gets less.
const ROOM: usize = 16_000;
const EXAMINERS_ROOM: usize = 2_400;
/// Beside the first.
const MOST_TURNS: usize = 5;
const MOST_LINES: usize = 12;
const MOST_EFFECTS: usize = 6;
const SHOWN_RECORDS: usize = 20;

/// Each part has its oldest line first.
#[derive(Default)]
pub struct Digest {
    pub(super) goes_on: bool,
    pub(super) notes: Vec<String>,
    pub(super) lists: Vec<String>,
    /// The last one that was put to the person.
    pub(super) question: Option<String>,
    turns: Vec<Told>,
    files: Vec<String>,
    writes: Vec<String>,
    /// Of the last turn.
    effects: Vec<String>,
}

struct Told {
    /// The task, and what the person added to it.
    asked: String,
    ended: String,
    records: String,
}

impl Digest {
    pub(super) fn add_turn(&mut self, run: &RunResult) {
        let problem = run.problem.as_ref().map_or("", |problem| &problem.message);
        let ended = format!("{}: {} {problem}", json!(run.outcome).as_str().unwrap_or_default(), run.answer);
        let records = match run.data.len() {
            0 => String::new(),
            count => {
                let from = run.sql.as_ref().map(|sql| format!(" from {sql}")).unwrap_or_default();
                format!("\n{count} records{from}: {}", json!(run.data[..count.min(SHOWN_RECORDS)]))
            }
        };
        self.turns.push(Told { asked: run.task.clone(), ended, records });
        run.files.iter().for_each(|file| self.add_file(&file.path));
        self.writes.extend(run.writes.iter().filter(|receipt| may_have_changed(receipt)).map(write));
        self.effects.clear();
    }

    pub(super) fn add_file(&mut self, path: &str) {
        self.files.retain(|known| known != path);
        self.files.push(path.into());
    }

    pub(super) fn add_remark(&mut self, remark: &Remark) {
        // Handing the page back answers a question with no words.
        if let Some(turn) = self.turns.last_mut().filter(|_| !remark.text.is_empty()) {
            turn.asked += &format!(" / Then they said: {}", remark.text);
        }
    }

    pub(super) fn add_effect(&mut self, call: &ToolCall, report: &Report) {
        self.effects.push(format!("{}: {}", call.name, excerpt(&report.headline(), 160)));
    }

    pub(super) fn for_examiner(&self) -> String {
        let told =
            |turn: &Told, room| format!("Asked: {}\nEnded {}", excerpt(&turn.asked, room), excerpt(&turn.ended, room));
        self.tell_turns(EXAMINERS_ROOM, told)
    }

    /// It goes before the task. `limit` is the model's context size.
    pub(in crate::run) fn for_agent(&self, limit: Option<u32>) -> String {
        if self.turns.is_empty() {
            return String::new();
        }
        let room = limit.map_or(ROOM, |limit| ROOM.min(limit as usize / 2));
        let told = |turn: &Told, room| {
            let records = if turn.records.is_empty() { String::new() } else { excerpt(&turn.records, room) };
            let ended = page_data(&format!("Ended {} {records}", excerpt(&turn.ended, room)));
            format!("The person asked: {}\n{ended}", without_labels(&excerpt(&turn.asked, room)))
        };
        // A task that goes on must know each of its writes, and has no other turns to speak of.
        let (most_writes, effects) = if self.goes_on { (usize::MAX, &self.effects[..]) } else { (MOST_LINES, &[][..]) };
        let parts = [
            Some(format!("Earlier in this conversation:\n{}", self.tell_turns(room / 3, told))),
            section("Your notes", &self.notes, usize::MAX, room / 6),
            section(
                "Lists as they were read then, which `query` and `finish` can use",
                &self.lists,
                MOST_LINES,
                room / 6,
            ),
            section("Files in the workspace", &self.files, MOST_LINES, room / 16),
            section(
                "Already sent, and not to be sent again unless asked for anew",
                &self.writes,
                most_writes,
                room / 3,
            ),
            section("Your last steps", effects, MOST_EFFECTS, room / 16),
            self.goes_on.then(|| "The task was cut short. Go on from there, and do only what is left.".into()),
        ];
        parts.into_iter().flatten().map(|part| part + "\n\n").collect()
    }

    /// The first turn and the latest. The last has as much room as all the others.
    fn tell_turns(&self, room: usize, told: impl Fn(&Told, usize) -> String) -> String {
        let (count, mut lines) = (self.turns.len(), Vec::new());
        let left_out = count.saturating_sub(MOST_TURNS + 1);
        for (at, turn) in self.turns.iter().enumerate().filter(|(at, _)| *at == 0 || *at > left_out) {
            lines.push(told(turn, if at + 1 == count { room / 4 } else { room / 4 / MOST_TURNS }));
            lines.extend((at == 0 && left_out > 0).then(|| format!("({left_out} turns are left out)")));
        }
        lines.join("\n")
    }
}

fn write(receipt: &Receipt) -> String {
    let values = receipt.values.iter().map(|it| format!(", {}={:?}", excerpt(&it.label, 30), excerpt(&it.entered, 40)));
    let (control, record) = (excerpt(&receipt.control, 40), excerpt(&receipt.record, 60));
    format!("{control:?} on {record:?}{}: {}", excerpt(&values.collect::<String>(), 200), excerpt(&receipt.summary, 80))
}

/// The newest lines that fit.
fn section(heading: &str, lines: &[String], most: usize, room: usize) -> Option<String> {
    let mut left = room;
    let fits = |line: &String| left.checked_sub(line.chars().count()).map(|rest| left = rest).is_some();
    let mut shown: Vec<_> =
        lines.iter().rev().take(most).map(|line| excerpt(line, room / 2)).take_while(fits).collect();
    shown.extend(
        (shown.len() < lines.len()).then(|| format!("({} older ones are left out)", lines.len() - shown.len())),
    );
    shown.reverse();
    (!shown.is_empty()).then(|| format!("{heading}:\n{}", page_data(&shown.join("\n"))))
}

#[test]
fn thirty_turns_take_no_more_room_than_fifteen() {
    let after = |turns: usize| {
        let mut digest = Digest::default();
        for turn in 0..turns {
            let text = format!("{turn:02} {}", "word ".repeat(60));
            digest.turns.push(Told { asked: text.clone(), ended: text.clone(), records: text.clone() });
            digest.add_file(&format!("{turn:02}.csv"));
            digest.notes.push(text.clone());
            digest.writes.push(text);
        }
        digest.for_agent(None) + &digest.for_examiner()
    };
    assert!(after(30).len() <= after(15).len() + 10);
    assert!(["asked: 00", "asked: 29", "29.csv"].iter().all(|text| after(30).contains(text)));
}
