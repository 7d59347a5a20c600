//! What a turn of a conversation knows of those before it. All of it is read from their logs.

mod digest;
mod shelf;

use std::collections::{BTreeMap, BTreeSet};

use url::Url;
use waymark_browser::{Guard, HostPattern};
use waymark_proof::carry::{Ledger, Realm};
use waymark_proof::lists::Lists;
use waymark_proof::writes::SentBefore;
use waymark_protocol::registry::{self, Command, RunTool};
use waymark_protocol::{BlobHash, EventKind, Problem, Receipt, RunEvent, RunResult, Task, Verdict, WriteState};
use waymark_store::Store;

pub(super) use self::digest::Digest;
use super::Session;
use super::person::Remark;
use crate::lists::shown;

/// Empty for a first turn.
#[derive(Default)]
pub struct Earlier {
    /// All that the person wrote.
    pub(super) said: Vec<String>,
    /// The corrections and answers that belong to the task which goes on.
    pub(super) remarks: Vec<Remark>,
    /// The addresses that the person gave, and the origins that were seen.
    named: Vec<String>,
    visited: BTreeSet<String>,
    ledger: Ledger,
    lists: Lists,
    sent: Vec<SentBefore>,
    /// The files that a model wrote, and whether for the task which goes on.
    written: BTreeMap<String, bool>,
    /// What each attached or made file last held, if that was stored.
    files: BTreeMap<String, Option<BlobHash>>,
    digest: Digest,
}

impl Earlier {
    pub async fn of(task: &Task, store: &Store) -> Result<Self, Problem> {
        let mut earlier = Self::default();
        let Some(turn) = &task.turn else { return Ok(earlier) };
        let turns = store.conversation(&turn.follows).await?;
        let begins_a_task = |run: &RunResult| run.turn.as_ref().is_none_or(|turn| !turn.goes_on);
        let own_from = if turn.goes_on { turns.iter().rposition(begins_a_task).unwrap_or(0) } else { turns.len() };
        let unfinished_from = turns.iter().rposition(|run| !run.outcome.is_unfinished()).map_or(0, |at| at + 1);
        for (at, run) in turns.iter().enumerate() {
            let is_own = at >= own_from;
            earlier.digest.add_turn(run);
            for event in store.events(&run.id, 0).await?.0 {
                earlier.read(event, is_own);
            }
            earlier.files.extend(run.files.iter().map(|file| (file.path.clone(), file.hash.clone())));
            run.writes.iter().for_each(|receipt| earlier.lists.reserve(&receipt.name));
            for receipt in run.writes.iter().filter(|it| at >= unfinished_from && may_have_changed(it)) {
                let mut receipt = receipt.clone();
                receipt.source.run = Some(run.id.clone());
                earlier.sent.push(SentBefore { receipt, is_barred: is_own });
            }
        }
        shelf::take_down(&turns, store, &mut earlier.lists).await;
        earlier.digest.lists = earlier.lists.iter().map(shown::headings).collect();
        earlier.digest.goes_on = turn.goes_on;
        Ok(earlier)
    }

    fn read(&mut self, event: RunEvent, is_own: bool) {
        match event.kind {
            EventKind::Started { task, .. } => {
                self.named.extend(task.url.clone().filter(|_| !task.reopens()));
                task.files.iter().for_each(|file| self.digest.add_file(&file.name));
                self.files.extend(task.files.into_iter().map(|file| (file.name, Some(file.hash))));
                self.said.push(task.text);
            }
            EventKind::Observed { observation, .. } => {
                let Ok(url) = Url::parse(&observation.url) else { return };
                let Some(site) = Realm::of(&url) else { return };
                self.visited.insert(url.origin().ascii_serialization());
                self.ledger.recall(site, observation.passages.iter().flat_map(|it| &it.cells).map(String::as_str));
            }
            EventKind::Asked { question, .. } => self.digest.question = Some(question),
            EventKind::Answered { answer: text, approved: None } => {
                let question = Some(self.digest.question.take().unwrap_or_default());
                self.hear(Remark { question, text }, is_own);
            }
            EventKind::Corrected { text } => self.hear(Remark { question: None, text }, is_own),
            EventKind::Acted { call, report, .. } => {
                self.digest.add_effect(&call, &report);
                let (realm, writes_files) = match registry::parse(&call.name, &call.arguments) {
                    Ok(Command::Browser(_)) | Err(_) => return,
                    Ok(Command::Run(RunTool::Note { text })) if report.verdict != Verdict::Refused => {
                        return self.digest.notes.push(text);
                    }
                    Ok(Command::Run(RunTool::Finish(_) | RunTool::Collect(_) | RunTool::VisionAct { .. })) => return,
                    Ok(Command::Run(RunTool::WebSearch { .. })) => (Realm::Search, false),
                    Ok(Command::Run(RunTool::ReadFile { path, .. })) => (Realm::File(path), false),
                    Ok(_) => (Realm::Workspace, true),
                };
                if let Some(output) = &report.output {
                    self.ledger.recall(realm, output.lines());
                }
                self.written.extend(report.files.into_iter().filter(|_| writes_files).map(|file| (file.path, is_own)));
            }
            _ => {}
        }
    }

    fn hear(&mut self, remark: Remark, is_own: bool) {
        self.digest.add_remark(&remark);
        self.said.push(remark.text.clone());
        self.remarks.extend(is_own.then_some(remark));
    }

    /// Tells a new browser's guard which sites the person has named, and that others' content has been read.
    pub fn inform(&self, guard: &Guard) {
        self.named.iter().filter_map(|url| HostPattern::parse(url).ok()).for_each(|site| guard.name(site));
        self.said.iter().for_each(|text| guard.name_those_in(text));
        let is_strange = |origin: &&String| Url::parse(origin).is_ok_and(|url| guard.is_stranger(&url));
        self.visited.iter().filter(is_strange).for_each(|origin| guard.note_public(origin));
    }

    /// The paths of the files that can be put back, with their contents' hashes.
    pub fn stored_files(&self) -> Vec<(&str, &BlobHash)> {
        self.files.iter().filter_map(|(path, hash)| Some((path.as_str(), hash.as_ref()?))).collect()
    }

    pub(super) fn for_examiner(&self) -> String {
        self.digest.for_examiner()
    }
}

/// It left, the site did not refuse it, and nothing undid it.
fn may_have_changed(receipt: &Receipt) -> bool {
    use WriteState::{Accepted, Different, Saved, Unknown};
    matches!(receipt.state, Saved | Accepted | Different | Unknown) && receipt.superseded_by.is_none()
}

impl Session {
    /// Comes before the first look.
    pub(super) fn take_up(&mut self, Earlier { said, ledger, lists, sent, written, digest, .. }: Earlier) {
        said.iter().for_each(|text| self.proof.judge.hear(text));
        let own = sent.iter().filter(|it| it.is_barred).map(|it| it.receipt.clone());
        self.proof.judge.inherit(&lists, own.collect());
        self.receipts.writes.remember(sent);
        written.iter().for_each(|(path, is_own)| self.stock.disown(path, *is_own));
        (self.ledger, self.reading.lists, self.aids.earlier) = (ledger, lists, digest);
    }
}
