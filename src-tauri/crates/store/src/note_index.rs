//! The search index of the site notes. It is a cache: deleting it loses nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::Duration;

pub use rusqlite::Error as IndexError;
use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior, params};

use super::database::column;

const FILE: &str = "notes-index.db";
/// Raise it when the tables or the splitting of text change. Any other version is built anew.
const VERSION: u32 = 1;
/// A term in more notes than this tells little, and ranking them all would be slow.
const COMMON: u32 = 200;
const HITS_PER_SEARCH: u32 = 12;
const WORDS: &str = "{subject text}";

#[derive(Default)]
pub struct IndexEntry {
    pub key: String,
    pub stamp: i64,
    pub bundled: bool,
    pub hosts: Vec<String>,
    pub subject: BTreeSet<String>,
    pub text: BTreeSet<String>,
    pub gist: String,
    /// Why the note cannot be used.
    pub fault: Option<String>,
}

/// The state of the notes' folder, the second at which every file was last looked at, and their number.
pub type Sweep = (i64, i64, usize);

pub struct NoteIndex(Connection);

impl NoteIndex {
    pub fn open(home: &Path) -> Result<Self> {
        Self::prepare(Connection::open(home.join(FILE))?)
    }

    pub fn in_memory() -> Result<Self> {
        Self::prepare(Connection::open_in_memory()?)
    }

    /// Removes the file if the error says that it is damaged, and tells whether it did.
    pub fn discard_if_damaged(home: &Path, error: &IndexError) -> bool {
        matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase))
            && std::fs::remove_file(home.join(FILE)).is_ok()
    }

    fn prepare(mut connection: Connection) -> Result<Self> {
        connection.busy_timeout(Duration::from_secs(10))?;
        connection.pragma_update(None, "synchronous", "OFF")?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        let version = |of: &Connection| of.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        if version(&connection)? != VERSION {
            let transaction = connection.transaction()?;
            // Another process may have built it while this one waited.
            if version(&transaction)? != VERSION {
                transaction.execute_batch(include_str!("note_index.sql"))?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        Ok(Self(connection))
    }

    pub fn last_sweep(&self) -> Result<Option<Sweep>> {
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?, row.get::<_, u32>(2)? as usize));
        self.0.query_row("SELECT state, at, notes FROM sweep", [], read).optional()
    }

    pub fn stamps(&self) -> Result<HashMap<String, i64>> {
        self.0.prepare("SELECT key, stamp FROM notes")?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
    }

    pub fn update<'a>(
        &mut self,
        gone: impl Iterator<Item = &'a String>,
        changed: impl Iterator<Item = IndexEntry>,
        (state, at, notes): Sweep,
    ) -> Result<()> {
        let transaction = self.0.transaction()?;
        for key in gone {
            remove(&transaction, key)?;
        }
        for entry in changed {
            remove(&transaction, &entry.key)?;
            insert(&transaction, &entry)?;
        }
        transaction.execute("REPLACE INTO sweep VALUES (1, ?, ?, ?)", params![state, at, notes as i64])?;
        transaction.commit()
    }

    pub fn faults(&self) -> Result<Vec<String>> {
        column(&self.0, "SELECT fault FROM notes WHERE fault IS NOT NULL ORDER BY key LIMIT 20", [])
    }

    /// The keys of the notes that best match a task's terms. A key may come more than once.
    pub fn with_terms(&self, terms: &BTreeSet<String>) -> Result<Vec<String>> {
        let (mut rare, mut common) = (Vec::new(), Vec::new());
        for term in terms {
            if self.is_common(&phrase(term))? { &mut common } else { &mut rare }.push(term);
        }
        let bundled = both(&group("shelf", ["bundled"], "OR"), &group(WORDS, terms, "OR"));
        let best = self.keys(group(WORDS, rare, "OR"), "ORDER BY bm25(terms, 0, 0, 5, 1)")?;
        Ok([best, self.keys(bundled, "")?, self.keys(group(WORDS, common, "AND"), "")?].concat())
    }

    /// The keys of notes about these hosts. Where there are many, those that match the terms are among them.
    pub fn on_hosts(&self, hosts: &BTreeSet<String>, terms: &BTreeSet<String>) -> Result<Vec<String>> {
        let on_hosts = group("hosts", hosts, "OR");
        let all = self.keys(on_hosts.clone(), "")?;
        if all.len() < HITS_PER_SEARCH as usize {
            return Ok(all);
        }
        Ok([self.keys(both(&on_hosts, &group(WORDS, terms, "OR")), "ORDER BY rank")?, all].concat())
    }

    /// The id and gist of notes that this model has not embedded.
    pub fn without_vector(&self, model: &str, limit: u32) -> Result<Vec<(i64, String)>> {
        let query = "SELECT id, gist FROM notes WHERE fault IS NULL
            AND id NOT IN (SELECT id FROM vectors WHERE model = ?) ORDER BY key LIMIT ?";
        self.0.prepare(query)?.query_map(params![model, limit], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
    }

    pub fn save_vector(&self, id: i64, model: &str, vector: &[f32]) -> Result<()> {
        let bytes: Vec<_> = vector.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.0.execute("REPLACE INTO vectors VALUES (?, ?, ?)", params![id, model, bytes]).map(drop)
    }

    /// Each embedded note's key, and the dot product of its vector with this one.
    pub fn similarities(&self, model: &str, vector: &[f32]) -> Result<Vec<(String, f32)>> {
        let compare = |row: &rusqlite::Row| {
            let (numbers, _) = row.get_ref(1)?.as_blob()?.as_chunks();
            Ok((row.get(0)?, numbers.iter().zip(vector).map(|(a, b)| f32::from_le_bytes(*a) * b).sum()))
        };
        let query = "SELECT key, vector FROM vectors JOIN notes USING (id) WHERE model = ?";
        self.0.prepare(query)?.query_map([model], compare)?.collect()
    }

    fn keys(&self, search: Option<String>, order: &str) -> Result<Vec<String>> {
        let query = format!("SELECT key FROM terms JOIN notes ON id = terms.rowid WHERE terms MATCH ? {order} LIMIT ?");
        search.map_or(Ok(Vec::new()), |search| column(&self.0, &query, params![search, HITS_PER_SEARCH]))
    }

    fn is_common(&self, search: &str) -> Result<bool> {
        let query = "SELECT 1 FROM terms WHERE terms MATCH ? LIMIT 1 OFFSET ?";
        self.0.prepare_cached(query)?.exists(params![search, COMMON])
    }
}

