//! The file tools. What the run makes, and what checks read, is kept track of in [`crate::run::stock`].

use waymark_files::documents::{Document, Part, edit, ending};
use waymark_files::facts::FileFault;
use waymark_files::tables::{read, workbook_from};
use waymark_files::workspace::Workspace;
use waymark_protocol::{Called, Fact, Passage, Problem, Report, Task, ToolCall, ToolDetail, Verdict};
use waymark_text::excerpt;

use super::{Handler, May, Session};
use crate::run::facts::FileWork;

const MOST_LISTED: usize = 100;
const MOST_SHEETS_NAMED: usize = 20;
const TABLE_ENDINGS: [&str; 7] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods", "et"];
const PREVIEW_ROWS: usize = 20;
const PREVIEW_COLUMNS: usize = 20;
/// Text under such a name would be a file that nothing opens.
const BINARY_ENDINGS: [&str; 11] = ["xls", "ods", "pdf", "doc", "docx", "pptx", "png", "jpg", "jpeg", "gif", "zip"];

pub struct List;

impl Handler for List {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let files = session.stock.in_workspace(Workspace::list).await;
        let mut lines: Vec<_> =
            files.iter().take(MOST_LISTED).map(|file| format!("{} ({} bytes)", file.path, file.bytes)).collect();
        if files.len() > MOST_LISTED {
            lines.push(format!("({} more are not listed.)", files.len() - MOST_LISTED));
        }
        let output = (!lines.is_empty()).then(|| lines.join("\n"));
        Ok(Called::reporting(Report {
            output,
            ..Report::new(Verdict::Answered, FileWork::Listed { count: files.len() })
        }))
    }
}

pub struct Read {
    pub path: String,
    pub offset: Option<u32>,
}

impl Handler for Read {
    fn may(&self) -> May<'_> {
        May::Look
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let (entry, document) = match session.stock.document(&self.path).await {
            Ok(read) => read,
            Err(reason) => return Ok(Called::refused(reason)),
        };
        let (path, length) = (entry.path.clone(), document.text.chars().count());
        let Some(part) = document.part(self.offset.unwrap_or(0) as usize) else {
            return Ok(Called::refused(FileWork::PastTheEnd { length }));
        };
        let said = match part.next {
            Some(next) => FileWork::ReadPart { path, next, length },
            None if length == 0 => FileWork::Empty { path },
            None => FileWork::Read { path },
        };
        session.witness_file(&entry.path).await;
        let is_evidence = session.stock.is_evidence(&entry);
        let lists = session.reading.take_file(&entry, &document, is_evidence, &session.page);
        let lists = lists.into_iter().take(MOST_SHEETS_NAMED).filter(|_| self.offset.unwrap_or(0) == 0);
        Ok(Called::reporting(Report {
            output: Some(lists.chain([part.text.into()]).collect::<Vec<_>>().join("\n")),
            passages: if is_evidence { passages(&document, &part) } else { Vec::new() },
            detail: document.rows_in(&part).map(preview),
            ..Report::new(Verdict::Answered, said)
        }))
    }
}

impl Session {
    /// Gives a line on each list. A file that cannot be read says why once the model asks for it.
    pub(in crate::run) async fn read_attached_tables(&mut self, task: &Task) -> Vec<String> {
        let mut lines = Vec::new();
        for file in task.files.iter().filter(|file| TABLE_ENDINGS.contains(&ending(&file.name).as_str())) {
            if let Ok((entry, document)) = self.stock.document(&file.name).await {
                lines.extend(self.reading.take_file(&entry, &document, self.stock.is_evidence(&entry), &self.page));
            }
        }
        lines
    }
}

pub struct Write {
    pub path: String,
    pub text: String,
}

impl Handler for Write {
    fn may(&self) -> May<'_> {
        May::WriteFiles
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let write = move |workspace: &Workspace, path: &str| {
            let unfit = |cause: Fact| FileFault::NotWritten { path: path.into(), cause };
            match ending(path).as_str() {
                "xlsx" => {
                    let book = workbook_from(&self.text).map_err(unfit)?;
                    // A workbook holds the time at which it was made, so its bytes always differ.
                    let has_same_cells =
                        |held: Vec<u8>| read::workbook(&held).is_ok_and(|it| Ok(it) == read::workbook(&book));
                    Ok(!workspace.read(path).is_ok_and(has_same_cells) && workspace.write(path, &book)?)
                }
                ending if BINARY_ENDINGS.contains(&ending) => {
                    Err(unfit(FileWork::NotForText { ending: ending.into() }.into()).into())
                }
                _ => workspace.write(path, self.text.as_bytes()),
            }
        };
        change(session, self.path, |path, bytes| FileWork::Wrote { path, bytes }, write).await
    }
}

pub struct Edit {
    pub path: String,
    pub old: String,
    pub new: String,
}

impl Handler for Edit {
    fn may(&self) -> May<'_> {
        May::WriteFiles
    }

    async fn run(self, session: &mut Session, _: &ToolCall) -> Result<Called, Problem> {
        let language = session.stock.language;
        let edit = move |workspace: &Workspace, path: &str| {
            let edited = edit::replace_once(path, &workspace.read(path)?, language, &self.old, &self.new);
            workspace.write(path, &edited.map_err(|cause| FileWork::Uneditable { path: path.into(), cause })?)
        };
        change(session, self.path, |path, bytes| FileWork::Edited { path, bytes }, edit).await
    }
}

/// `work` says whether the file is different now.
pub(super) async fn change(
    session: &mut Session,
    path: String,
    done: fn(String, u64) -> FileWork,
    work: impl FnOnce(&Workspace, &str) -> Result<bool, Fact> + Send + 'static,
) -> Result<Called, Problem> {
    session.before_acting();
    let named = path.clone();
    let work = move |workspace: &Workspace| Some(work(workspace, &named).map(|new| (new, workspace.entry(&named))));
    let report = match session.stock.in_workspace(work).await {
        Some(Ok((true, entry))) => {
            let said = done(path, entry.as_ref().map_or(0, |entry| entry.bytes));
            let files = session.stock.keep_copies(entry.into_iter().collect()).await?;
            Report { files, ..Report::new(Verdict::Changed, said) }
        }
        Some(Ok((false, _))) => Report::new(Verdict::NoEffect, FileWork::Same { path }),
        Some(Err(reason)) => Report::refused(reason),
        None => Report::refused(FileWork::Damaged { path }),
    };
    session.proof.judge.note(&report);
    Ok(Called::reporting(report))
}

/// A table's rows, or else lines.
fn passages(document: &Document, part: &Part) -> Vec<Passage> {
    let lines = || part.text.lines().filter(|line| !line.trim().is_empty()).map(|line| vec![line.into()]).collect();
    let rows: Vec<Vec<String>> = document.rows_in(part).unwrap_or_else(lines);
    rows.into_iter().map(|cells| Passage { cells, ..Passage::default() }).collect()
}

fn preview(rows: Vec<Vec<String>>) -> ToolDetail {
    let short = |row: &Vec<String>| row.iter().take(PREVIEW_COLUMNS).map(|cell| excerpt(cell, 200)).collect();
    ToolDetail::Table { rows: rows.iter().take(PREVIEW_ROWS).map(short).collect() }
}
