//! Keeps track of the workspace: which files the run made, which came from elsewhere, and what checks find in them.

use std::collections::HashMap;
use std::sync::Arc;

use waymark_browser::Browser;
use waymark_files::documents::Document;
use waymark_files::facts::FileFault;
use waymark_files::workspace::{Entry, Workspace};
use waymark_proof::checks::FileText;
use waymark_proof::evidence::FileRole;
use waymark_protocol::{Fact, Language, MadeFile, Problem, Report};

use super::facts::FileWork;
use super::journal::Journal;

const MAX_COPY_BYTES: u64 = 20 << 20;
/// What one call may add to the history.
const MAX_BYTES_COPIED: u64 = 100 << 20;
const MOST_FILES: usize = 50;

pub struct Stock {
    pub workspace: Workspace,
    /// Hints at the encoding of text.
    pub language: Language,
    journal: Journal,
    /// Each file as it was last seen.
    known: HashMap<String, Entry>,
    /// Files that were there at the start or were downloaded, as they were then.
    evidence: HashMap<String, Entry>,
    /// Files that earlier turns wrote.
    disowned: Vec<String>,
    /// Files that the run wrote or downloaded, the latest last.
    made: Vec<String>,
    /// What checks last found in each file.
    texts: HashMap<String, (Entry, FileText)>,
    /// The file read last, since its next part is likely to follow.
    open: Option<(Entry, Arc<Document>)>,
    downloads: Vec<MadeFile>,
    /// How many of the browser's downloads have been looked at, and how many of `downloads` a report has listed.
    received: usize,
    listed: usize,
}

impl Stock {
    pub fn new(workspace: Workspace, language: Language, journal: Journal) -> Self {
        let (known, evidence, disowned, made, texts, open, downloads, received, listed) = Default::default();
        Self { workspace, language, journal, known, evidence, disowned, made, texts, open, downloads, received, listed }
    }

    /// Whether the file's content is none of the model's doing.
    pub fn is_evidence(&self, entry: &Entry) -> bool {
        self.evidence.get(&entry.path) == Some(entry)
    }

    pub fn role(&self, entry: &Entry) -> FileRole {
        match self.is_evidence(entry) {
            false => FileRole::Written,
            true if self.downloads.iter().any(|file| file.path == entry.path) => FileRole::Downloaded,
            true => FileRole::Given,
        }
    }

    pub fn made(&self) -> Vec<String> {
        self.made.clone()
    }

    pub async fn take(&mut self) {
        let files = self.in_workspace(Workspace::list).await;
        self.known = files.into_iter().map(|entry| (entry.path.clone(), entry)).collect();
        self.evidence = self.known.clone();
        self.evidence.retain(|path, _| !self.disowned.contains(path));
    }

    /// What an earlier turn wrote is no evidence. With `is_own`, it was written for this same task.
    pub fn disown(&mut self, path: &str, is_own: bool) {
        self.disowned.push(path.into());
        self.made.extend(is_own.then(|| path.into()));
    }

    /// The files that are no longer as they were last seen.
    pub async fn find_made_files(&mut self) -> Result<Vec<MadeFile>, Problem> {
        let mut changed = self.in_workspace(Workspace::list).await;
        changed.retain(|entry| self.known.get(&entry.path) != Some(entry));
        Ok(self.keep_copies(changed).await?.into_iter().take(MOST_FILES).collect())
    }

    /// What the browser downloaded in earlier turns is not this run's.
    pub fn pass_over_downloads(&mut self, browser: &mut Browser) {
        self.received = browser.saved_downloads().count();
    }

    /// From then on they can be read, and count as seen.
    pub async fn receive_downloads(&mut self, browser: &mut Browser) -> Result<(), Problem> {
        let paths: Vec<_> = browser.saved_downloads().skip(self.received).map(String::from).collect();
        let entries: Vec<_> = paths.iter().filter_map(|path| self.workspace.entry(path)).collect();
        let files = self.keep_copies(entries.clone()).await?;
        self.evidence.extend(entries.into_iter().map(|entry| (entry.path.clone(), entry)));
        self.downloads.extend(files);
        self.received += paths.len();
        Ok(())
    }

