//! Downloads: each reaches the workspace whole or not at all, and its end is told once.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chromiumoxide_cdp::cdp::browser_protocol::browser::{
    CancelDownloadParams, SetDownloadBehaviorBehavior as Behavior, SetDownloadBehaviorParams,
};
use tempfile::NamedTempFile;
use waymark_protocol::{Download, DownloadState, Fact, Report};

use crate::cdp::{Cdp, State, Transfer, TransferState};
use crate::facts::{DownloadFault, Effect};
use crate::printing;
use crate::scratch::Scratch;
use crate::snap::Snap;

/// For a download to begin, and then for each next byte.
const STALL_LIMIT: Duration = Duration::from_secs(30);
/// A name may have 255 bytes, and may yet need a number.
const LONGEST_STEM: usize = 200;
const LONGEST_EXTENSION: usize = 20;
/// A reply's line names this many. Its `downloads` has all.
const MOST_NAMED: usize = 100;

pub(crate) struct Downloads {
    cdp: Cdp,
    folder: Option<PathBuf>,
    /// They grow here.
    staging: Scratch,
    /// In the order in which they were put away.
    ended: Vec<Ended>,
    /// How many will have begun once the server has answered all that a page asked for, and since when.
    awaited: Option<(usize, Instant)>,
}

struct Ended {
    download: Download,
    began: Instant,
    is_told: bool,
}

impl Downloads {
    pub fn new(folder: Option<PathBuf>, cdp: &Cdp, snap: Option<&Snap>) -> io::Result<Self> {
        let staging = Scratch::create(snap)?;
        let browser_context_id = cdp.state().context_id();
        // The setting is for every tab, so in the person's browser the run's files are fetched from where theirs go.
        let (behavior, download_path) = match (cdp.state().is_personal(), &folder) {
            (true, _) => (Behavior::Default, None),
            (false, Some(_)) => (Behavior::AllowAndName, Some(staging.path().to_string_lossy().into())),
            (false, None) => (Behavior::Deny, None),
        };
        let events_enabled = Some(true);
        drop(cdp.send(SetDownloadBehaviorParams { behavior, browser_context_id, download_path, events_enabled }));
        Ok(Self { cdp: cdp.clone(), folder, staging, ended: Vec::new(), awaited: None })
    }

    /// The path of every download so far that is in the workspace, oldest first.
    pub fn saved(&mut self) -> impl Iterator<Item = &str> {
        self.put_away();
        let saved = self.ended.iter().filter(|ended| ended.download.state == DownloadState::Saved);
        saved.map(|ended| ended.download.name.as_str())
    }

    /// Those that have ended and that no reply has told of. Only those that began at a wanted time.
    pub fn take_ended(&mut self, is_wanted: impl Fn(Instant) -> bool) -> Vec<Download> {
        self.put_away();
        let untold = self.ended.iter_mut().filter(|ended| !ended.is_told && is_wanted(ended.began));
        let take = |ended: &mut Ended| {
            ended.is_told = true;
            ended.download.clone()
        };
        untold.map(take).collect()
    }

    pub fn has_untold_failure(&self) -> bool {
        self.ended.iter().any(|ended| !ended.is_told && ended.download.has_failed())
    }

    /// With when each began.
    pub fn running(&self) -> Vec<(Instant, Download)> {
        let transfers = self.cdp.state().transfers.clone();
        transfers.iter().filter(|it| it.is_running()).map(|it| (it.began, self.download(it))).collect()
    }

    /// Notes that a page has asked for this many more than have begun.
    pub fn expect(&mut self, count: usize) {
        if count > 0 {
            self.awaited = Some((self.ended.len() + self.cdp.state().transfers.len() + count, Instant::now()));
        }
    }

    /// What pages have printed joins their downloads.
    pub async fn save_printouts(&mut self) {
        let mut printouts = Vec::new();
        self.cdp.update(|state| printouts = std::mem::take(&mut state.printouts));
        for printout in printouts {
            let title = self.masked_name(printout.title.trim());
            let stem = title.replace(|it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it), "_");
            let stem = Some(stem.trim_start_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("printout");
            let (name, staged) = (format!("{stem}.pdf"), self.staging.path().join("printout"));
            let made = match printing::pdf(&self.cdp, &printout, stem).await {
                Ok(pdf) => fs::write(&staged, pdf).map_err(not_saved),
                Err(fault) => Err(not_saved(fault.said())),
            };
            self.keep(made, &staged, Download { name, bytes: 0, state: DownloadState::Running }, printout.asked);
        }
    }

