//! Notes as a person handles them: listed, read, saved, deleted and imported, by name.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jiff::civil::Date;
use waymark_files as files;
use waymark_protocol::{Fact, NoteSummary, Problem};

use super::facts::{NoteFault, NoteRefusal};
use super::note::Note;
use super::shelf::{self, ENDINGS, Shelf};

const MOST_NAME_CHARS: usize = 60;

pub struct Notebook {
    shelf: Shelf,
}

impl Notebook {
    pub fn new(home: &Path) -> Self {
        Self { shelf: Shelf::new(home) }
    }

    /// The person's own first, then by name.
    pub fn list(&self, today: Date) -> Vec<NoteSummary> {
        let mut notes: Vec<_> = self.keys().into_iter().map(|(name, key)| self.summary(name, &key, today)).collect();
        notes.sort_by_key(|note| !note.own);
        notes
    }

    /// Text in an encoding that Waymark cannot read is not given, since saving it would destroy it.
    pub fn text(&self, name: &str) -> Result<String, Problem> {
        let key = self.key(name)?;
        let path = self.shelf.path(&key).display().to_string();
        Ok(self.shelf.text(&key).map_err(|cause| NoteRefusal::Unreadable { path, cause })?)
    }

    pub fn save(&self, name: &str, text: &str) -> Result<(), Problem> {
        let key = match self.keys().remove(name).filter(|key| shelf::is_own(key)) {
            Some(key) => key,
            None if safe_name(name) == name => format!("{name}.md"),
            None => {
                let nearest = safe_name(name);
                return Err(NoteRefusal::BadName { name: name.into(), most: MOST_NAME_CHARS, nearest }.into());
            }
        };
        let text = validated(name, text).map_err(|cause| NoteRefusal::NotSaved { cause })?;
        let path = self.shelf.path(&key);
        files::write_atomically(&path, text.as_bytes()).map_err(|error| files::unwritable(&path, error))
    }

    pub fn delete(&self, name: &str) -> Result<(), Problem> {
        let key = self.key(name)?;
        if !shelf::is_own(&key) {
            return Err(NoteRefusal::Bundled { name: name.into() }.into());
        }
        let path = self.shelf.path(&key);
        fs::remove_file(&path).map_err(|error| files::unwritable(&path, error))
    }

    /// Gives the new note's name, which no other note had.
    pub fn import(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        let refused = |cause: Fact| Problem::from(NoteRefusal::NotImported { file: file_name.into(), cause });
        let file_name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let (stem, ending) = file_name.rsplit_once('.').unwrap_or((file_name, "txt"));
        if !ENDINGS.contains(&ending.to_lowercase().as_str()) {
            return Err(refused(NoteFault::OtherFormat.into()));
        }
        let text = with_header(stem, bytes).and_then(|text| validated(stem, &text)).map_err(refused)?;
        // Some file systems do not tell capitals from small letters.
        let taken: Vec<_> = self.keys().keys().map(|name| name.to_lowercase()).collect();
        let mut names = files::numbered(safe_name(stem));
        let name = names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default();
        let path = self.shelf.path(&format!("{name}.md"));
        files::write_new(&path, text.as_bytes()).map_err(|error| files::unwritable(&path, error))?;
        Ok(name)
    }

    /// Each note's key on the shelf, by name. A name leads to a file only through this.
    fn keys(&self) -> BTreeMap<String, String> {
        let mut keys = BTreeMap::new();
        for key in self.shelf.own_keys() {
            // Of two files that differ only in their endings, the second keeps its ending.
            let name = Some(shelf::name_of(&key)).filter(|name| !keys.contains_key(name));
            keys.insert(name.unwrap_or_else(|| key.clone()), key);
        }
        for key in shelf::bundled_keys() {
            keys.entry(shelf::name_of(&key)).or_insert(key);
        }
        keys
    }

    fn key(&self, name: &str) -> Result<String, Problem> {
        self.keys().remove(name).ok_or_else(|| NoteRefusal::Absent { name: name.into() }.into())
    }

    fn summary(&self, name: String, key: &str, today: Date) -> NoteSummary {
        let own = shelf::is_own(key);
        let replaces_bundled = own && shelf::bundled_keys().any(|bundled| shelf::name_of(&bundled) == name);
        let parsed = self.shelf.text(key).and_then(|text| Ok(Note::parse(&name, own, &text)?));
        let bare = NoteSummary { title: name.clone(), name, own, replaces_bundled, ..NoteSummary::default() };
        match parsed {
            Ok(note) => NoteSummary {
                site: note.sites.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
                checked: note.checked.map(|date| date.to_string()).unwrap_or_default(),
                expires: note.expires.map(|date| date.to_string()),
                expired: note.expires.is_some_and(|date| date < today),
                confirmed: note.front.confirmed.unwrap_or(own),
                title: note.title,
                ..bare
            },
            Err(fault) => NoteSummary { fault: Some(fault), ..bare },
        }
    }
}

/// The text as it will be read back from its file, if that is a note.
fn validated(name: &str, text: &str) -> Result<String, Fact> {
    let text = files::decode_text(text.as_bytes())?;
    if text.trim().is_empty() {
        return Err(NoteFault::Empty.into());
    }
    Note::parse(name, true, &text)?;
    Ok(text)
}

/// Plain text gets front matter that shows what Waymark makes of it, for its owner to correct.
fn with_header(name: &str, bytes: &[u8]) -> Result<String, Fact> {
    let text = files::decode_text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() || matches!(text.trim_start().lines().next().map(str::trim), Some("+++" | "---")) {
        return Ok(text);
    }
    let note = Note::parse(name, true, &text)?;
    let sites: Vec<_> = note.sites.iter().map(ToString::to_string).collect();
    let (title, site) = (toml::Value::from(note.title), toml::Value::from(sites));
    Ok(format!("+++\nversion = 1\ntitle = {title}\nsite = {site}\nkeywords = []\n+++\n{text}"))
}

/// The nearest name that is a plain, visible file on every system.
fn safe_name(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && !" .-_".contains(c)).collect();
    let name: String = words.join("-").chars().take(MOST_NAME_CHARS).collect();
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let device = name.split('.').next().unwrap_or_default().to_lowercase();
    match device.trim_end().as_bytes() {
        b"" => "note".into(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            format!("note-{name}")
        }
        _ => name.into(),
    }
}
