//! The one folder that uploads come from and downloads go to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use crate::cdp::{Cdp, Download, DownloadState};
use crate::fault::{Result, refuse};
use crate::scratch::Scratch;
use crate::wording::quote;

pub(crate) struct Workspace {
    folder: Option<PathBuf>,
    /// Downloads grow here, so that the workspace only ever gets whole files.
    staging: Scratch,
}

impl Workspace {
    pub fn new(folder: Option<PathBuf>, cdp: &Cdp) -> io::Result<Self> {
        let staging = Scratch::create()?;
        let behavior = if folder.is_some() { "allowAndName" } else { "deny" };
        let params = json!({ "behavior": behavior, "downloadPath": staging.path(), "eventsEnabled": true });
        drop(cdp.send(None, "Browser.setDownloadBehavior", cdp.state().in_context(params)));
        Ok(Self { folder, staging })
    }

    /// The real path of a file to upload, after links and `..` are resolved.
    pub fn file(&self, path: &str) -> Result<PathBuf> {
        let Some(folder) = &self.folder else { refuse!("there is no workspace to upload from") };
        let named = quote(path, 200);
        let real = folder.canonicalize().and_then(|folder| Ok((folder.join(path).canonicalize()?, folder)));
        match real {
            Ok((file, folder)) if !file.starts_with(&folder) => refuse!("`path` {named} is outside the workspace"),
            Ok((file, _)) if file.is_file() => Ok(file),
            _ => refuse!("`path` {named} is not a file in the workspace"),
        }
    }

    /// Moves the downloads that have ended into the workspace, and says when each began and how it stands.
    pub fn collect(&self, cdp: &Cdp) -> Vec<(Instant, String)> {
        let mut downloads = Vec::new();
        cdp.update(|state| {
            downloads.clone_from(&state.downloads);
            state.downloads.retain(|download| download.state == DownloadState::Running);
        });
        let secrets = cdp.mask().secrets.clone();
        for download in downloads.iter_mut().filter(|download| secrets.is_in(&download.name)) {
            // Not every system allows a colon in a file's name.
            download.name = secrets.scrub(&download.name).replace("{{secret:", "{{secret-");
        }
        downloads.iter().map(|download| (download.began, self.conclude(download))).collect()
    }

    fn conclude(&self, download: &Download) -> String {
        let name = quote(&download.name, 100);
        match (download.state, &self.folder) {
            (DownloadState::Running, _) => format!("{name} is still downloading ({} bytes so far)", download.received),
            (_, None) => format!("the download of {name} was turned down, as there is no workspace"),
            (DownloadState::Failed, _) => format!("the download of {name} failed"),
            (DownloadState::Complete, Some(folder)) => {
                match save(&self.staging.path().join(&download.id), folder, &download.name) {
                    Ok((saved, bytes)) => {
                        format!("downloaded {} ({bytes} bytes) into the workspace", quote(&saved, 200))
                    }
                    Err(error) => format!("the download of {name} could not be saved: {error}"),
                }
            }
        }
    }
}

/// Never overwrites: a second `report.csv` becomes `report (2).csv`.
fn save(staged: &Path, folder: &Path, suggested: &str) -> io::Result<(String, u64)> {
    fs::create_dir_all(folder)?;
    let mut source = File::open(staged)?;
    let name = Path::new(suggested).file_name().and_then(|name| name.to_str()).unwrap_or("download");
    let (stem, extension) = name.split_at(name.rfind('.').filter(|dot| *dot > 0).unwrap_or(name.len()));
    let mut copy = 1;
    loop {
        let name = if copy == 1 { name.to_owned() } else { format!("{stem} ({copy}){extension}") };
        match File::create_new(folder.join(&name)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            created => {
                let bytes = io::copy(&mut source, &mut created?)?;
                return fs::remove_file(staged).map(|()| (name, bytes));
            }
        }
    }
}