    /// Waits for as long as bytes keep coming, and gives up on the rest.
    pub async fn finish(&mut self) {
        Box::pin(self.save_printouts()).await;
        if let Some((count, since)) = self.awaited.take() {
            let have_begun = |state: &State| state.closed || self.ended.len() + state.transfers.len() >= count;
            self.cdp.within(STALL_LIMIT.saturating_sub(since.elapsed()), have_begun).await;
        }
        let progress = |state: &State| -> Option<u64> {
            let running = state.transfers.iter().filter(|it| it.is_running() && !state.closed);
            running.map(|it| it.received).reduce(|sum, bytes| sum + bytes)
        };
        loop {
            let before = progress(&self.cdp.state());
            if before.is_none() || !self.cdp.within(STALL_LIMIT, |state| progress(state) != before).await {
                return self.abandon();
            }
        }
    }

    /// Saves what is whole, and cancels the rest.
    pub fn abandon(&mut self) {
        let mut cancelled = Vec::new();
        self.cdp.update(|state| {
            for transfer in state.transfers.iter_mut().filter(|it| it.is_running()) {
                transfer.state = TransferState::Broken;
                cancelled.push(transfer.id.clone());
            }
        });
        for guid in cancelled {
            let browser_context_id = self.cdp.state().context_id();
            drop(self.cdp.send(CancelDownloadParams { guid, browser_context_id }));
        }
        self.put_away();
    }

    fn put_away(&mut self) {
        let mut over = Vec::new();
        self.cdp.update(|state| over.extend(state.transfers.extract_if(.., |it| !it.is_running())));
        for transfer in over {
            let arrived = if transfer.is_whole() { Ok(()) } else { Err(DownloadFault::CutShort) };
            let elsewhere = transfer.path.clone().filter(|_| self.cdp.state().is_personal());
            let staged = elsewhere.unwrap_or_else(|| self.staging.path().join(&transfer.id));
            self.keep(arrived, &staged, self.download(&transfer), transfer.began);
        }
    }

    /// Moves a staged file to the workspace, if it has arrived.
    fn keep(&mut self, arrived: Result<(), DownloadFault>, staged: &Path, download: Download, began: Instant) {
        let saved = match &self.folder {
            None => Err(DownloadFault::NoWorkspace),
            Some(folder) => arrived.and_then(|()| save(staged, folder, &download.name).map_err(not_saved)),
        };
        let _ = fs::remove_file(staged);
        let download = match saved {
            Ok((name, bytes)) => Download { name, bytes, state: DownloadState::Saved },
            Err(cause) => Download { state: DownloadState::failed(cause), ..download },
        };
        self.ended.push(Ended { download, began, is_told: false });
    }

    fn download(&self, transfer: &Transfer) -> Download {
        Download { name: self.masked_name(&transfer.name), bytes: transfer.received, state: DownloadState::Running }
    }

    /// A hidden value is kept out of the name on the disk too, so that the name in a reply can be read.
    fn masked_name(&self, name: &str) -> String {
        // Not every system allows a colon in a file's name.
        self.cdp.mask().masked(name).replace("{{secret:", "{{secret-")
    }
}

fn not_saved(error: impl ToString) -> DownloadFault {
    DownloadFault::NotSaved { error: error.to_string() }
}

/// Adds them after the report's line, which may be cut, so that no name is lost.
pub(crate) fn tell(report: &mut Report, downloads: Vec<Download>) {
    if downloads.is_empty() {
        return;
    }
    let more = (downloads.len() > MOST_NAMED).then(|| Effect::MoreDownloads { count: downloads.len() - MOST_NAMED });
    let effects = downloads.iter().take(MOST_NAMED).map(effect).chain(more).map(Fact::from);
    report.restate(Fact::clauses([report.said()].into_iter().chain(effects)));
    report.downloads.extend(downloads);
}

fn effect(download: &Download) -> Effect {
    let (name, bytes) = (download.name.clone(), download.bytes);
    match download.failure() {
        Some(cause) => Effect::DownloadFailed { name, cause },
        None if download.state == DownloadState::Running => Effect::Downloading { name, bytes },
        None => Effect::Downloaded { name, bytes },
    }
}

/// The file gets its name only once it is whole. It never overwrites: a second `report.csv` is `report (2).csv`.
fn save(staged: &Path, folder: &Path, suggested: &str) -> io::Result<(String, u64)> {
    fs::create_dir_all(folder)?;
    let mut unnamed = NamedTempFile::new_in(folder)?.into_temp_path();
    let bytes = fs::copy(staged, &unnamed)?;
    let name = Path::new(suggested).file_name().and_then(|name| name.to_str()).unwrap_or("download");
    let dot = name.rfind('.').filter(|dot| *dot > 0 && name.len() - dot <= LONGEST_EXTENSION);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    let mut copy = 1;
    loop {
        let name = if copy == 1 { format!("{stem}{extension}") } else { format!("{stem} ({copy}){extension}") };
        match unnamed.persist_noclobber(folder.join(&name)) {
            Ok(()) => return Ok((name, bytes)),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                (unnamed, copy) = (taken.path, copy + 1)
            }
            Err(failed) => return Err(failed.error),
        }
    }
}