fn remove(connection: &Connection, key: &str) -> Result<()> {
    for id in column::<i64>(connection, "DELETE FROM notes WHERE key = ? RETURNING id", [key])? {
        connection.execute("DELETE FROM terms WHERE rowid = ?", [id])?;
        connection.execute("DELETE FROM vectors WHERE id = ?", [id])?;
    }
    Ok(())
}

fn insert(connection: &Connection, entry: &IndexEntry) -> Result<()> {
    let spaced = |terms: &BTreeSet<String>| Vec::from_iter(terms.iter().map(String::as_str)).join(" ");
    let id = connection
        .prepare_cached("INSERT INTO notes (key, stamp, gist, fault) VALUES (?, ?, ?, ?)")?
        .insert(params![entry.key, entry.stamp, entry.gist, entry.fault])?;
    let shelf = if entry.bundled { "bundled" } else { "" };
    connection
        .prepare_cached("INSERT INTO terms (rowid, shelf, hosts, subject, text) VALUES (?, ?, ?, ?, ?)")?
        .execute(params![id, shelf, entry.hosts.join(" "), spaced(&entry.subject), spaced(&entry.text)])
        .map(drop)
}

/// Quoted, so that a task's words are never FTS5's syntax.
fn phrase(term: &str) -> String {
    format!("\"{}\"", term.replace('"', "\"\""))
}

fn group(columns: &str, terms: impl IntoIterator<Item = impl AsRef<str>>, operator: &str) -> Option<String> {
    let phrases: Vec<_> = terms.into_iter().map(|term| phrase(term.as_ref())).collect();
    (!phrases.is_empty()).then(|| format!("{columns} : ({})", phrases.join(&format!(" {operator} "))))
}

fn both(first: &Option<String>, second: &Option<String>) -> Option<String> {
    Some(format!("({}) AND ({})", first.as_ref()?, second.as_ref()?))
}