    pub async fn list_downloads(&mut self, browser: &mut Browser, report: &mut Report) -> Result<(), Problem> {
        self.receive_downloads(browser).await?;
        // What the call wrote over a download is the newer.
        let unlisted =
            self.downloads[self.listed..].iter().filter(|file| report.files.iter().all(|own| own.path != file.path));
        report.files.extend(unlisted.cloned().collect::<Vec<_>>());
        self.listed = self.downloads.len();
        Ok(())
    }

    /// Every download of the run, however that ended. Those under way leave nothing.
    pub async fn last_downloads(&mut self, browser: &mut Browser) -> Vec<MadeFile> {
        browser.abandon_downloads();
        if let Err(problem) = self.receive_downloads(browser).await {
            tracing::error!("the last downloads were not stored: {problem}");
        }
        self.downloads.clone()
    }

    pub async fn keep_copies(&mut self, changed: Vec<Entry>) -> Result<Vec<MadeFile>, Problem> {
        for entry in &changed {
            self.evidence.remove(&entry.path);
            self.texts.remove(&entry.path);
            self.open = None;
            self.known.insert(entry.path.clone(), entry.clone());
            self.made.retain(|path| *path != entry.path);
            self.made.push(entry.path.clone());
            self.made.drain(..self.made.len().saturating_sub(MOST_FILES));
        }
        let (mut files, mut room) = (Vec::new(), MAX_BYTES_COPIED);
        for Entry { path, bytes, .. } in changed {
            let mut hash = None;
            if files.len() < MOST_FILES
                && bytes <= MAX_COPY_BYTES.min(room)
                && let Ok(content) = self.bytes_of(&path).await
            {
                room -= bytes;
                hash = Some(self.journal.keep(content).await?);
            }
            files.push(MadeFile { path, bytes, hash });
        }
        Ok(files)
    }

    pub async fn document(&mut self, path: &str) -> Result<(Entry, Arc<Document>), Fact> {
        let entry = self.workspace.entry(path);
        if let Some(open) = self.open.as_ref().filter(|(open, _)| Some(open) == entry.as_ref()) {
            return Ok(open.clone());
        }
        let unreadable = |cause: Fact| FileFault::NotRead { path: path.into(), cause };
        let bytes = self.bytes_of(path).await?;
        let entry = entry.ok_or_else(|| unreadable(FileWork::BeingWritten.into()))?;
        let document = Document::read(&entry.path, bytes, self.language).await.map_err(unreadable)?;
        Ok(self.open.insert((entry, Arc::new(document))).clone())
    }

    /// Does work on the disk without holding up other runs. Should it panic, it gives the default.
    pub fn in_workspace<T, F>(&self, work: F) -> impl Future<Output = T> + Send + use<T, F>
    where
        T: Default + Send + 'static,
        F: FnOnce(&Workspace) -> T + Send + 'static,
    {
        let workspace = self.workspace.clone();
        async move { tokio::task::spawn_blocking(move || work(&workspace)).await.unwrap_or_default() }
    }

    async fn bytes_of(&mut self, path: &str) -> Result<Vec<u8>, Fact> {
        let path = path.to_owned();
        let read = self.in_workspace(move |workspace| Some(workspace.read(&path))).await;
        read.unwrap_or_else(|| Err(FileWork::ReadFailed.into()))
    }

    /// What a check finds in a file.
    pub async fn text_of(&mut self, path: &str) -> FileText {
        let Some(entry) = self.workspace.entry(path) else {
            return FileText::Missing(self.bytes_of(path).await.err().unwrap_or(FileWork::BeingWritten.into()));
        };
        if let Some((_, text)) = self.texts.get(&entry.path).filter(|(read, _)| *read == entry) {
            return text.clone();
        }
        let text = match self.document(path).await {
            Ok((_, document)) => FileText::Text(document.searchable().into()),
            Err(cause) => FileText::Unreadable(cause),
        };
        self.texts.insert(entry.path.clone(), (entry, text.clone()));
        text
    }
}
