//! Where notes are kept: in the binary and in the person's folder. The index follows both.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use waymark_files::read_text;
use waymark_protocol::Fact;
use waymark_store::{IndexEntry, IndexError, NoteIndex};

use super::facts::RecallFault;
use super::note::Note;
use super::words::Words;

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../knowledge");

/// Starts the key of a bundled note. One of the person's has its path within their folder.
const BUNDLED_KEY: &str = "/";
pub const ENDINGS: [&str; 3] = ["md", "markdown", "txt"];
const DEEPEST: usize = 4;
/// Asking about every file takes longer than a search once there are more than this.
const MANY_NOTES: usize = 1_000;
const SECONDS_BETWEEN_SWEEPS_OF_MANY: i64 = 60;

pub struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.join("notes") }
    }

    /// Reads a note afresh, so that the index never supplies stale text.
    pub fn read(&self, key: &str) -> Result<Note, RecallFault> {
        let note = self.text(key).and_then(|text| Ok(Note::parse(&name_of(key), is_own(key), &text)?));
        note.map_err(|cause| RecallFault::Note { path: self.path(key).display().to_string(), cause })
    }

    pub fn text(&self, key: &str) -> Result<String, Fact> {
        match key.strip_prefix(BUNDLED_KEY) {
            Some(file) => Ok(BUNDLED.get_file(file).and_then(|file| file.contents_utf8()).unwrap_or("").into()),
            None => read_text(&self.path(key)),
        }
    }

    pub fn path(&self, key: &str) -> PathBuf {
        self.folder.join(key)
    }

    pub fn own_keys(&self) -> BTreeSet<String> {
        let mut notes = HashMap::new();
        walk(&self.folder, "", &mut notes, &mut Vec::new());
        notes.into_keys().collect()
    }

    /// Brings the index up to date, and gives what is wrong with the notes.
    pub fn sync(&self, index: &mut NoteIndex) -> Result<Vec<Fact>, IndexError> {
        let folder = fs::metadata(&self.folder).map_or(0, |folder| stamp(&folder));
        let state = digest(&(folder, BUNDLED.files().map(|file| file.contents()).collect::<Vec<_>>()));
        let moment = jiff::Timestamp::now().as_second();
        let mut warnings = Vec::new();
        let is_recent = |at: i64| (0..SECONDS_BETWEEN_SWEEPS_OF_MANY).contains(&(moment - at));
        if !index.last_sweep()?.is_some_and(|(was, at, notes)| was == state && is_recent(at) && notes > MANY_NOTES) {
            let present = self.list(&mut warnings);
            let indexed = index.stamps()?;
            let gone = indexed.keys().filter(|key| !present.contains_key(*key));
            let changed = present.iter().filter(|(key, stamp)| indexed.get(*key) != Some(*stamp));
            let entries = changed.map(|(key, stamp)| self.entry(key, *stamp));
            index.update(gone, entries, (state, moment, present.len()))?;
        }
        warnings.extend(index.faults()?.iter().filter_map(|fault| serde_json::from_str::<Fact>(fault).ok()));
        Ok(warnings)
    }

    /// Every note's key, with a stamp that changes when the note does.
    fn list(&self, warnings: &mut Vec<Fact>) -> HashMap<String, i64> {
        let mut notes = HashMap::new();
        if self.folder.exists() {
            walk(&self.folder, "", &mut notes, warnings);
        }
        for file in BUNDLED.files() {
            let name = file.path().to_string_lossy();
            let namesakes = ENDINGS.map(|ending| format!("{}.{ending}", name_of(&name)));
            let is_replaced = namesakes.iter().any(|own| notes.contains_key(own) && self.read(own).is_ok());
            if !is_replaced {
                notes.insert(format!("{BUNDLED_KEY}{name}"), digest(&file.contents()));
            }
        }
        notes
    }

    fn entry(&self, key: &str, stamp: i64) -> IndexEntry {
        let blank = IndexEntry { key: key.into(), stamp, ..IndexEntry::default() };
        match self.read(key) {
            Ok(note) => IndexEntry {
                bundled: !note.own,
                hosts: note.sites.iter().map(|site| site.host.clone()).collect(),
                subject: Words::new(&format!("{} {}", note.names().join(" a "), note.subject())).terms(),
                text: note.terms(),
                gist: note.gist(),
                ..blank
            },
            // No stamp, so it is tried again: mending a file's permissions would not change one.
            Err(fault) => IndexEntry { fault: serde_json::to_string(&fault).ok(), stamp: 0, ..blank },
        }
    }
}

pub fn bundled_keys() -> impl Iterator<Item = String> {
    BUNDLED.files().map(|file| format!("{BUNDLED_KEY}{}", file.path().display()))
}

pub fn is_own(key: &str) -> bool {
    !key.starts_with(BUNDLED_KEY)
}

pub fn name_of(key: &str) -> String {
    Path::new(key.trim_start_matches(BUNDLED_KEY)).with_extension("").to_string_lossy().into()
}

fn walk(folder: &Path, prefix: &str, notes: &mut HashMap<String, i64>, warnings: &mut Vec<Fact>) {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) => {
            return warnings
                .push(RecallFault::Folder { path: folder.display().to_string(), said: error.to_string() }.into());
        }
    };
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let followed =
            entry.metadata().and_then(|it| if it.is_symlink() { fs::metadata(entry.path()) } else { Ok(it) });
        let Some(metadata) = followed.ok().filter(|_| !name.starts_with(['.', '~'])) else { continue };
        let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
        if metadata.is_dir() && prefix.matches('/').count() < DEEPEST {
            walk(&entry.path(), &format!("{prefix}{name}/"), notes, warnings);
        } else if metadata.is_file() && ending.is_some_and(|ending| ENDINGS.contains(&ending.as_str())) {
            notes.insert(format!("{prefix}{name}"), stamp(&metadata));
        }
    }
}

fn stamp(file: &Metadata) -> i64 {
    digest(&(file.len(), file.modified().ok()))
}

fn digest(value: &impl Hash) -> i64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().cast_signed()
}
